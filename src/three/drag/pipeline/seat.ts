import { Vector3 } from 'three';
import type { PlacementOptions } from '../../../engine/index.js';
import { Vec3 } from '../../../engine/math/vec3.js';
import { walkOut } from '../../../engine/movement/placement/find-free-position.js';
import { Mover } from '../../../engine/movement/placement/mover.js';
import type { Party } from './party.js';

/** In metres. A model's feet often reach this far below its origin. Any deeper is taken to be meant. */
const MOST_LIFT = 0.005;

/** The position at which a party that is a hair sunk in its floor or wall is flush with it. Sunk, it could neither snap nor hop. */
export function seatOf(party: Party, normal: Vector3, options: PlacementOptions): Vector3 {
  for (const sign of [1, -1]) {
    const mover = new Mover(party.bodies, options).letSensorsPass();
    const reach = MOST_LIFT * party.unit;
    const out = new Vec3().copy(normal).scale(sign);
    if (walkOut(mover, out, reach)) return new Vector3().copy(mover.position);
  }
  return party.position.clone();
}
