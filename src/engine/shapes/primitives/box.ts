import { readVector } from '../../math/input.js';
import { Vec3, type VectorInput } from '../../math/vec3.js';
import { transformedBounds } from '../bounds.js';
import { convexShape } from '../convex-shape.js';
import { readSize } from '../limits.js';
import type { ConvexOperations } from '../operation-types.js';
import { outlineEdges } from '../outline.js';
import { middleOf, polytope, topologyOf } from '../polytope.js';
import type { ConvexShape, PrimitiveShape } from '../shape.js';
import { centredBounds, sharing, uprightMass } from './common.js';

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

const makeBox = sharing((x: number, y: number, z: number) => {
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
    core: polytope(vertices, planes, TOPOLOGY),
  });
});

/** A box of full `[width, height, depth]`, in world units, centred on the origin. */
export function box(size: VectorInput): PrimitiveShape {
  const full = readVector('box size', size, new Vec3());
  const x = readSize('box width', full.x) / 2;
  const y = readSize('box height', full.y) / 2;
  const z = readSize('box depth', full.z) / 2;
  return makeBox(x, y, z);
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
