import { isUnderground } from '../../collision/distance/underground.js';
import { readNonNegative, readVector } from '../../math/input.js';
import { Vec3, type Vector } from '../../math/vec3.js';
import { castAgainst } from './cast-mover.js';
import { Mover, type Obstacle } from './mover.js';
import type { Bodies, FreePositionOptions } from './placement-types.js';
import { slide } from './slide-to.js';

/** Places are tried on shells this share of the body's radius apart, and this share of their own farther out. */
const SPACING = 0.25;
const GROWTH = 0.125;
/** A search that reaches less than this share of the body's radius tries no shells. */
const SHORT = 0.4;
/** The search ends this many of the body's radii away. */
const FARTHEST = 1e4;
/** The most places along a side of the square or the cube whose outline makes a shell. */
const FINEST = { plane: 16, space: 6 };
const MOST_PUSHES = 6;
/** How many free places are slid back towards the start. */
const MOST_SLIDES = 12;
/** A walk along a line passes no more obstacles. */
const MOST_EXITS = 256;

/**
 * The nearest position at which a body would overlap nothing: its own if it is free there, and null if there
 * is none, as for a body sunk in an endless floor with `plane: 'xz'`. It does not move the body.
 */
export function findFreePosition(body: Bodies, options: FreePositionOptions = {}): Vector | null {
  const mover = new Mover(body, options);
  const { near, maxDistance = Infinity } = options;
  if (maxDistance !== Infinity) readNonNegative('maxDistance', maxDistance);
  if (near !== undefined) readVector('near', near, mover.position);
  return moveToFreePosition(mover, maxDistance) ? mover.position.export() : null;
}

/** Takes the mover to the nearest free position within `reach`, and says whether there is one. */
function moveToFreePosition(mover: Mover, reach: number): boolean {
  if (mover.isFree()) return true;
  const { position, shape, touch, freedom } = mover;
  const start = new Vec3().copy(position);
  const spacing = SPACING * shape.outerRadius;
  // So near, the direct ways out are all that there is, and a drag asks on every move.
  const isShort = reach <= SHORT * shape.outerRadius;
  const best = new Vec3().copy(start);
  let shortest = Math.min(reach, farthestOf(mover)) + 2 * touch;
  let slides = 0;
  const isBuried = burialTest(mover);
  const keepIfNearer = (): void => {
    slides++;
    if (!isShort) slide(mover, start);
    const length = new Vec3().difference(position, start).length();
    if (length >= shortest - touch || !mover.isFree() || isBuried()) return;
    shortest = length;
    best.copy(position);
  };

  if (freedom.free.length > 1 && pushOut(mover)) keepIfNearer();
  for (const direction of linesOf(mover)) {
    position.copy(start);
    if (walkOut(mover, direction, shortest)) keepIfNearer();
  }
  slides = 0;
  for (
    let radius = spacing;
    freedom.free.length > 1 && !isShort;
    radius += Math.max(spacing, GROWTH * radius)
  ) {
    if (radius > shortest + spacing || slides >= MOST_SLIDES) break;
    const free = shell(mover, radius / spacing).filter((direction) => {
      position.copy(start).addScaled(direction, radius);
      return mover.isFree() && !isBuried();
    });
    const stride = Math.ceil((2 * free.length) / MOST_SLIDES);
    for (let i = 0; i < free.length; i += stride) {
      position.copy(start).addScaled(free[i], radius);
      keepIfNearer();
    }
  }
  position.copy(best);
  return !start.sub(best).isZero();
}

/** Makes a test of whether the mover has gone under a height field, other than one that it is wholly under now. */
function burialTest(mover: Mover): () => boolean {
  const isUnder = ({ met, shape, transform }: Obstacle): boolean =>
    isUnderground(met, mover.transform, shape, transform);
  const grounds = mover
    .obstaclesIn(mover.bounds(0))
    .filter((it) => !isUnder(it) || mover.isWithin(it, -it.tolerance));
  return () => grounds.some(isUnder);
}

/** No free position is farther away than this. */
function farthestOf({ walls, shape, position }: Mover): number {
  if (walls.length === 0) return FARTHEST * shape.outerRadius;
  const { body } = walls[0];
  const offsets = body.shape.mass.center.length() + shape.mass.center.length();
  return body.getPosition(new Vec3()).sub(position).length() + body.shape.outerRadius + offsets;
}

/** Takes each obstacle's own way out in turn. */
function pushOut(mover: Mover): boolean {
  for (let i = 0; i < MOST_PUSHES; i++) {
    const obstacle = mover.firstOverlapped();
    if (!obstacle) return true;
    const { normal, distance } = mover.separationFrom(obstacle);
    const square = mover.confine(normal).lengthSquared();
    if (square < 0.1) return false;
    mover.position.addScaled(normal, distance / square);
  }
  return mover.isFree();
}

/** Both ways along the mover's axis, or else along its own axes, as a slot for it would lie. */
function linesOf(mover: Mover): Vec3[] {
  const { free } = mover.freedom;
  const own = [0, 1, 2]
    .map((i) =>
      mover.confine(mover.transform.rotate(new Vec3(), new Vec3().set(+(i === 0), +(i === 1), +(i === 2)))),
    )
    .filter((axis) => axis.lengthSquared() > 0.5);
  return (free.length === 1 ? free : own).flatMap((axis) =>
    [1, -1].map((sign) => new Vec3().copy(axis).normalize().scale(sign)),
  );
}

/**
 * Takes the mover along a unit direction to the first free position, and says whether that is within `reach`. It leaves
 * each obstacle exactly at its far side, and so finds a slot that it only just fits.
 */
export function walkOut(mover: Mover, direction: Vec3, reach: number): boolean {
  const { position, shape } = mover;
  const back = new Vec3().sub(direction);
  let travel = 0;
  for (let exits = 0; exits < MOST_EXITS && travel <= reach; exits++) {
    const obstacle = mover.firstOverlapped();
    if (!obstacle) return true;
    let stride = 0;
    while (mover.isWithin(obstacle, -obstacle.tolerance)) {
      if (travel > reach) return false;
      stride = Math.max(SPACING * shape.outerRadius, GROWTH * travel);
      position.addScaled(direction, stride);
      travel += stride;
    }
    const excess = castAgainst(mover, obstacle, back, stride, [])?.travel ?? 0;
    position.addScaled(back, excess);
    travel -= excess;
  }
  return false;
}

/** Unit directions within the mover's plane, through the points of a grid on a square or a cube. */
function shell({ freedom: { free } }: Mover, spacings: number): Vec3[] {
  const half = Math.min(Math.ceil(spacings) + 1, (free.length === 2 ? FINEST.plane : FINEST.space) / 2);
  const depth = free.length === 2 ? 0 : half;
  const directions: Vec3[] = [];
  for (let i = half; i >= -half; i--) {
    for (let j = half; j >= -half; j--) {
      for (let k = depth; k >= -depth; k--) {
        if (Math.max(Math.abs(i), Math.abs(j), Math.abs(k)) < half) continue;
        const direction = free.reduce((sum, axis, n) => sum.addScaled(axis, [i, j, k][n]), new Vec3());
        directions.push(direction.normalize());
      }
    }
  }
  return directions;
}
