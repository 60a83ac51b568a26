// Bundlers keep this order. Amid the other code, the kernel would hide that code's repeats from gzip.
import './solver/generated/kernel.js';

export { createWorld } from './create-world.js';
export type { PhysicsWorld } from './physics-world.js';
export type { Rotation, RotationInput } from './math/quat.js';
export type { Pose } from './math/transform.js';
export type { Vector, VectorInput } from './math/vec3.js';
export * from './narrowphase/index.js';
export * from './nonconvex-shapes.js';
export * from './placement/index.js';
export * from './queries/index.js';
export { capsule, cone, cylinder } from './round-shapes.js';
export * from './shapes/index.js';
export type * from './world/body-types.js';
export type * from './world/event-types.js';
export type * from './world/joint-types.js';
export type * from './world/world-types.js';
