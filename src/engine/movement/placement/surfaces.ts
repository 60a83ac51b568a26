import { Vec3 } from '../../math/vec3.js';
import { NearestSearch } from '../../collision/distance/nearest-search.js';
import type { ShapeCursor } from '../../collision/distance/shape-cursor.js';
import { Separation } from '../../collision/separation.js';
import type { Mover, Obstacle } from './mover.js';

/** More than a body can rest against in any room; it ends the search among curved things. */
const MOST_SURFACES = 8;

/** A plane that has the mover in front of it and some of an obstacle behind it. */
export interface Surface {
  readonly obstacle: Obstacle;
  /** From the mover to the obstacle. */
  readonly normal: Vec3;
  /** How far along the normal the mover reaches, and where the obstacle begins. */
  readonly front: number;
  readonly back: number;
}

/** The surface, if any, that lies between the boxes or the parts that two cursors hold. */
export function surfaceBetween(
  surfaces: readonly Surface[],
  a: ShapeCursor,
  b: ShapeCursor,
  tolerance: number,
  of: 'boxes' | 'parts',
): Surface | undefined {
  for (const surface of surfaces) {
    if (of === 'boxes') b.spanBox(surface.normal);
    else b.span(surface.normal);
    if (b.low < surface.back - tolerance) continue;
    if (of === 'boxes') a.spanBox(surface.normal);
    else a.span(surface.normal);
    if (a.high <= surface.front + tolerance) return surface;
  }
}

/** Finds the nearest pair of parts that no known surface lies between. */
class SurfaceSearch extends NearestSearch {
  known: readonly Surface[] = [];
  tolerance = 0;

  override bound(): number {
    const bound = super.bound();
    if (bound >= this.limit) return bound;
    return surfaceBetween(this.known, this.a, this.b, this.tolerance, 'boxes') ? Infinity : bound;
  }

  protected override visit(): void {
    if (!surfaceBetween(this.known, this.a, this.b, this.tolerance, 'parts')) super.visit();
  }
}

const search = new SurfaceSearch();

/** The surfaces within `reach`, nearest first. A floor is one, however many triangles or bodies make it. */
export function* surfacesNear(mover: Mover, reach: number): Generator<Surface> {
  const surfaces: Surface[] = [];
  let obstacles = mover.obstaclesIn(mover.bounds(reach));
  while (surfaces.length < MOST_SURFACES) {
    const found = obstacles.flatMap((obstacle) => nearestSurface(mover, obstacle, reach, surfaces) ?? []);
    if (found.length === 0) return;
    found.sort((a, b) => a.back - a.front - (b.back - b.front));
    surfaces.push(found[0]);
    yield found[0];
    obstacles = found.map(({ obstacle }) => obstacle);
  }
}

function nearestSurface(mover: Mover, obstacle: Obstacle, reach: number, known: Surface[]): Surface | null {
  const found = nearestBeside(mover, obstacle, known, reach);
  if (!found) return null;
  const { normal, pointA, pointB } = found;
  return { obstacle, normal: new Vec3().copy(normal), front: normal.dot(pointA), back: normal.dot(pointB) };
}

/** As `NearestSearch.run`, but for what lies behind known surfaces. */
export function nearestBeside(
  { transform, touch }: Mover,
  obstacle: Obstacle,
  known: readonly Surface[],
  reach: number,
  enough?: number,
): Separation | null {
  search.known = known;
  search.tolerance = touch;
  const isFound = search.run(obstacle.met, transform, obstacle.shape, obstacle.transform, reach, enough);
  search.known = [];
  return isFound ? new Separation().copy(search.found) : null;
}
