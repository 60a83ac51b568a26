import { scaleOf } from '../../collision/distance/nearest-search.js';
import { PairSearch } from '../../collision/distance/pair-search.js';
import { Vec3 } from '../../math/vec3.js';
import { facingOf, farthestPoint, type Placed, ROUNDING, spanOf } from './extent.js';
import { OutlinePair } from './outline-pair.js';

/** Distances that differ by less than this share of the shapes' size are the same, so flush faces are not all measured. */
const TIE = 1e-10;

/** A straight line from `start`, on one shape, to another. */
export interface GapLine {
  readonly start: Vec3;
  /** A unit vector. */
  readonly direction: Vec3;
  readonly distance: number;
}

/** Finds the pair of convex pieces whose outlines are nearest. The plan's x axis follows the best line so far. */
class OutlineSearch extends PairSearch {
  private readonly pair = new OutlinePair(this.a, this.b);
  private readonly up = new Vec3();
  private found!: GapLine;
  private tie = 0;

  run(a: Placed, b: Placed, up: Vec3): GapLine {
    const [from, to] = [a, b].map(({ shape, transform }) => transform.apply(new Vec3(), shape.mass.center));
    const across = new Vec3().cross(up, to.sub(from));
    const isStacked = across.lengthSquared() <= ROUNDING * to.lengthSquared();
    this.up.copy(up);
    this.aim(isStacked ? across.perpendicular(up) : across.cross(across, up).normalize());
    this.tie = TIE * scaleOf(a.shape, b.shape);
    this.limit = Infinity;
    this.search(a.shape, a.transform, b.shape, b.transform);
    return this.found;
  }

  override bound(): number {
    const [x, y] = [this.gapOn(this.pair.xAxis, 'spanBox'), this.gapOn(this.pair.yAxis, 'spanBox')];
    return x > 0 && y > 0 ? Math.sqrt(x * x + y * y) : Math.max(x, y);
  }

  protected visit(): void {
    const { xAxis, yAxis } = this.pair;
    if (this.gapOn(xAxis, 'span') >= this.limit) return;
    const { x, y, onA } = this.pair.nearest();
    const distance = Math.sqrt(x * x + y * y);
    if (distance >= this.limit) return;
    const isApart = distance > this.tie;
    if (isApart) this.aim(new Vec3().addScaled(xAxis, x).addScaled(yAxis, y).normalize());
    this.found = { start: onA, direction: new Vec3().copy(xAxis), distance: isApart ? distance : 0 };
    this.limit = isApart ? distance - this.tie : -Infinity;
  }

  private aim(direction: Vec3): void {
    this.pair.xAxis.copy(direction);
    this.pair.yAxis.cross(this.up, direction);
  }

  private gapOn(axis: Vec3, measure: 'span' | 'spanBox'): number {
    const { a, b } = this;
    a[measure](axis);
    b[measure](axis);
    return Math.max(b.low - a.high, a.low - b.high);
  }
}

const search = /* @__PURE__ */ new OutlineSearch();

/** Whether a half space is a line on the plan. Any other covers all of it. */
export function isUpright(halfSpace: Placed, up: Vec3): boolean {
  return Math.abs(facingOf(halfSpace.transform).dot(up)) < Math.sqrt(ROUNDING);
}

function distanceToHalfSpace(solid: Placed, wall: Placed, up: Vec3): GapLine {
  const { shape, transform } = solid;
  const isWall = isUpright(wall, up);
  const direction = isWall ? facingOf(wall.transform).negate() : new Vec3().perpendicular(up);
  const start =
    shape.kind === 'halfSpace' || !isWall ? transform.position : farthestPoint(shape, transform, direction);
  const gap = isWall ? spanOf(wall, direction)[0] - spanOf(solid, direction)[1] : 0;
  return { start: new Vec3().copy(start), direction, distance: Math.max(gap, 0) };
}

/** The shortest line between two shapes' outlines, seen along the unit vector `up`. It has no length where they meet. */
export function outlineDistance(a: Placed, b: Placed, up: Vec3): GapLine {
  if (b.shape.kind === 'halfSpace') return distanceToHalfSpace(a, b, up);
  if (a.shape.kind !== 'halfSpace') return search.run(a, b, up);
  const { start, direction, distance } = distanceToHalfSpace(b, a, up);
  return { start: start.addScaled(direction, distance), direction: new Vec3().sub(direction), distance };
}
