import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import type { RigidBody } from '../bodies/body-types.js';

/** Sixteen hex digits of every body's pose, velocities and sleep, in order of creation. */
export function hashBodies(bodies: readonly RigidBody[]): string {
  const state = new Float64Array(14);
  const words = new Int32Array(state.buffer);
  const vector = new Vec3();
  const rotation = new Quat();
  // Two multiply-and-shift mixers, with the odd constants of MurmurHash3.
  let low = 1;
  let high = 2;
  for (const body of bodies) {
    body.getPosition(vector).store(state, 0);
    body.getQuaternion(rotation).store(state, 3);
    body.getLinearVelocity(vector).store(state, 7);
    body.getAngularVelocity(vector).store(state, 10);
    state[13] = +body.sleeping;
    // −0 and 0 are the same state.
    for (let i = 0; i < state.length; i++) state[i] += 0;
    for (const word of words) {
      low = Math.imul(low ^ word, 0x85ebca6b);
      low ^= low >>> 15;
      high = Math.imul(high ^ low, 0xc2b2ae35);
      high ^= high >>> 13;
    }
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
