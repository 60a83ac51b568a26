import { readVector } from '../../math/input.js';
import { Vec3, type VectorInput } from '../../math/vec3.js';
import { castMover, restingSurfaces, type Stop } from './cast-mover.js';
import { InitialOverlaps } from './initial-overlaps.js';
import { Mover, bodiesOf, type Obstacle } from './mover.js';
import type { Bodies, MoveResult, SlideOptions } from './placement-types.js';

/** Round a curved obstacle, the stops come ever closer together. After this many the slide ends at the next. */
const MOST_STOPS = 16;
/** As a share of the touching distance: a move too short to make. */
const NEGLIGIBLE = 1e-3;
/** While the body is in an obstacle, the way is cut into at most this many legs, to notice when it is out. */
const MOST_LEGS = 64;

/**
 * Moves a body towards a position, sliding along what is in the way. It ends there or against something in
 * `blockedBy`, and crosses nothing however thin. A sensor is stopped only by `within`.
 */
export function slideTo(body: Bodies, position: VectorInput, options: SlideOptions = {}): MoveResult {
  const mover = new Mover(body, options).letSensorsPass();
  const target = readVector('position', position, new Vec3());
  const blockers = slideClear(mover, mover.freedom.confineTarget(target, mover.position));
  mover.commit();
  return { blockedBy: bodiesOf(blockers) };
}

/**
 * `slide`, for a body that may start in an overlap. If the move pushes it on into that obstacle, it first backs out, to
 * rest against it. If there is no room to back out, it may pass through.
 */
function slideClear(mover: Mover, target: Vec3): Obstacle[] {
  const initialOverlaps = new InitialOverlaps(mover);
  const tried = new Set<Obstacle>();
  for (;;) {
    const blockers = slide(mover, target, initialOverlaps);
    const holding = blockers.filter((it) => initialOverlaps.shifts.has(it) && !tried.has(it));
    if (holding.length === 0) return blockers;
    for (const obstacle of holding) backOut(mover, initialOverlaps.shifts.get(obstacle)!);
    initialOverlaps.release();
    for (const obstacle of holding) {
      initialOverlaps.allowPassage(obstacle);
      tried.add(obstacle);
    }
  }
}

/** Slides the mover and returns what it ends against. After each stop it aims at the target again. */
export function slide(mover: Mover, target: Vec3, initialOverlaps?: InitialOverlaps): Obstacle[] {
  const { position, touch } = mover;
  const way = new Vec3().difference(target, position);
  const stride = Math.max(mover.shape.outerRadius / 2, way.length() / MOST_LEGS);
  let resting = restingSurfaces(mover);
  let stops: Stop[] = [];
  for (let count = 0; count < MOST_STOPS || stops.length === 0;) {
    const isDirect = stops.length === 0;
    const length = deflect(way.difference(target, position), stops).length();
    if (length < NEGLIGIBLE * touch && !isDirect) break;
    const leg = initialOverlaps?.shifts.size ? Math.min(length, stride) : length;
    const stop = length > 0 ? castMover(mover, way.scale(1 / length), leg, resting) : null;
    if (!stop && isDirect && leg === length) {
      position.copy(target);
      return [];
    }
    const travel = stop ? stop.travel : leg;
    position.addScaled(way, travel);
    if (travel > touch) stops = [];
    if (stop) {
      mover.confine(stop.normal).normalize();
      stops.push(stop);
    }
    if (leg === length || travel <= touch) count++;
    if (initialOverlaps?.release()) {
      resting = restingSurfaces(mover);
      stops = [];
    }
  }
  return [...new Set(stops.map((stop) => stop.obstacle))];
}

/** Turns a move into the nearest one that goes into none of the stops: along one, along a crease, or nowhere. */
function deflect(way: Vec3, stops: Stop[]): Vec3 {
  const rounding = 1e-12 * way.length();
  const moves = [way];
  stops.forEach(({ normal }, i) => {
    moves.push(new Vec3().copy(way).addScaled(normal, -way.dot(normal)));
    for (const earlier of stops.slice(0, i)) {
      const crease = new Vec3().cross(normal, earlier.normal).normalize();
      moves.push(crease.scale(crease.dot(way)));
    }
  });
  let best = new Vec3();
  for (const move of moves) {
    const isAllowed = stops.every(({ normal }) => move.dot(normal) <= rounding);
    if (isAllowed && move.lengthSquared() > best.lengthSquared()) best = move;
  }
  return way.copy(best);
}

function backOut(mover: Mover, shift: Vec3): void {
  const inPlane = mover.confine(new Vec3().copy(shift));
  const stretch = shift.lengthSquared() / inPlane.lengthSquared();
  if (stretch < 4) slide(mover, inPlane.scale(-stretch).add(mover.position));
}
