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

/** A stop, and a little farther: where the mover would press into the obstacle. Of two, the one pressed first counts. */
type Hit = Stop & { readonly pressedAt: number };

/** Where one obstacle stops the mover within `reach` along a unit direction. */
export function castAgainst(
  mover: Mover,
  obstacle: Obstacle,
  direction: Vec3,
  reach: number,
  resting: Surface[],
): Hit | null {
  cast.surfaces = resting;
  cast.gap = mover.gap;
  cast.parts.direction.copy(direction);
  cast.parts.touch = mover.touch;
  cast.parts.tolerance = obstacle.tolerance;
  if (!cast.run(obstacle.met, mover.transform, obstacle.shape, obstacle.transform, reach)) return null;
  return {
    obstacle,
    travel: cast.travel,
    normal: new Vec3().copy(cast.hit.normal),
    pressedAt: cast.pressedAt,
  };
}

/** Finds what first stops the mover within `reach` along a unit direction. It does not move it. */
export function castMover(mover: Mover, direction: Vec3, reach: number, resting: Surface[]): Stop | null {
  let first: Hit | null = null;
  const meet = (obstacle: Obstacle | null): number => {
    first =
      (obstacle && castAgainst(mover, obstacle, direction, first?.pressedAt ?? reach, resting)) ?? first;
    return first?.pressedAt ?? reach;
  };
  if (mover.body.removed) return null;
  worldOf(mover.body).bodiesAlong(mover.bounds(mover.gap), direction, reach, (other) =>
    meet(mover.obstacleFor(other)),
  );
  for (const wall of mover.walls) {
    // Where `within` ends at a real wall, that is the one to name.
    const real = first as Hit | null;
    const hit = castAgainst(mover, wall, direction, real?.pressedAt ?? reach, resting);
    if (hit && (!real || hit.travel < real.travel - mover.touch / 2)) first = hit;
  }
  return first;
}
