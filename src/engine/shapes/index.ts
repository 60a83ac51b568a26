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
export { compound, type CompoundPartInput } from './compound.js';
export { triangleMesh, type MeshOptions } from './mesh/triangle-mesh.js';
export { decompose, type DecomposedShape, type DecomposeOptions } from './decompose/decompose.js';
