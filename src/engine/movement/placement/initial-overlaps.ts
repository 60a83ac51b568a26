import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { Mover, Obstacle } from './mover.js';

/** Deeper than this share of its own width, a body is no longer on one side of what it is in. */
const DEEP = 0.45;
/** Shallower than this share, it has only been placed carelessly against it. */
const SLIGHT = 0.02;
/** An obstacle this many times its size is part of the room. */
const WALL_SIZE = 3;

/**
 * The obstacles that a body overlaps when a move starts. For the length of the move, one that it has only dipped into
 * is treated as if it stood flush, so the body can leave or slide along it but go no deeper. One that it is deep in is
 * ignored, so any way leads out. Each counts in its true pose again once the body is clear of it.
 */
export class InitialOverlaps {
  /** For each obstacle, how far it has been shifted to stand flush. */
  readonly shifts = new Map<Obstacle, Vec3>();
  private readonly truePoses = new Map<Obstacle, Transform>();

  constructor(
    private readonly mover: Mover,
    mayIgnore = true,
  ) {
    for (const obstacle of mover.overlapped()) {
      const { normal, distance } = mover.separationFrom(obstacle);
      const isDeep = obstacle.shape.kind !== 'halfSpace' && -distance > DEEP * widthAlong(mover, normal);
      obstacle.ignored = mayIgnore && isDeep;
      this.truePoses.set(obstacle, new Transform().copy(obstacle.transform));
      obstacle.transform.position.add(normal.scale(-distance));
      this.shifts.set(obstacle, normal);
    }
  }

  /** Lets a body that cannot back out of an obstacle leave through it, unless it is a wall or barely entered. */
  allowPassage(obstacle: Obstacle): void {
    const { mover } = this;
    const shift = this.shifts.get(obstacle);
    if (!shift || obstacle.shape.outerRadius > WALL_SIZE * mover.shape.outerRadius) return;
    obstacle.ignored = shift.lengthSquared() > SLIGHT * widthAlong(mover, shift);
  }

  /** Returns whether any obstacle was let go. */
  release(): boolean {
    const { size } = this.shifts;
    for (const obstacle of this.shifts.keys()) {
      const transform = this.truePoses.get(obstacle)!;
      if (this.mover.isWithin({ ...obstacle, transform }, -obstacle.tolerance / 2)) continue;
      obstacle.transform.copy(transform);
      obstacle.ignored = false;
      this.shifts.delete(obstacle);
    }
    return this.shifts.size < size;
  }
}

/** The width of the mover's box along a direction, times that direction's length. */
function widthAlong({ shape, transform }: Mover, direction: Vec3): number {
  const { x, y, z } = transform.rotateInverse(new Vec3(), direction);
  const size = new Vec3().difference(shape.bounds.max, shape.bounds.min);
  return Math.abs(x) * size.x + Math.abs(y) * size.y + Math.abs(z) * size.z;
}
