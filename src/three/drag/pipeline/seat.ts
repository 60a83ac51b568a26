import { Vector3 } from 'three';
import type { PlacementOptions } from '../../../engine/index.js';
import { Vec3 } from '../../../engine/math/vec3.js';
import { castAgainst } from '../../../engine/movement/placement/cast-mover.js';
import { Mover } from '../../../engine/movement/placement/mover.js';
import type { Party } from './party.js';

/** In metres. A model's feet often reach this far below its origin. Any deeper is taken to be meant. */
const MOST_LIFT = 0.005;

/** The position at which a party that is a hair sunk in its floor or wall is flush with it. Sunk, it could neither snap nor hop. */
export function seatOf(party: Party, normal: Vector3, options: PlacementOptions): Vector3 {
  const mover = new Mover(party.bodies, options).letSensorsPass();
  const sunkIn = mover.overlapped();
  const reach = Math.min(MOST_LIFT * party.unit, party.widthAlong(normal) / 2);
  for (const sign of [1, -1]) {
    const down = new Vec3().copy(normal).scale(-sign);
    mover.position.copy(party.position).addScaled(down, -reach);
    const drops = sunkIn
      .filter((obstacle) => !mover.isWithin(obstacle, -obstacle.tolerance))
      .map((obstacle) => castAgainst(mover, obstacle, down, reach, [])?.travel ?? reach);
    mover.position.addScaled(down, Math.min(reach, ...drops));
    if (drops.length > 0 && mover.overlapped().every((obstacle) => sunkIn.includes(obstacle)))
      return new Vector3().copy(mover.position);
  }
  return party.position.clone();
}
