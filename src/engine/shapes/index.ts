export { box, sphere, type CylinderOptions } from './primitives.js';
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
export type { CompoundPartInput } from './compound.js';
export type { MeshOptions } from './mesh/triangle-mesh.js';
export type { DecomposedShape, DecomposeOptions } from './decompose/decompose.js';
