import { MAX_REACH, readNonNegative } from '../../math/input.js';
import { Vec3 } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { castMover, restingSurfaces, type Stop } from './cast-mover.js';
import { Mover } from './mover.js';
import type { Bodies, SlideOptions, SnapResult } from './placement-types.js';
import { surfacesNear, type Surface } from './surfaces.js';

/** A surface that the body can approach only at a shallower sine than this would pull it too far sideways. */
const LEAST_ALIGNMENT = 0.5;
/** Below this sine, a surface that it rests against is one that it already holds to. */
const PARALLEL = 0.02;
/** As a share of the touching distance: a gap that needs no closing. */
const CLOSED = 0.01;

/**
 * Closes gaps smaller than `reach`, in world units, nearest first and never by leaving a surface that the body
 * already rests against. So in a corner it closes two. A body that overlaps something stays as it is.
 */
export function snapToNearby(body: Bodies, reach: number, options: SlideOptions = {}): SnapResult {
  const mover = new Mover(body, options);
  const snap = new Snap(mover, Math.min(readNonNegative('reach', reach), MAX_REACH));
  if (mover.isFree()) snap.run();
  mover.commit();
  return { snappedTo: [...snap.snappedTo] };
}

class Snap {
  readonly snappedTo = new Set<RigidBody>();
  /** Directions at right angles to each other, in which the body no longer moves. */
  private readonly held: Vec3[];
  private readonly resting: Surface[];

  constructor(
    private readonly mover: Mover,
    private readonly reach: number,
  ) {
    this.resting = restingSurfaces(mover);
    this.held = [...mover.freedom.locked];
  }

  run(): void {
    const { mover, held } = this;
    if (held.length === 2) return this.closeAlong(mover.freedom.free[0]);
    for (const surface of surfacesNear(mover, this.reach + mover.gap)) {
      this.close(surface);
      if (held.length === 2) return this.closeAlong(new Vec3().cross(held[0], held[1]));
    }
  }

  private freePartOf(normal: Vec3): Vec3 {
    return this.held.reduce((rest, axis) => rest.addScaled(axis, -rest.dot(axis)), new Vec3().copy(normal));
  }

  private close({ normal, front, back }: Surface): void {
    const { mover } = this;
    const direction = this.freePartOf(normal);
    const alignment = direction.length();
    const left = back - front - mover.gap;
    const isResting = left < CLOSED * mover.touch;
    if (alignment < (isResting ? PARALLEL : LEAST_ALIGNMENT)) return;
    // Twice the way to the surface's plane also reaches one that curves away from it.
    const farthest = (isResting ? 0 : Math.min(2 * left, this.reach) / alignment) + mover.touch;
    const stop = castMover(mover, direction.normalize(), farthest, this.resting);
    if (!stop) return;
    this.moveTo(stop, direction);
    this.held.push(isResting ? direction : this.freePartOf(stop.normal).normalize());
  }

  /** With one line left to move on, the last gap is the nearer of the two that it leads to. */
  private closeAlong(line: Vec3): void {
    const { mover, reach, resting } = this;
    const ways = [line, new Vec3().copy(line).negate()].flatMap((direction) => {
      const stop = castMover(mover, direction, reach / LEAST_ALIGNMENT, resting);
      const alignment = stop?.normal.dot(direction) ?? 0;
      return stop && alignment >= LEAST_ALIGNMENT && stop.travel * alignment <= reach
        ? { stop, direction }
        : [];
    });
    const [nearer] = ways.sort((a, b) => a.stop.travel - b.stop.travel);
    if (nearer) this.moveTo(nearer.stop, nearer.direction);
  }

  /** With no travel the body rests already, perhaps on a third body that refuses the snap. */
  private moveTo({ travel, obstacle }: Stop, direction: Vec3): void {
    if (travel <= CLOSED * this.mover.touch) return;
    this.mover.position.addScaled(direction, travel);
    this.snappedTo.add(obstacle.body);
  }
}
