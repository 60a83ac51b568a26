import { Transform } from '../../math/transform.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import { shapeDistance } from '../distance/shape-distance.js';
import { Separation } from '../separation.js';
import { PlaneCast } from './plane-cast.js';

const shifted = /* @__PURE__ */ new Transform();

/** `LinearCast` for two convex shapes, which needs no search among parts. */
export class ConvexCast extends PlaneCast {
  readonly parts: PlaneCast = this;
  readonly hit = new Separation();
  travel = 0;
  private a!: Shape;
  private b!: Shape;
  private transformA!: Transform;
  private transformB!: Transform;

  run(a: Shape, transformA: Transform, b: Shape, transformB: Transform, reach: number): boolean {
    this.a = a;
    this.b = b;
    this.transformA = transformA;
    this.transformB = transformB;
    this.normal.set(0, 0, 0);
    if (!this.isStopped(reach)) return false;
    this.travel = this.readHit(this.hit);
    return true;
  }

  protected measure(shift: Vec3, out: Separation): void {
    shifted.copy(this.transformA).position.add(shift);
    shapeDistance(this.a, shifted, this.b, this.transformB, out);
  }

  protected areSheets(): boolean {
    return this.a.innerRadius === 0 && this.b.innerRadius === 0;
  }

  protected tryKnownPlanes(): boolean {
    return true;
  }
}
