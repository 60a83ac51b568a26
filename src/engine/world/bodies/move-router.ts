import type { Quat } from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import type { RigidBody } from './body-types.js';

/** Lets the layer that runs the steps take over a kinematic body's `moveTo`, to spread it over a frame. */
export interface MoveRouter {
  /** Returns whether it has taken the move. */
  take(body: RigidBody, position: Vec3, quaternion: Quat): boolean;
}
