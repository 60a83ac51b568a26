import { Aabb } from '../../../math/aabb.js';
import { Vec3 } from '../../../math/vec3.js';
import { boundsOf } from '../../../shapes/operations.js';
import { castAgainst, restingSurfaces } from '../cast-mover.js';
import { InitialOverlaps } from '../initial-overlaps.js';
import type { Mover, Obstacle } from '../mover.js';
import type { Surface } from '../surfaces.js';
import type { Growth } from './growth.js';

/** As a share of the touching distance: how far a barrier may be passed, which is room for rounding. */
export const SLACK = 0.05;

/** A plane between two bodies. The one's shift, less the other's, may go `room` along `normal`. */
export interface Barrier {
  readonly normal: Vec3;
  readonly room: number;
}

/** A body that a resize may shift. Its mover stays where the body starts. */
export class Piece {
  readonly shift = new Vec3();
  /** The depth of the deepest overlap that was not a matter of growing, such as one that it started in. */
  deepest = 0;
  private readonly startBounds: Aabb;
  private readonly resting: Surface[];
  private readonly initialOverlaps: InitialOverlaps;

  /** `growth` is for the body that is resized. */
  constructor(
    readonly mover: Mover,
    private readonly growth?: Growth,
  ) {
    this.initialOverlaps = new InitialOverlaps(mover, false);
    this.resting = restingSurfaces(mover);
    this.startBounds = mover.bounds(0);
    if (growth) {
      const { min, max } = boundsOf(growth.shape, mover.transform, new Aabb());
      this.startBounds.include(min).include(max);
    }
    this.startBounds.grow(mover.gap + mover.touch);
  }

  sweptBounds(): Aabb {
    return new Aabb().copy(this.startBounds).sweep(this.shift);
  }

  /**
   * The barrier that a move relative to an obstacle breaks, if any. Barriers are found by casting the old shape from
   * where it stands, so they keep it on its own side of a wall that the new shape reaches right through.
   */
  barrierAgainst(obstacle: Obstacle, move: Vec3, directions: readonly Vec3[]): Barrier | null {
    const { growth, mover } = this;
    if (!growth)
      return move.isZero() ? null : (this.cast(obstacle, move, move) ?? this.wayOut(obstacle, move));
    const isNear = this.at(obstacle, move, (it) => mover.isWithin(it, mover.gap || -SLACK * mover.touch));
    const offsets = isNear ? [growth.drift, ...growth.offsets.slice(1)] : [growth.drift];
    const barriers = offsets.flatMap(
      (offset) => this.cast(obstacle, new Vec3().copy(move).add(offset), move) ?? [],
    );
    // At an obstacle's corner either face would do, so take the one that needs the shorter shift.
    const shiftFor = ({ normal, room }: Barrier): number => {
      const share = Math.sqrt(directions.reduce((sum, it) => sum + it.dot(normal) * it.dot(normal), 0));
      return (normal.dot(move) - room) / Math.max(share, 1e-9);
    };
    barriers.sort((a, b) => shiftFor(a) - shiftFor(b));
    return barriers[0] ?? (isNear ? this.wayOut(obstacle, move) : null);
  }

  /** The barrier that the old shape runs into along `way`, if `move` breaks it. */
  private cast(obstacle: Obstacle, way: Vec3, move: Vec3): Barrier | null {
    const { mover } = this;
    const direction = new Vec3().copy(way).normalize();
    const stop = way.isZero() ? null : castAgainst(mover, obstacle, direction, way.length(), this.resting);
    if (!stop) return null;
    const { normal, travel } = stop;
    const room = travel * normal.dot(direction) - (this.growth?.along(normal) ?? 0);
    return normal.dot(move) - room > 2 * SLACK * mover.touch ? { normal, room } : null;
  }

  /** For an overlap that no cast foresees, as when a table's leg has moved: the shortest way out of it. */
  private wayOut(obstacle: Obstacle, move: Vec3): Barrier | null {
    const { mover } = this;
    return this.at(obstacle, move, (it) => {
      if (!mover.isWithin(it, -it.tolerance)) return null;
      const { normal, distance } = mover.separationFrom(it);
      this.deepest = Math.max(this.deepest, -distance);
      return { normal, room: normal.dot(move) + distance };
    });
  }

  /** Asks about the final shape after a move. Only the resized body must come out of what it started in. */
  private at<T>(obstacle: Obstacle, move: Vec3, ask: (obstacle: Obstacle) => T): T {
    const { growth } = this;
    const { position } = this.mover;
    const start = new Vec3().copy(position);
    const madeFlush = growth && this.initialOverlaps.shifts.get(obstacle);
    position.add(move);
    if (madeFlush) position.add(madeFlush);
    const answer = ask(growth ? { ...obstacle, met: growth.shape } : obstacle);
    position.copy(start);
    return answer;
  }
}
