import { Vec3, type Vector } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { Mover } from './mover.js';
import type { PlaneOptions } from './placement-types.js';
import { slide } from './slide-to.js';

/** Places are tried on shells this share of the body's radius apart, and this share of their own farther out. */
const SPACING = 0.25;
const GROWTH = 0.125;
/** The search ends this many of the body's radii away. */
const FARTHEST = 1e4;
/** The most places along a side of the square or the cube whose outline makes a shell. */
const FINEST = { plane: 16, space: 6 };
const MOST_PUSHES = 6;
/** How many free places are slid back towards the start. */
const MOST_SLIDES = 12;

/**
 * The nearest position at which a body would overlap nothing: its own if it is free there, and null if there
 * is none, as for a body sunk in an endless floor with `plane: 'xz'`. It does not move the body.
 */
export function findFreePosition(body: RigidBody, options: PlaneOptions = {}): Vector | null {
  const mover = new Mover(body, options);
  const { position, shape } = mover;
  if (isFree(mover)) return position.export();

  const start = new Vec3().copy(position);
  const best = new Vec3();
  let shortest = Infinity;
  let slides = 0;
  const keepIfNearer = (): void => {
    slides++;
    slide(mover, start);
    const length = new Vec3().difference(position, start).length();
    if (length >= shortest - mover.touch || !isFree(mover)) return;
    shortest = length;
    best.copy(position);
  };

  if (pushOut(mover)) keepIfNearer();
  const spacing = SPACING * shape.outerRadius;
  for (
    let radius = spacing;
    radius < FARTHEST * shape.outerRadius;
    radius += Math.max(spacing, GROWTH * radius)
  ) {
    if (radius > shortest + spacing || slides >= MOST_SLIDES) break;
    const free = shell(mover, radius / spacing).filter((direction) => {
      position.copy(start).addScaled(direction, radius);
      return isFree(mover);
    });
    const stride = Math.ceil((2 * free.length) / MOST_SLIDES);
    for (let i = 0; i < free.length; i += stride) {
      position.copy(start).addScaled(free[i], radius);
      keepIfNearer();
    }
  }
  return shortest < Infinity ? best.export() : null;
}

function isFree(mover: Mover): boolean {
  return !mover
    .obstaclesIn(mover.bounds(0))
    .some((obstacle) => mover.isWithin(obstacle, -obstacle.tolerance));
}

/** Takes each obstacle's own way out in turn, which also finds a slot that the body fits exactly. */
function pushOut(mover: Mover): boolean {
  for (let i = 0; i < MOST_PUSHES; i++) {
    const [obstacle] = mover.overlapped();
    if (!obstacle) return true;
    const { normal, distance } = mover.separationFrom(obstacle);
    const square = mover.confine(normal).lengthSquared();
    if (square < 0.1) return false;
    mover.position.addScaled(normal, distance / square);
  }
  return isFree(mover);
}

/** Unit directions within the mover's plane, through the points of a grid on a square or a cube. */
function shell(mover: Mover, spacings: number): Vec3[] {
  const half = Math.min(Math.ceil(spacings) + 1, (mover.locked ? FINEST.plane : FINEST.space) / 2);
  const [width, height, depth] = (['x', 'y', 'z'] as const).map((axis) => (axis === mover.locked ? 0 : half));
  const directions: Vec3[] = [];
  for (let y = height; y >= -height; y--) {
    for (let x = width; x >= -width; x--) {
      for (let z = depth; z >= -depth; z--) {
        const isOnOutline = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) === half;
        if (isOnOutline) directions.push(new Vec3().set(x, y, z).normalize());
      }
    }
  }
  return directions;
}
