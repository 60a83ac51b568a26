export { box, capsule, cone, cylinder, halfSpace, sphere, type CylinderOptions } from './primitives.js';
export type {
  CompoundPart,
  CompoundShape,
  ConvexShape,
  HalfSpaceShape,
  HullShape,
  MeshShape,
  PrimitiveShape,
  Shape,
} from './shape.js';
export { convexHull, type HullOptions } from './hull/convex-hull.js';
export type { PointsInput } from './points.js';
