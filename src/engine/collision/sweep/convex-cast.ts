import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { setAxis } from '../../shapes/mass.js';
import type { ConvexShape, Shape } from '../../shapes/shape.js';
import { convexDistance } from '../convex/convex-distance.js';
import { ConvexPair, SupportPoint } from '../convex/convex-pair.js';
import { Separation } from '../separation.js';
import { ALONG, PlaneCast } from './plane-cast.js';

const pair = new ConvexPair();
const shifted = new Transform();
const axis = new Vec3();
const extreme = new SupportPoint();

/** `LinearCast` for two convex shapes, which needs no search among parts. */
export class ConvexCast extends PlaneCast {
  readonly parts: PlaneCast = this;
  readonly hit = new Separation();
  travel = 0;
  private a!: ConvexShape;
  private b!: ConvexShape;
  private transformA!: Transform;
  private transformB!: Transform;

  run(a: Shape, transformA: Transform, b: Shape, transformB: Transform, reach: number): boolean {
    this.a = a as ConvexShape;
    this.b = b as ConvexShape;
    this.transformA = transformA;
    this.transformB = transformB;
    this.normal.set(0, 0, 0);
    if (!this.isStopped(reach)) return false;
    this.travel = this.readHit(this.hit);
    return true;
  }

  protected measure(shift: Vec3, out: Separation): void {
    shifted.copy(this.transformA).position.add(shift);
    convexDistance(this.a, shifted, this.b, this.transformB, out);
  }

  protected areSheets(): boolean {
    return this.a.innerRadius === 0 && this.b.innerRadius === 0;
  }

  /** A move over a floor is proved clear by a plane across one of the shapes' own axes, which `advance` may miss. */
  protected tryKnownPlanes(reach: number): boolean {
    const { transformA, transformB } = this;
    pair.set(this.a, transformA, this.b, transformB);
    for (let i = 0; i < 12; i++) {
      (i < 6 ? transformA : transformB).rotate(axis, setAxis(axis, i % 3, i % 2 ? 1 : -1));
      const closing = axis.dot(this.direction);
      transformA.rotateInverse(axis, axis);
      const apart = -pair.support(axis, extreme).point.dot(axis) - pair.convexRadius;
      if (closing >= ALONG || this.clearFor(apart, closing) < reach) continue;
      this.clear = reach;
      return false;
    }
    return true;
  }
}
