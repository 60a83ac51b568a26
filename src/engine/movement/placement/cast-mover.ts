import { Vec3 } from '../../math/vec3.js';
import { LinearCast } from '../../collision/sweep/linear-cast.js';
import type { Mover, Obstacle } from './mover.js';
import { surfaceBetween, surfacesNear, type Surface } from './surfaces.js';
import { worldOf } from '../../world/bodies/body.js';

/** Where a straight move stops. */
export interface Stop {
  readonly obstacle: Obstacle;
  readonly travel: number;
  /** From the mover to the obstacle. */
  readonly normal: Vec3;
}

/** A cast that stops short by the gap, except at surfaces that the mover is already nearer to, such as its floor. */
class GapCast extends LinearCast {
  surfaces: readonly Surface[] = [];
  gap = 0;

  override bound(): number {
    // What is clear by the whole gap needs no closer look.
    this.parts.gap = this.gap;
    const bound = super.bound();
    if (bound >= this.limit) return Infinity;
    return this.chooseGap('boxes') ? super.bound() : bound;
  }

  protected override visit(): void {
    this.chooseGap('parts');
    super.visit();
  }

  /** Returns whether it is less than the whole gap. */
  private chooseGap(of: 'boxes' | 'parts'): boolean {
    const { parts } = this;
    const surface = surfaceBetween(this.surfaces, this.a, this.b, parts.tolerance, of);
    const clearance = surface ? surface.back - surface.front : this.gap;
    parts.gap = surface && clearance <= parts.touch ? 0 : clearance;
    return surface !== undefined;
  }
}

const cast = new GapCast();

/** The surfaces from which the mover's gap is not kept, such as the floor that it stands on. */
export function restingSurfaces(mover: Mover): Surface[] {
  return mover.gap > mover.touch ? [...surfacesNear(mover, mover.gap - mover.touch)] : [];
}

/** Finds what first stops the mover within `reach` along a unit direction. It does not move it. */
export function castMover(mover: Mover, direction: Vec3, reach: number, resting: Surface[]): Stop | null {
  const { body, shape, transform, gap, touch } = mover;
  let stop: Stop | null = null;
  let limit = reach;
  if (body.removed) return null;
  worldOf(body).bodiesAlong(mover.bounds(gap), direction, reach, (other) => {
    // The caller's filter runs here and may use placement itself, so the cast is set up after it.
    const obstacle = mover.obstacleFor(other);
    if (!obstacle) return limit;
    cast.surfaces = resting;
    cast.gap = gap;
    cast.parts.direction.copy(direction);
    cast.parts.touch = touch;
    cast.parts.tolerance = obstacle.tolerance;
    if (cast.run(shape, transform, obstacle.shape, obstacle.transform, limit)) {
      stop = { obstacle, travel: cast.travel, normal: new Vec3().copy(cast.hit.normal) };
      limit = cast.pressedAt;
    }
    return limit;
  });
  return stop;
}
