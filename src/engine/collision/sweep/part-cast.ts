import { Vec3 } from '../../math/vec3.js';
import { supportDistance, TRIANGLE_AXES, triangleAxis } from '../distance/part-distance.js';
import type { ShapeCursor } from '../distance/shape-cursor.js';
import type { Separation } from '../separation.js';
import { PlaneCast, SKIN } from './plane-cast.js';

/** Cosines past this mean that two directions are the same. */
const SAME = 0.999;

const axis = new Vec3();
const corner = new Vec3();
const centre = new Vec3();

/** Casts the part that one side of a search holds at the other's. Either may be a triangle or a half space. */
export class PartCast extends PlaneCast {
  constructor(
    private readonly a: ShapeCursor,
    private readonly b: ShapeCursor,
  ) {
    super();
  }

  protected measure(shift: Vec3, out: Separation): void {
    supportDistance(this.a, this.b, shift, out);
  }

  protected areSheets(): boolean {
    const { a, b } = this;
    if (a.isTriangle && b.isTriangle) return !a.closed && !b.closed;
    return a.shape.innerRadius === 0 && b.shape.innerRadius === 0;
  }

  protected tryKnownPlanes(reach: number, gap: number): boolean {
    const { a, b, touch } = this;
    // Neighbouring parts are mostly kept apart by the same plane.
    this.tryAxis(axis.copy(this.normal));
    if (this.clear >= reach) return false;
    if (a.isTriangle && b.isTriangle) {
      for (let i = 0; i < TRIANGLE_AXES + 6 && this.clear < reach; i++) {
        if (i < TRIANGLE_AXES) this.tryAxis(triangleAxis(a, b, i, axis));
        else this.tryAxis(axis.cross(this.direction, (i % 2 ? a : b).edge(i % 3, axis)));
      }
      if (gap <= touch && this.clear >= 0) return false;
    } else if (a.isTriangle || b.isTriangle) {
      this.tryAxis(axis.copy(a.isTriangle ? a.normal : b.normal));
    }
    return this.clear < reach;
  }

  private tryAxis(line: Vec3): void {
    const { a, b } = this;
    if (line.lengthSquared() === 0) return;
    a.span(line.normalize());
    b.span(line);
    const ahead = b.low - a.high;
    const behind = a.low - b.high;
    const wider = Math.max(ahead, behind);
    if (wider < this.kept - this.slack) return;
    if (behind > ahead) line.negate();
    if (!this.isBackwards(line, wider)) this.tryPlane(line, wider);
    else if (!this.isBackwards(line.negate(), wider)) this.tryPlane(line, Math.min(ahead, behind));
  }

  /** Faces that lie on each other look parted both ways. This tells the way that leads through the solid. */
  private isBackwards(normal: Vec3, apart: number): boolean {
    const { a, b, touch } = this;
    if (apart > touch || !a.isTriangle || !b.isTriangle) return false;
    const isBehindA = normal.dot(a.normal) < -SAME;
    const isBehindB = normal.dot(b.normal) > SAME;
    if (a.closed || b.closed) return (a.closed && isBehindA) || (b.closed && isBehindB);
    if (Math.abs(normal.dot(a.normal)) < SAME || Math.abs(normal.dot(b.normal)) < SAME) return false;

    // Open faces may be wound either way, so A's bulk has a say too. A flat A belongs on the front of B.
    const bulk = a.transform.apply(centre, a.shape.mass.center).sub(corner.load(a.corners, 0)).dot(normal);
    const isTie = apart < (SKIN * touch) / 2;
    if (isBehindA === isBehindB) return isBehindA && (isTie || bulk > touch);
    return bulk > touch || (isTie && isBehindB && bulk > -touch);
  }
}
