import { Vec3 } from '../../math/vec3.js';
import { castMover } from './cast-mover.js';
import { InitialOverlaps } from './initial-overlaps.js';
import { Mover } from './mover.js';
import type { Bodies, MoveResult, PlacementOptions } from './placement-types.js';
import { worldOf } from '../../world/bodies/body.js';

/**
 * Lowers a body straight on to what lies below it: along gravity, or without gravity along −Y. With nothing
 * below, it stays where it is and `blockedBy` is empty.
 */
export function dropDown(body: Bodies, options: PlacementOptions = {}): MoveResult {
  const mover = new Mover(body, options);
  const down = new Vec3().copy(worldOf(mover.body).settings.gravity).normalize();
  if (down.lengthSquared() === 0) down.set(0, -1, 0);
  // However deep it is in the floor, it goes no deeper.
  new InitialOverlaps(mover, false);
  const stop = castMover(mover, down, Infinity, []);
  if (!stop) return { blockedBy: [] };
  mover.position.addScaled(down, stop.travel);
  mover.commit();
  return { blockedBy: [stop.obstacle.body] };
}
