/**
 * Finds the shifts with the least sum of squares that make room for a new shape. Each round tries the shifts so far,
 * notes a plane for each pair of bodies that would collide, and solves again with all the planes noted.
 */
import { Vec3 } from '../../../math/vec3.js';
import type { RigidBody } from '../../../world/bodies/body-types.js';
import { Mover, type Obstacle } from '../mover.js';
import type { SlideOptions } from '../placement-types.js';
import type { Growth } from './growth.js';
import { type Barrier, Piece, SLACK } from './piece.js';
import { type Limit, shortestSolution } from './shortest-solution.js';

/** A run takes a round for each body in it. */
const MOST_ROUNDS = 256;
/** Nothing is shifted by more than this many times the growth, as a wedge would shift it. */
const FARTHEST = 3;
/** As a share of the touching distance: a shift too short to make. */
const NEGLIGIBLE = 1e-3;

/** The bodies to shift, or null and what is in the way. */
export interface Room {
  readonly shifts: Map<RigidBody, Vec3> | null;
  readonly blockedBy: RigidBody[];
}

interface Conflict extends Barrier {
  readonly body: RigidBody;
  readonly other: RigidBody;
}

export class RoomMaker {
  /** The resized body first, then its neighbours as they are reached. */
  private readonly pieces = new Map<RigidBody, Piece>();
  private readonly conflicts: Conflict[] = [];

  /** Bodies move only along `directions`. Without `pushOptions`, only the resized one moves. */
  constructor(
    private readonly resized: Piece,
    private readonly growth: Growth,
    private readonly directions: readonly Vec3[],
    private readonly pushOptions?: SlideOptions,
  ) {
    resized.shift.set(0, 0, 0);
    this.pieces.set(resized.mover.body, resized);
  }

  run(): Room {
    const { touch } = this.resized.mover;
    let binding: Conflict[] = [];
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const found = this.findConflicts();
      if (found.length === 0) {
        const moved = [...this.pieces].filter(([, { shift }]) => shift.length() > NEGLIGIBLE * touch);
        return { shifts: new Map(moved.map(([body, { shift }]) => [body, shift])), blockedBy: [] };
      }
      for (const conflict of found) this.note(conflict);
      const size = this.pieces.size * this.directions.length;
      const solution = shortestSolution(this.limits(size), size, SLACK * touch);
      binding = solution.binding.map(({ conflict }) => conflict);
      if (!solution.x || !this.takeShifts(solution.x)) break;
    }
    const others = [...new Set(binding.map(({ other }) => other))].sort((a, b) => a.serial - b.serial);
    const unmoving = others.filter((other) => !this.pieces.has(other));
    return { shifts: null, blockedBy: unmoving.length > 0 ? unmoving : others };
  }

  private findConflicts(): Conflict[] {
    const pieces = [...this.pieces.values()];
    const bounds = pieces.map((piece) => piece.sweptBounds());
    return pieces.flatMap((piece, i) => {
      const { mover, shift } = piece;
      const still = mover.obstaclesIn(bounds[i]).filter(({ body }) => !this.pieces.has(body));
      // Two pieces are tried once, from the earlier one's side, which is the resized body's if it is one of them.
      const later = pieces.filter((_, j) => j > i && bounds[i].meets(bounds[j]));
      const obstacles: Obstacle[] = [
        ...still,
        ...later.flatMap((it) => mover.obstacleFor(it.mover.body) ?? []),
      ];
      return obstacles.flatMap((obstacle) => {
        const move = new Vec3().difference(shift, this.pieces.get(obstacle.body)?.shift ?? new Vec3());
        const barrier = piece.barrierAgainst(obstacle, move, this.directions);
        return barrier ? { ...barrier, body: mover.body, other: obstacle.body } : [];
      });
    });
  }

  private note(conflict: Conflict): void {
    const { pieces, pushOptions } = this;
    const { other } = conflict;
    this.conflicts.push(conflict);
    if (!pushOptions || pieces.has(other) || other.type === 'fixed' || other === pushOptions.within) return;
    pieces.set(other, new Piece(new Mover(other, pushOptions)));
  }

  /** The unknowns are each piece's shift along each direction. */
  private limits(size: number): (Limit & { conflict: Conflict })[] {
    const { directions } = this;
    const starts = new Map([...this.pieces.keys()].map((body, i) => [body, i * directions.length]));
    return this.conflicts.map((conflict) => {
      const normal = new Float64Array(size);
      const parts = directions.map((direction) => direction.dot(conflict.normal));
      const otherStart = starts.get(conflict.other);
      normal.set(parts, starts.get(conflict.body));
      if (otherStart !== undefined) parts.forEach((part, k) => (normal[otherStart + k] = -part));
      return { normal, bound: conflict.room, conflict };
    });
  }

  /** Returns whether they are all short enough. */
  private takeShifts(x: Float64Array): boolean {
    const { directions, resized } = this;
    const farthest = FARTHEST * (this.growth.total + resized.mover.gap + resized.deepest);
    return [...this.pieces.values()].every(({ shift }, i) => {
      shift.set(0, 0, 0);
      directions.forEach((direction, k) => shift.addScaled(direction, x[i * directions.length + k]));
      return shift.length() <= farthest;
    });
  }
}
