import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { Corners, type Corner } from '../../shapes/corners.js';
import { MAX_POINTS, type Collision } from '../collision.js';

/** A later point must score this much more than an earlier one, so that ties do not flicker. */
const WIN_BY = 1.05;
/** Points within this share of the slop of the deepest are as deep as it. */
const AS_DEEP = 0.1;
/** The same on a hull's curved base. There a deep point that is left out sinks in, and later kicks the body. */
const AS_DEEP_ACROSS_FACES = 0.03;

/** A disc's points must stay more spread out: bunched on the low side, they let a coin see-saw. */
const AS_DEEP_ON_A_DISC = 0.5;
/** A pair that moves by more than this share of the slop in a step may be falling flat, and needs its far side most. */
const SETTLING = 0.5;
/** A point that bore a load scores this many times more. Moving a loaded spring elsewhere would kick the body. */
const LOADED_BONUS = 1000;

const local = new Vec3();
const loaded = Array.from({ length: MAX_POINTS }, () => new Vec3());

/** Turns a frame so that its z axis is a unit vector, by the basis of Duff and others. */
export function alignFrame(frame: Transform, { x, y, z }: Vec3): Transform {
  const sign = z < 0 ? -1 : 1;
  const factor = -1 / (sign + z);
  frame.xx = 1 + sign * x * x * factor;
  frame.yx = sign * x * y * factor;
  frame.zx = -sign * x;
  frame.xy = x * y * factor;
  frame.yy = sign + y * y * factor;
  frame.zy = -y;
  frame.xz = x;
  frame.yz = y;
  frame.zz = z;
  return frame;
}

/** Any number of contact points that share a normal, on their way to being a manifold. */
export class Patch extends Corners {
  /** The contact's frame in world space. */
  readonly frame = new Transform();
  /** Whether the points come from more than one face of a hull. */
  spansFaces = false;
  /** Whether they lie round a disc. */
  isDisc = false;

  /** Adds the points to a collision as one manifold, if there are any. */
  write(collision: Collision): void {
    collision.mayRock ||= this.spansFaces && this.count > MAX_POINTS;
    if (this.count > MAX_POINTS) this.reduce(collision);
    const { frame, items, count } = this;
    if (count === 0) return;
    const manifold = collision.addManifold();
    manifold.normal.set(frame.xz, frame.yz, frame.zz);
    manifold.pointCount = count;
    for (let i = 0; i < count; i++) {
      const corner = items[i];
      const point = manifold.points[i];
      frame.apply(point.position, point.position.set(corner.x, corner.y, corner.z));
      point.separation = corner.separation;
      point.id = corner.id;
    }
  }

  /**
   * Manifold reduction. Keeps up to four points: the deep one farthest from the middle, the one farthest from that,
   * and the two that add the most area. A point's score falls with its height above the deepest, which favours the
   * point that a tipping body would land on first. Otherwise the raised outer edge of a bevel would win over the
   * corners of the face that bears the load. While a pair settles, points that already bear one are kept before all others.
   */
  reduce(collision: Collision): void {
    const { items, count } = this;
    const { slop } = collision;
    const isSettling = collision.motion.lengthSquared() < SETTLING * SETTLING * slop * slop;
    for (let i = 0; i < count; i++) items[i].wasLoaded = false;
    if (isSettling) this.markLoaded(collision);
    const level = (this.spansFaces ? AS_DEEP_ACROSS_FACES : AS_DEEP) * slop;
    const scale = this.spansFaces || !this.isDisc ? level : isSettling ? AS_DEEP_ON_A_DISC * slop : Infinity;
    const share = 1 / count;
    let deepest = Infinity;
    let middleX = 0;
    let middleY = 0;
    for (let i = 0; i < count; i++) {
      deepest = Math.min(deepest, items[i].separation);
      middleX += items[i].x * share;
      middleY += items[i].y * share;
    }
    let kept = 0;
    for (; kept < MAX_POINTS; kept++) {
      const { x, y } = items[0];
      let best = -1;
      // Points that would add less than this are doubles of those kept, or in line with them.
      let toBeat = kept === 0 ? -1 : level * level;
      for (let i = kept; i < count; i++) {
        const corner = items[i];
        const height = corner.separation - deepest;
        if (kept === 0 && height > level) continue;
        const dx = corner.x - (kept === 0 ? middleX : x);
        const dy = corner.y - (kept === 0 ? middleY : y);
        const nearness = height > scale / 2 ? scale / (height + scale / 2) : 1;
        const spread = kept < 2 ? (dx * dx + dy * dy) * nearness : addedArea(items, kept, corner);
        const score = spread * nearness * (corner.wasLoaded ? LOADED_BONUS : 1);
        if (score <= toBeat) continue;
        toBeat = score * WIN_BY;
        best = i;
      }
      if (best < 0) break;
      this.swap(kept, best);
      if (kept === 2 && area(items[0], items[1], items[2]) < 0) this.swap(0, 1);
    }
    this.count = kept;
  }

  /** Finds the point nearest to each one that bore a load, and of two in one place the deeper. */
  private markLoaded({ listLoaded, margin }: Collision): void {
    const { items, count } = this;
    for (let n = 0, end = listLoaded(loaded); n < end; n++) {
      let best = -1;
      let nearest = 2 * margin;
      for (let i = 0; i < count; i++) {
        const { x, y, z, separation } = items[i];
        const distance =
          this.frame
            .apply(local, local.set(x, y, z))
            .sub(loaded[n])
            .length() + separation;
        if (distance >= nearest) continue;
        nearest = distance;
        best = i;
      }
      if (best >= 0) items[best].wasLoaded = true;
    }
  }

  private swap(i: number, j: number): void {
    const { items } = this;
    const corner = items[i];
    items[i] = items[j];
    items[j] = corner;
  }
}

/** Twice the area, positive if anticlockwise. */
function area(a: Corner, b: Corner, c: Corner): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** What a corner adds to the segment or the anticlockwise triangle that `kept` begins with. */
function addedArea(kept: Corner[], count: number, corner: Corner): number {
  const first = area(kept[1], kept[0], corner);
  if (count === 2) return Math.abs(first);
  return Math.max(first, area(kept[2], kept[1], corner), area(kept[0], kept[2], corner));
}
