import type { BodyType } from './body-options.js';
import type { BodyMotion } from './body-settings.js';
import type { RigidBody } from './body-types.js';

/** Lets the layer that runs the steps take over a kinematic body's `moveTo`, to spread it over a frame. */
export interface MoveRouter {
  /** Returns whether it has taken the move. The target is scratch, and lacks what the caller left out. */
  take(body: RigidBody, target: BodyMotion): boolean;
  /** Called before a caller's motion or type is applied. For a new type it may add a pose and a throw to `motion`. */
  giveWay(body: RigidBody, motion: BodyMotion, type: BodyType): void;
  /** Drops all moves, as a snapshot is restored. */
  clear(): void;
}
