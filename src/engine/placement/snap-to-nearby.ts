import { readNonNegative } from '../math/input.js';
import { Vec3 } from '../math/vec3.js';
import type { RigidBody } from '../world/body-types.js';
import { castMover, restingSurfaces } from './cast-mover.js';
import { Mover } from './mover.js';
import type { SlideOptions, SnapResult } from './placement-types.js';
import { surfacesNear } from './surfaces.js';

/** A surface that the body can approach only at a shallower sine than this would pull it too far sideways. */
const LEAST_APPROACH = 0.5;
const PARALLEL = 0.02;

/**
 * Closes gaps smaller than `reach`, in world units, nearest first and never by leaving a surface that the body
 * already rests against. So in a corner it closes two. A body that overlaps something stays as it is.
 */
export function snapToNearby(body: RigidBody, reach: number, options: SlideOptions = {}): SnapResult {
  const mover = new Mover(body, options);
  const { position, gap, touch } = mover;
  const surfaces = surfacesNear(mover, readNonNegative('reach', reach) + gap);
  if (mover.overlapped().length > 0) return { snappedTo: [] };

  const start = new Vec3().copy(position);
  const snappedTo = new Set<RigidBody>();
  /** Directions at right angles to each other, in which the body no longer moves. */
  const held: Vec3[] = [];
  const free = (normal: Vec3): Vec3 =>
    held.reduce(
      (rest, axis) => rest.addScaled(axis, -rest.dot(axis)),
      mover.confine(new Vec3().copy(normal)),
    );

  for (const { normal, front, back } of surfaces) {
    const direction = free(normal);
    const approach = direction.length();
    const left = back - front - gap - new Vec3().difference(position, start).dot(normal);
    const isResting = left < touch / 100;
    if (approach < (isResting ? PARALLEL : LEAST_APPROACH)) continue;
    // Twice the way to the surface's plane also reaches one that curves away from it.
    const farthest = (isResting ? 0 : Math.min(2 * left, reach) / approach) + touch;
    const stop = castMover(mover, direction.normalize(), farthest, restingSurfaces(mover));
    if (!stop) continue;
    // With no travel it rests already, perhaps on a third body that refuses the snap.
    if (stop.travel > touch / 100) {
      position.addScaled(direction, stop.travel);
      snappedTo.add(stop.obstacle.body);
    }
    held.push(isResting ? direction : free(stop.normal).normalize());
  }
  mover.commit();
  return { snappedTo: [...snappedTo] };
}
