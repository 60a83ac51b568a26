/** Where a key's step leads when the plain step gets nowhere, so that keys reach every pose that a pointer can. */
import { Vector3 } from 'three';
import type { SlideOptions } from '../../../engine/index.js';
import { Vec3 } from '../../../engine/math/vec3.js';
import { walkOut } from '../../../engine/movement/placement/find-free-position.js';
import { Mover } from '../../../engine/movement/placement/mover.js';
import type { Party } from './party.js';
import { type Proposal, riseOf } from './proposal.js';
import type { Surfaces } from './surfaces.js';

/** In metres: how far ahead, and how far above and below, a key looks. */
const REACH = 5;
/** In metres: surfaces are looked for at this pitch, or at half the body's radius if that is less. */
const PITCH = 0.05;
const MOST_LOOKS = 200;

/** The first free pose past what is in the way of `step`. */
export function pastObstacle(party: Party, here: Proposal, step: Vector3, options: SlideOptions): Proposal[] {
  const mover = new Mover(party.bodies, options);
  const way = new Vec3().copy(step);
  mover.position.add(way);
  const isFound = walkOut(mover, way.normalize(), Math.max(REACH * party.unit, 20 * party.radius));
  return isFound ? [{ ...here, position: new Vector3().copy(mover.position) }] : [];
}

/** The poses on all surfaces above and below the foot once it is shifted, the nearest in level first. */
export function levelsAt(
  party: Party,
  surfaces: Surfaces,
  here: Proposal,
  shift = new Vector3(),
): Proposal[] {
  // A wall has no levels. What is behind it, or far in front, is outside the room.
  const isWall = Math.abs(here.normal.dot(party.up)) < 0.5;
  const reach = isWall ? 2 * party.radius : REACH * party.unit;
  const from = surfaces.footAt(here).add(shift).addScaledVector(here.normal, reach);
  const found = [...surfaces.along(from, here.normal.clone().negate(), 2 * reach)];
  const rise = (pose: Proposal): number => Math.abs(riseOf(pose, here, here.normal));
  return isWall ? found.slice(0, 1) : found.sort((a, b) => rise(a) - rise(b));
}

/**
 * Poses on other surfaces in a direction: a wall that it runs into, then tops and floors straight ahead, then those off to a side. Unless
 * `mayStayLevel`, none is at the present level, since that would be a hop.
 */
export function* otherSurfaces(
  party: Party,
  surfaces: Surfaces,
  here: Proposal,
  direction: Vector3,
  mayStayLevel: boolean,
): Generator<Proposal> {
  yield* surfaces.along(party.centreAt(here), direction, 2 * party.radius);
  const pitch = Math.min(PITCH * party.unit, party.radius / 2);
  const clearFor = (way: Vector3): number =>
    party.obstacleAlong(party.centreAt(here), way, Infinity, (other) => !surfaces.includes(other))
      ?.distance ?? Infinity;
  const reach = Math.min(mayStayLevel ? REACH * party.unit : 3 * party.radius, clearFor(direction));
  const ahead = Array.from({ length: Math.min(MOST_LOOKS, Math.floor(reach / pitch)) }, (_, i) =>
    direction.clone().multiplyScalar((i + 1) * pitch),
  );
  const aside = (mayStayLevel ? surfaces.shiftsToMiddles(here) : []).filter(
    (shift) => shift.dot(direction) > party.radius && clearFor(shift) > shift.length(),
  );
  for (const shift of [...ahead, ...aside]) {
    for (const level of levelsAt(party, surfaces, here, shift)) {
      const proposal = surfaces.keepInside(level);
      const isOnward = proposal.position.clone().sub(here.position).dot(direction) > pitch / 2;
      if (isOnward && (level.isLeap || mayStayLevel)) yield { ...proposal, isLeap: true };
    }
  }
}
