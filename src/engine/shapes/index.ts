export { compound, type CompoundPartInput } from './compound.js';
export { decompose, type DecomposedShape, type DecomposeOptions } from './decompose/decompose.js';
export { heightField, type HeightFieldOptions } from './height-field/height-field.js';
export { convexHull, type HullOptions } from './hull/convex-hull.js';
export { triangleMesh, type MeshOptions } from './mesh/triangle-mesh.js';
export type { PointsInput } from './points.js';
export { box, type BoxOptions } from './primitives/box.js';
export { capsule } from './primitives/capsule.js';
export { cone, cylinder, type CylinderOptions } from './primitives/cylinder.js';
export { halfSpace } from './primitives/half-space.js';
export { sphere } from './primitives/sphere.js';
export type {
  CompoundPart,
  CompoundShape,
  ConvexShape,
  HalfSpaceShape,
  HeightFieldShape,
  HullShape,
  MeshShape,
  PartOptions,
  PrimitiveShape,
  Shape,
} from './shape.js';
