import { Aabb } from '../math/aabb.js';
import { readOptions, readVector } from '../math/input.js';
import { Quat } from '../math/quat.js';
import { Vec3, type VectorInput } from '../math/vec3.js';
import { convexShape } from './convex-shape.js';
import { ENDLESS, readSize } from './limits.js';
import { packLists, polytope, topologyOf, type Topology } from './polytope.js';
import type { HalfSpaceShape, MassProperties, Polytope, PrimitiveShape } from './shape.js';

/** Faces are +x −x +y −y +z −z. Bits 0, 1 and 2 of a vertex's index say that its x, y and z are positive. */
const BOX = topologyOf([
  [1, 3, 7, 5],
  [0, 4, 6, 2],
  [2, 6, 7, 3],
  [0, 1, 5, 4],
  [4, 5, 7, 6],
  [0, 2, 3, 1],
]);
const POINT: Topology = { faces: packLists([]), links: packLists([[]]) };
/** A polygon of two corners links each to the other. */
const SEGMENT: Topology = { ...POINT, links: topologyOf([[0, 1]]).links };
const NO_PLANES = new Float64Array(0);

const MAX_RECENT = 256;
const recent = new Map<string, PrimitiveShape>();

/** Equal calls get the same shape, which keeps a step over many equal bodies within the processor's cache. */
function shared<Sizes extends unknown[]>(
  make: (...sizes: Sizes) => PrimitiveShape,
  ...sizes: Sizes
): PrimitiveShape {
  // Each maker takes a different number of arguments, so their keys cannot clash.
  const key = sizes.join();
  let shape = recent.get(key);
  if (!shape) {
    if (recent.size === MAX_RECENT) recent.clear();
    recent.set(key, (shape = make(...sizes)));
  }
  return shape;
}

function axis(halfLength: number): Polytope {
  return polytope(Float64Array.of(0, -halfLength, 0, 0, halfLength, 0), NO_PLANES, SEGMENT);
}

function centredBounds(x: number, y: number, z: number): Aabb {
  const bounds = new Aabb();
  bounds.min.set(-x, -y, -z);
  bounds.max.set(x, y, z);
  return bounds;
}

function uprightMass(weighedVolume: number, x: number, y: number, z: number, centerY = 0): MassProperties {
  const center = new Vec3().set(0, centerY, 0);
  return { center, moments: new Vec3().set(x, y, z), axes: new Quat(), weighedVolume };
}

function makeBox(x: number, y: number, z: number): PrimitiveShape {
  const corner = new Vec3();
  const vertices = new Float64Array(24);
  for (let i = 0; i < 8; i++)
    corner.set(i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z).store(vertices, 3 * i);
  const planes = Float64Array.of(1, 0, 0, x, -1, 0, 0, x, 0, 1, 0, y, 0, -1, 0, y, 0, 0, 1, z, 0, 0, -1, z);
  const volume = 8 * x * y * z;
  return convexShape('box', {
    volume,
    mass: uprightMass(volume, (y * y + z * z) / 3, (x * x + z * z) / 3, (x * x + y * y) / 3),
    bounds: centredBounds(x, y, z),
    innerRadius: Math.min(x, y, z),
    outerRadius: corner.length(),
    core: polytope(vertices, planes, BOX),
  });
}

/** A box of full `[width, height, depth]`, in world units, centred on the origin. */
export function box(size: VectorInput): PrimitiveShape {
  const full = readVector('box size', size, new Vec3());
  const x = readSize('box width', full.x) / 2;
  const y = readSize('box height', full.y) / 2;
  const z = readSize('box depth', full.z) / 2;
  return shared(makeBox, x, y, z);
}

function makeSphere(radius: number): PrimitiveShape {
  const volume = (4 / 3) * Math.PI * radius * radius * radius;
  const moment = 0.4 * radius * radius;
  return convexShape('sphere', {
    volume,
    mass: uprightMass(volume, moment, moment, moment),
    bounds: centredBounds(radius, radius, radius),
    innerRadius: radius,
    outerRadius: radius,
    rounding: radius,
    core: polytope(new Float64Array(3), NO_PLANES, POINT),
  });
}

/** A sphere around the origin, with `radius` in world units. */
export function sphere(radius: number): PrimitiveShape {
  return shared(makeSphere, readSize('sphere radius', radius));
}

function makeCapsule(radius: number, length: number): PrimitiveShape {
  const square = radius * radius;
  const solidLength = length + (4 / 3) * radius;
  const volume = Math.PI * square * solidLength;
  const tubeShare = length / solidLength;
  const capShare = 1 - tubeShare;
  const along = square * (0.5 * tubeShare + 0.4 * capShare);
  const across =
    tubeShare * (square / 4 + (length * length) / 12) +
    capShare * (0.4 * square + length * (length / 4 + 0.375 * radius));
  return convexShape('capsule', {
    volume,
    mass: uprightMass(volume, across, along, across),
    bounds: centredBounds(radius, length / 2 + radius, radius),
    innerRadius: radius,
    outerRadius: length / 2 + radius,
    rounding: radius,
    core: axis(length / 2),
  });
}

/** What `capsule` returns, before it is given its algorithms. */
export function buildCapsule(radius: number, length: number): PrimitiveShape {
  readSize('capsule radius', radius);
  if (readSize('capsule length', length, true) === 0) return sphere(radius);
  return shared(makeCapsule, radius, length);
}

function makeFrustum(kind: 'cylinder' | 'cone', bottom: number, top: number, height: number): PrimitiveShape {
  const [bb, bt, tt] = [bottom * bottom, bottom * top, top * top];
  const section = bb + bt + tt;
  const volume = (Math.PI * height * section) / 3;
  const centerY = (height * (tt - bb)) / (4 * section);
  const along = (0.3 * (bb * bb + bt * section + tt * tt)) / section;
  const across = along / 2 + (height * height * (2 * bb + bt + 2 * tt)) / (20 * section) - centerY * centerY;
  const [below, above] = [height / 2 + centerY, height / 2 - centerY];
  const widest = Math.max(bottom, top);
  const slant = Math.sqrt(height * height + (bottom - top) * (bottom - top));
  return convexShape(kind, {
    volume,
    mass: uprightMass(volume, across, along, across, centerY),
    bounds: centredBounds(widest, height / 2, widest),
    innerRadius: Math.min(height / 2, widest * (height / slant)),
    outerRadius: Math.sqrt(Math.max(bb + below * below, tt + above * above)),
    core: axis(height / 2),
    bottomRadius: bottom,
    topRadius: top,
  });
}

/** The options of `cylinder`. */
export interface CylinderOptions {
  /** The radius of the upper end, in world units. One end's radius may be 0. Default: that of the lower end. */
  radiusTop?: number;
}

/** What `cylinder` returns, before it is given its algorithms. */
export function buildCylinder(radius: number, height: number, options: CylinderOptions): PrimitiveShape {
  const { radiusTop = radius } = readOptions('cylinder options', options, ['radiusTop']);
  readSize('cylinder radius', radius, radiusTop > 0);
  readSize('cylinder radiusTop', radiusTop, true);
  return shared(makeFrustum, 'cylinder', radius, radiusTop, readSize('cylinder height', height));
}

/** What `cone` returns, before it is given its algorithms. */
export function buildCone(radius: number, height: number): PrimitiveShape {
  return shared(makeFrustum, 'cone', readSize('cone radius', radius), 0, readSize('cone height', height));
}

/** What `halfSpace` returns, before it is given its algorithms. */
export function buildHalfSpace(): HalfSpaceShape {
  const bounds = centredBounds(ENDLESS, ENDLESS, ENDLESS);
  bounds.max.z = 0;
  return {
    kind: 'halfSpace',
    volume: Infinity,
    mass: uprightMass(1, 1, 1, 1),
    bounds,
    innerRadius: ENDLESS,
    outerRadius: ENDLESS,
  };
}
