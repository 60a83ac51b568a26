import { PairSearch } from '../../collision/distance/pair-search.js';
import { NO_SHIFT } from '../../collision/distance/part-distance.js';
import { ShapeCursor } from '../../collision/distance/shape-cursor.js';
import { Separation } from '../../collision/separation.js';
import { ALONG, PartCast } from '../../collision/sweep/part-cast.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import type { Mover, Obstacle } from './mover.js';

/** As a share of the touching distance: a sheet's middle stays this far in front of another, so that its side is known. */
const SKIN = 1e-3;
/** In touching distances: a cast starts this far back, since sheets that touch have no telling normal. */
const RUN_UP = 10;

const from = new Vec3();
const to = new Vec3();
const normal = new Vec3();
const aside = new Vec3();
const turnedBack = new Vec3();

/** Finds a piece of the mover that was heading into a piece of the obstacle, and is now behind it. */
class HopSearch extends PairSearch {
  private readonly runner = new ShapeCursor();
  private readonly start = new Transform();
  private readonly cast = new PartCast(this.runner, this.b);
  private found: Separation | null = null;
  private now!: Transform;
  private before!: Transform;

  run({ transform, touch }: Mover, before: Transform, obstacle: Obstacle, reach: number): Separation | null {
    this.before = before;
    this.now = transform;
    this.cast.touch = touch;
    this.cast.tolerance = obstacle.tolerance;
    this.limit = reach;
    this.found = null;
    this.search(obstacle.met, before, obstacle.shape, obstacle.transform);
    return this.found;
  }

  protected visit(): void {
    const { a, b, cast, before, now } = this;
    this.carry(to.copy(a.transform.apply(from, a.convex()!.mass.center)));
    if (cast.direction.difference(to, from).normalize().isZero() || !this.headsIntoB(NO_SHIFT)) return;
    const { touch, tolerance } = cast;
    normal.copy(cast.normal);
    b.span(normal);
    const skin = SKIN * touch;
    const middle = (b.low + b.high) / 2;
    const gapBefore = middle - normal.dot(from);
    // Of two sheets in one plane, the mover belongs on the front of a triangle.
    const wasInFront =
      Math.abs(gapBefore) < skin / 2 ? b.isTriangle && b.normal.dot(normal) < 0 : gapBefore > 0;
    if (!wasInFront || middle - normal.dot(to) >= skin) return;

    // The piece reaches along the normal now as it did before along the normal turned back.
    before.rotate(turnedBack, now.rotateInverse(turnedBack, normal));
    const shift = normal.dot(now.position) - turnedBack.dot(before.position);
    a.span(turnedBack);
    // One that is only partly through overlaps, or else hangs over an edge.
    if (a.low + shift < b.high - tolerance) return;
    const distance = b.low - a.high - shift - 2 * skin;
    if ((this.found && this.found.distance <= distance) || this.onlyBrushes()) return;
    const found = (this.found = new Separation());
    found.distance = distance;
    found.normal.copy(normal);
    found.pointB.copy(this.carry(a.farthest(turnedBack, 1, found.pointA))).addScaled(normal, distance);
  }

  /** Whether A's piece would miss B's if it lay a hair to one side, as a door does its frame. */
  private onlyBrushes(): boolean {
    const { direction, tolerance } = this.cast;
    aside.perpendicular(direction).scale(2 * tolerance);
    for (let side = 0; side < 4; side++) if (!this.headsIntoB(aside.cross(aside, direction))) return true;
    return false;
  }

  /** Whether A's piece, shifted, runs into B's if it goes the way that its middle has gone. */
  private headsIntoB(shift: Vec3): boolean {
    const { a, runner, start, cast } = this;
    const runUp = RUN_UP * cast.touch;
    start.copy(a.transform).position.add(shift).addScaled(cast.direction, -runUp);
    runner.open(a.shape, start);
    runner.loadTriangle(a.item);
    cast.normal.set(0, 0, 0);
    return cast.isStopped(this.limit + runUp) && cast.normal.dot(cast.direction) > ALONG;
  }

  /** Takes a point of the mover from where it was to where it is. */
  private carry(point: Vec3): Vec3 {
    return this.now.apply(point, this.before.applyInverse(point, point));
  }
}

const search = /* @__PURE__ */ new HopSearch();

/** The thickness of a shape's thinnest part, at whatever slant: that of a slab whose mass is spread as widely. */
function leastThickness(shape: Shape): number {
  if (shape.kind === 'compound') {
    return shape.leaves.reduce((least, leaf) => Math.min(least, leastThickness(leaf.shape)), Infinity);
  }
  if (shape.kind !== 'mesh') return 2 * shape.innerRadius;
  const { x, y, z } = shape.mass.moments;
  return Math.sqrt(6 * Math.max(x + y + z - 2 * Math.max(x, y, z), 0));
}

/** Whether the two are so thin that a step of this length could take the mover through without an overlap. */
export function mayHop({ met, shape }: Obstacle, arc: number): boolean {
  return (
    shape.kind !== 'halfSpace' &&
    met.kind !== 'halfSpace' &&
    2 * shape.innerRadius < arc &&
    leastThickness(met) < arc
  );
}

/**
 * Whether the mover has passed through an obstacle since an earlier pose, from which no point has moved farther than
 * `reach`. If so, the result is the way back.
 */
export function findHop(
  mover: Mover,
  before: Transform,
  obstacle: Obstacle,
  reach: number,
): Separation | null {
  return search.run(mover, before, obstacle, reach);
}
