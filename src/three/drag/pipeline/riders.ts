/** What goes along under `carry`: all that rests on the dragged bodies or is connected to them, and so on. */
import { Vector3 } from 'three';
import { connectionsOf, overlapsOf, type PlacementOptions, type RigidBody } from '../../../engine/index.js';
import { castMover } from '../../../engine/movement/placement/cast-mover.js';
import { InitialOverlaps } from '../../../engine/movement/placement/initial-overlaps.js';
import { Mover } from '../../../engine/movement/placement/mover.js';
import { Vec3 } from '../../../engine/math/vec3.js';
import { raycast } from '../../../engine/queries/raycast.js';
import { worldOf } from '../../../engine/world/bodies/body.js';
import { upOf } from './party.js';

/** In metres. Models seldom end exactly at their origin, so a body rests on what is this near below it. */
const RESTING_GAP = 0.002;
/** A surface bears a body if the cosine of its slope is more. */
const BEARING = 0.5;

/** What some bodies would land on at once, if anything. */
export function supportOf(
  bodies: readonly RigidBody[],
  filter?: PlacementOptions['filter'],
): RigidBody | null {
  const mover = new Mover(bodies, { filter });
  new InitialOverlaps(mover, false);
  const down = new Vec3().sub(new Vec3().copy(upOf(mover.body)));
  const stop = castMover(mover, down, RESTING_GAP * worldOf(mover.body).unitsPerMeter, []);
  return stop && stop.normal.dot(down) > BEARING ? stop.obstacle.body : null;
}

/** One that also lies on something else, as across a seam between worktops, goes with what is under its middle. One that is connected to a fixed body stays. */
function restsOn(rider: RigidBody, carriers: Set<RigidBody>): boolean {
  if (!supportOf([rider], (other) => carriers.has(other))) return false;
  const tolerance = 3 * RESTING_GAP * worldOf(rider).unitsPerMeter;
  if (overlapsOf(rider, { filter: (other) => carriers.has(other), tolerance, depth: false }).length > 0)
    return false;
  if (connectionsOf(rider).some(({ other }) => other.type === 'fixed')) return false;
  if (!supportOf([rider], (other) => !carriers.has(other))) return true;
  const centre = new Vector3().copy(rider.shape.mass.center).applyQuaternion(rider.getQuaternion());
  const below = raycast(worldOf(rider), centre.add(rider.getPosition()), upOf(rider).negate(), {
    filter: (other) => other !== rider,
  });
  return !!below && carriers.has(below.body);
}

export function findRiders(bodies: readonly RigidBody[], filter?: PlacementOptions['filter']): RigidBody[] {
  const all = new Set(bodies);
  const mayGo = (body: RigidBody): boolean =>
    !all.has(body) && body.type !== 'fixed' && (!filter || filter(body));
  // A set's iterator also visits what is added on the way.
  for (const body of all) {
    for (const { other } of connectionsOf(body)) if (mayGo(other)) all.add(other);
    const mover = new Mover(body, {});
    for (const { body: other } of mover.obstaclesIn(mover.bounds(RESTING_GAP * worldOf(body).unitsPerMeter)))
      if (mayGo(other) && restsOn(other, all)) all.add(other);
  }
  return [...all].slice(new Set(bodies).size);
}
