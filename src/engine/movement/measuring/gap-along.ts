import { LinearCast } from '../../collision/sweep/linear-cast.js';
import { readDirection, readNonNegative, readOptions, refuse } from '../../math/input.js';
import { Transform } from '../../math/transform.js';
import { Vec3, type Vector, type VectorInput } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { worldOf } from '../../world/bodies/body.js';
import { castMover } from '../placement/cast-mover.js';
import { readPlane } from '../placement/freedom.js';
import { InitialOverlaps } from '../placement/initial-overlaps.js';
import { Mover, type Obstacle } from '../placement/mover.js';
import type { Bodies, PlacementOptions, SlidePlane } from '../placement/placement-types.js';
import { centreLine, centreLineOnPlan } from './centre-line.js';
import { ROUNDING } from './extent.js';
import { castOutline } from './outline-cast.js';
import type { GapLine } from './outline-distance.js';

/** What `gapAlong` takes. */
export interface GapOptions extends PlacementOptions {
  /**
   * Measures between outlines on this plane, as a floor plan does, so that things count at any height. What is
   * already over or under the body, such as the floor, does not. Default: it measures in space.
   */
  plane?: SlidePlane | VectorInput;
  /** How far to look, in world units. Default: without end. */
  maxDistance?: number;
}

/** The room between a body and the first thing in one direction. */
export interface Gap {
  /** What it would meet. */
  body: RigidBody;
  /** How far it could move, in world units. In space it is negative if the body is already that far in. */
  distance: number;
  /** Where the gap starts on the body that was measured from, in world space. */
  pointA: Vector;
  /** Where it ends on `body`. */
  pointB: Vector;
}

type Found = { obstacle: Obstacle; line: GapLine } | null;

const cast = /* @__PURE__ */ new LinearCast();

function gapInSpace(mover: Mover, direction: Vec3, reach: number): Found {
  // So that a floor that it has sunk into is not the first thing in every direction.
  const { shifts } = new InitialOverlaps(mover, false);
  const obstacle = castMover(mover, direction, reach, [])?.obstacle;
  if (!obstacle) return null;

  // Once more against that body alone, to learn where they meet.
  cast.parts.direction.copy(direction);
  cast.parts.touch = mover.touch;
  cast.parts.tolerance = obstacle.tolerance;
  cast.run(obstacle.met, mover.transform, obstacle.shape, obstacle.transform, reach);
  const { normal, distance: left, pointB } = cast.hit;
  const closing = normal.dot(direction);
  const travel = cast.travel + Math.max(left, 0) / closing;
  const shift = shifts.get(obstacle) ?? new Vec3();
  const start = new Vec3().copy(pointB).addScaled(direction, -travel);
  const line = { start, direction, distance: travel - shift.dot(normal) / closing };
  const transform = new Transform().copy(obstacle.transform);
  transform.position.sub(shift);
  centreLine(
    line,
    { shape: obstacle.met, transform: mover.transform },
    { ...obstacle, transform },
    mover.touch,
  );
  return { obstacle, line };
}

function gapOnPlan(mover: Mover, direction: Vec3, reach: number, up: Vec3): Found {
  const { transform, touch } = mover;
  const others = worldOf(mover.body).bodiesNear(mover.bounds(Infinity));
  let found: Found = null;
  for (const obstacle of [...others.flatMap((other) => mover.obstacleFor(other) ?? []), ...mover.walls]) {
    const { met: shape, tolerance } = obstacle;
    const line = castOutline({ shape, transform }, obstacle, { direction, up, reach, tolerance });
    if (!line) continue;
    found = { obstacle, line };
    reach = line.distance;
  }
  if (found)
    centreLineOnPlan(found.line, { shape: found.obstacle.met, transform }, found.obstacle, touch, up);
  return found;
}

/**
 * The gap from a body, or a list that acts as one, to the first thing that it would meet if it moved along a
 * direction in world space. Null if there is nothing that way. What it only slides along does not count.
 */
export function gapAlong(body: Bodies, direction: VectorInput, options: GapOptions = {}): Gap | null {
  readOptions('gapAlong options', options, ['plane', 'maxDistance', 'within', 'filter']);
  const { plane, maxDistance = Infinity, within, filter } = options;
  const mover = new Mover(body, { plane, within, filter });
  const heading = mover.confine(readDirection('direction', direction));
  if (heading.lengthSquared() < ROUNDING) refuse('direction', 'along the plane, not square to it', direction);
  if (maxDistance !== Infinity) readNonNegative('maxDistance', maxDistance);
  if (mover.body.removed) return null;

  const reach = maxDistance + mover.touch;
  const found =
    plane === undefined
      ? gapInSpace(mover, heading, reach)
      : gapOnPlan(mover, heading.normalize(), reach, readPlane('plane', plane));
  if (!found) return null;
  const { start, distance } = found.line;
  const pointA = start.export();
  return { body: found.obstacle.body, distance, pointA, pointB: start.addScaled(heading, distance).export() };
}
