import type { RotationInput } from '../../math/quat.js';
import type { VectorInput } from '../../math/vec3.js';

/** How a body is held. */
export interface GrabOptions {
  /** The most force that the hold pulls with. Default: six times the weight of the body and all that is joined to it. */
  maxForce?: number;
  /** How tightly the body follows, in hertz. Default: 5. */
  frequency?: number;
}

/** A hold on a body, which pulls it by force. Once it is released, or its body removed, its calls do nothing. */
export interface Hold {
  /** Pulls the point that is held to a place. With a `quaternion` the body is turned to that; without, it dangles. */
  moveTo(position: VectorInput, quaternion?: RotationInput): void;
  /** Lets go. The body keeps its velocity. */
  release(): void;
}
