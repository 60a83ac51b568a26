/**
 * One scalar constraint between the chassis and another body, solved by sequential impulses in doubles. With e its
 * direction and r the arms from each centre of mass to its point, J = [e, rA × e, −e, −rB × e].
 */
import { Vec3 } from '../../math/vec3.js';
import { divideByMass } from '../../world/bodies/inertia.js';
import type { Simulation } from '../../world/simulation.js';
import { armTo } from './point-motion.js';

/** A body's velocities at the end of the step, as far as the wheels can foresee them. */
export class Forecast {
  id = 0;
  readonly linear = new Vec3();
  readonly angular = new Vec3();
}

/** One body's half of a row. */
class RowEnd {
  body = new Forecast();
  /** r × e, and what a unit impulse adds to the body's velocities. */
  private readonly lever = new Vec3();
  private readonly linear = new Vec3();
  private readonly angular = new Vec3();
  /** J M⁻¹Jᵀ. */
  response = 0;

  prepare(sim: Simulation, body: Forecast, point: Vec3, direction: Vec3): void {
    const { lever, linear, angular } = this;
    this.body = body;
    lever.cross(armTo(sim, body.id, point, lever), direction);
    divideByMass(sim, body.id, linear.copy(direction), angular.copy(lever));
    this.response = linear.dot(direction) + angular.dot(lever);
  }

  speedAlong(direction: Vec3): number {
    return this.body.linear.dot(direction) + this.body.angular.dot(this.lever);
  }

  push(impulse: number): void {
    this.body.linear.addScaled(this.linear, impulse);
    this.body.angular.addScaled(this.angular, impulse);
  }
}

export class Row {
  readonly direction = new Vec3();
  readonly chassis = new RowEnd();
  readonly other = new RowEnd();
  /** On the chassis, over the whole step. */
  impulse = 0;
  /** J M⁻¹Jᵀ. */
  response = 0;
  /** What is added to J v. A conveyor's speed, and that of a body that does not give way, are part of it. */
  bias = 0;

  /** Call it with `direction` set. */
  prepare(sim: Simulation, chassis: Forecast, other: Forecast, point: Vec3): void {
    this.chassis.prepare(sim, chassis, point, this.direction);
    this.other.prepare(sim, other, point, this.direction);
    this.response = this.chassis.response + this.other.response;
    this.impulse = this.bias = 0;
    if (this.other.response === 0) this.bias = -this.other.speedAlong(this.direction);
  }

  /** J v and the bias. */
  speed(): number {
    const { chassis, other, direction } = this;
    return (
      chassis.speedAlong(direction) + this.bias - (other.response === 0 ? 0 : other.speedAlong(direction))
    );
  }

  /** The same as it would be without its own impulse. */
  freeSpeed(): number {
    return this.speed() - this.response * this.impulse;
  }

  /** Returns how much that changed its speed. */
  setImpulse(impulse: number): number {
    const change = impulse - this.impulse;
    this.impulse = impulse;
    this.chassis.push(change);
    if (this.other.response !== 0) this.other.push(-change);
    return Math.abs(change) * this.response;
  }

  /**
   * Starts from the last step's impulse on the ground. Something holds the ground up, which the wheels cannot see. So it is
   * taken to bear that impulse without moving, and to give way only to a change in it.
   */
  warmStart(impulse: number): void {
    this.chassis.push((this.impulse = impulse));
  }

  /** Solves J v + bias + extra + compliance × λ = 0 for λ ≥ 0. */
  solvePushing(extra: number, compliance: number): number {
    const softness = this.response + compliance;
    return this.setImpulse(softness > 0 ? Math.max(0, -(this.freeSpeed() + extra) / softness) : 0);
  }
}
