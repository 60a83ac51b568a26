import { readOptions, readVector } from '../../math/input.js';
import { Vec3, type VectorInput } from '../../math/vec3.js';
import { coreBounds, transformedBounds } from '../bounds.js';
import { convexShape } from '../convex-shape.js';
import { readSize } from '../limits.js';
import type { ConvexOperations } from '../operation-types.js';
import { outlineEdges, outlineRoundedBox } from '../outline.js';
import { middleOf, polytope, topologyOf } from '../polytope.js';
import type { ConvexShape, Polytope, PrimitiveShape } from '../shape.js';
import { centredBounds, sharing, uprightMass } from './common.js';
import { beyond, coreHalf, grownPrism, hitRounded, readRounding } from './rounding.js';
import { sphere } from './sphere.js';

/** Faces are +x −x +y −y +z −z. Bits 0, 1 and 2 of a vertex's index say that its x, y and z are positive. */
const TOPOLOGY = topologyOf([
  [1, 3, 7, 5],
  [0, 4, 6, 2],
  [2, 6, 7, 3],
  [0, 1, 5, 4],
  [4, 5, 7, 6],
  [0, 2, 3, 1],
]);

const point = new Vec3();

/** From half sizes. */
function boxCore(x: number, y: number, z: number): Polytope {
  const vertices = new Float64Array(24);
  for (let i = 0; i < 8; i++)
    point.set(i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z).store(vertices, 3 * i);
  const planes = Float64Array.of(1, 0, 0, x, -1, 0, 0, x, 0, 1, 0, y, 0, -1, 0, y, 0, 0, 1, z, 0, 0, -1, z);
  return polytope(vertices, planes, TOPOLOGY);
}

const makeBox = sharing((x: number, y: number, z: number) => {
  const volume = 8 * x * y * z;
  return convexShape('box', {
    volume,
    mass: uprightMass(volume, (y * y + z * z) / 3, (x * x + z * z) / 3, (x * x + y * y) / 3),
    bounds: centredBounds(x, y, z),
    innerRadius: Math.min(x, y, z),
    outerRadius: point.set(x, y, z).length(),
    core: boxCore(x, y, z),
  });
});

const makeRoundedBox = sharing((x: number, y: number, z: number, radius: number) => {
  const [a, b, c] = [x, y, z].map((half) => coreHalf(half, radius));
  const along = (half: number, u: number, v: number): number[] =>
    grownPrism(4 * u * v, 4 * (u + v), half, radius);
  const [[volume, xx], [, yy], [, zz]] = [along(a, b, c), along(b, a, c), along(c, a, b)];
  return convexShape('roundedBox', {
    volume,
    mass: uprightMass(volume, (yy + zz) / volume, (xx + zz) / volume, (xx + yy) / volume),
    bounds: centredBounds(x, y, z),
    innerRadius: Math.min(x, y, z),
    outerRadius: point.set(a, b, c).length() + radius,
    convexRadius: radius,
    core: boxCore(a, b, c),
  });
});

/** The options of `box`. */
export interface BoxOptions {
  /** Rounds the edges and corners, within the size. In world units, up to half the shortest side. Default: 0. */
  radius?: number;
}

/** A box of full `[width, height, depth]`, in world units, centred on the origin. */
export function box(size: VectorInput, options: BoxOptions = {}): PrimitiveShape {
  const full = readVector('box size', size, new Vec3());
  const x = readSize('box width', full.x) / 2;
  const y = readSize('box height', full.y) / 2;
  const z = readSize('box depth', full.z) / 2;
  const { radius: given = 0 } = readOptions('box options', options, ['radius']);
  const radius = readRounding('box radius', given, Math.min(x, y, z), 'half the shortest side');
  if (radius === 0) return makeBox(x, y, z);
  return radius === Math.max(x, y, z) ? sphere(radius) : makeRoundedBox(x, y, z, radius);
}

/** For speed, a vertex comes from the box's size and not from its array, which would be another trip to memory. */
function loadVertex({ bounds }: ConvexShape, vertex: number, out: Vec3): Vec3 {
  const { x, y, z } = bounds.max;
  out.x = (((vertex << 1) & 2) - 1) * x;
  out.y = ((vertex & 2) - 1) * y;
  out.z = (((vertex >> 1) & 2) - 1) * z;
  return out;
}

/** @internal */
export const BOX: ConvexOperations = {
  isCurved: false,
  isAxisymmetric: false,
  bounds: transformedBounds,
  castRay: (shape, ray) => ray.reset().clipPlanes(shape.core.planes).hitSpan(),
  outline: outlineEdges,

  support(shape, { x, y, z }, out) {
    const vertex = +(x > 0) | (+(y > 0) << 1) | (+(z > 0) << 2);
    loadVertex(shape, vertex, out);
    return vertex;
  },

  chooseFace(_, feature) {
    const { x, y, z } = feature.direction;
    const isX = Math.abs(x) > Math.abs(y) && Math.abs(x) > Math.abs(z);
    const axis = isX ? 0 : Math.abs(y) > Math.abs(z) ? 1 : 2;
    const sign = (axis === 0 ? x : axis === 1 ? y : z) > 0 ? 1 : -1;
    feature.normal.set(axis === 0 ? sign : 0, axis === 1 ? sign : 0, axis === 2 ? sign : 0);
    feature.face = 2 * axis + (sign > 0 ? 0 : 1);
    feature.isPolygon = true;
  },

  addCorners(shape, feature) {
    const { faces } = TOPOLOGY;
    for (let i = faces[feature.face], end = middleOf(faces, feature.face); i < end; i++) {
      feature.addCorner(loadVertex(shape, faces[i], point), faces[i]);
    }
  },
};

/** Vertex 7 of the core is its half size. */
function wayFromCore({ core: { vertices } }: ConvexShape, to: Vec3): Vec3 {
  return to.set(beyond(to.x, vertices[21]), beyond(to.y, vertices[22]), beyond(to.z, vertices[23]));
}

/** @internal A smaller box with a convex radius. */
export const ROUNDED_BOX: ConvexOperations = {
  isCurved: false,
  isAxisymmetric: false,
  bounds: coreBounds,

  castRay(shape, ray) {
    const { planes } = shape.core;
    ray.reset();
    for (let at = 0; at < planes.length; at += 4)
      ray.clipPlane(planes[at], planes[at + 1], planes[at + 2], planes[at + 3] + shape.convexRadius);
    hitRounded(shape, ray, wayFromCore);
  },

  outline: outlineRoundedBox,

  support({ core }, { x, y, z }, out) {
    const vertex = +(x > 0) | (+(y > 0) << 1) | (+(z > 0) << 2);
    out.load(core.vertices, 3 * vertex);
    return vertex;
  },

  chooseFace: BOX.chooseFace,

  addCorners({ core: { vertices, faces } }, feature) {
    for (let i = faces[feature.face], end = middleOf(faces, feature.face); i < end; i++) {
      feature.addCorner(point.load(vertices, 3 * faces[i]), faces[i]);
    }
  },
};
