export { type DescribeOptions, describeScene } from '../engine/index.js';
export { PhysicsStage, type PhysicsStageProps } from './physics-stage.js';
export type { StageCamera } from './studio.js';
export { waitForStep, type WaitForStepOptions } from './wait-for-step.js';
export { withPhysics, type PhysicsParameters } from './with-physics.js';
