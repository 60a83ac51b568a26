/**
 * A tyre: two rows, along its way and across it, in one friction circle, with the wheel's spin and its brake.
 *
 * The tread sticks to the ground and stretches by x, against a damped spring. As the wheel rolls, fresh tread takes its
 * place (Pacejka's relaxation length σ). With w for the speed of the rim over the ground, and u for its speed of rolling:
 *
 *   x′ = w − |u| x / σ        F = −k (x + τ w)
 *
 * So a parked tyre is a spring, which cannot creep, and a rolling one has a slip angle in proportion to its force.
 *
 * An impulse λ that would leave the circle is instead the one on it that opposes the skid: w = −η λ for some η > 0. Newton's
 * method finds η. That is why a locked wheel does not steer, and a spinning one slides sideways.
 */
import { Vec3 } from '../../math/vec3.js';
import { COMBINE, coefficientOf } from '../../world/contacts/surfaces.js';
import type { Simulation } from '../../world/simulation.js';
import { beltAlong, carry, turnWith } from './point-motion.js';
import { type Forecast, Row } from './row.js';
import type { Suspension } from './suspension.js';
import type { Touch } from './touch.js';
import type { Controls } from './wheel-settings.js';
import type { Wheel } from './wheel.js';

/** In radii: how far a tyre stretches under a force of its share of the chassis's weight on Earth. */
const STRETCH = 0.03;
const EARTH_GRAVITY = 9.81;
/** In radians: its slip angle under that force. A steered tyre's is larger, which keeps a fast car from swerving. */
const SLIP_ANGLE = 0.04;
const STEERED_SLIP_ANGLE = 0.06;
/** τ, in seconds. */
const DAMPING_TIME = 0.05;
/** A wheel's moment of inertia over its radius squared, as a part of its share of the mass. */
const RIM_MASS = 0.02;
/** In radians a second: a motor spins a wheel no more than this faster than it travels, as an engine has a top speed. */
const MAX_WHEELSPIN = 30;
const NEWTON_STEPS = 6;

const belt = new Vec3();
const moved = new Vec3();
const way = new Vec3();
const axle = new Vec3();

function clamp(value: number, most: number): number {
  return Math.max(-most, Math.min(most, value));
}

export function frictionOn(sim: Simulation, { body, part }: Touch, own: number): number {
  const other = coefficientOf(sim, body!.id, part, 'friction');
  const rule = body!.settings.frictionRule;
  return rule ? COMBINE[rule](own, other) : Math.sqrt(own * other);
}

function stiffnessOf(sim: Simulation, { share, settings }: Wheel): number {
  return (share * EARTH_GRAVITY * sim.unitsPerMeter) / (STRETCH * settings.radius);
}

/** |u| / σ. */
function renewalOf({ motion, settings }: Wheel): number {
  const slipAngle = settings.steered ? STEERED_SLIP_ANGLE : SLIP_ANGLE;
  return (Math.abs(motion.rimSpeed) * slipAngle) / (STRETCH * settings.radius);
}

export class Tyre {
  readonly along = new Row();
  readonly across = new Row();
  /** The rim's speed if only the motor acted. */
  private freeRimSpeed = 0;
  /** The circle's radius. */
  grip = 0;
  slip = 0;
  /** The most impulse at the rim of the brake, and of that and rolling friction. */
  private brake = 0;
  private resistance = 0;
  private friction = 0;
  private rollingFriction = 0;
  private rimMass = 0;
  private complianceAlong = 0;
  private complianceAcross = 0;
  private readonly normal = new Vec3();

  /** Takes the controls for the wheel at `index`, on the ground or not. `rolling` is the speed at which it travels. */
  drive(
    sim: Simulation,
    { settings, motion, share }: Wheel,
    { torque, brake }: Controls,
    index: number,
    rolling: number,
  ): void {
    const perTorque = sim.settings.timeStep / settings.radius;
    const motor = typeof torque === 'number' ? (settings.driven ? torque : 0) : (torque[index] ?? 0);
    const rimMass = (this.rimMass = RIM_MASS * share);
    this.resistance = this.brake = (typeof brake === 'number' ? brake : (brake[index] ?? 0)) * perTorque;
    const room = MAX_WHEELSPIN * settings.radius - Math.sign(motor) * (motion.rimSpeed - rolling);
    const most = Math.max(0, room * rimMass + motion.grip + this.brake);
    this.freeRimSpeed = motion.rimSpeed + clamp(motor * perTorque, most) / rimMass;
  }

  prepare(sim: Simulation, wheel: Wheel, chassis: Forecast, ground: Forecast, up: Vec3): void {
    const { along, across } = this;
    const { motion, settings } = wheel;
    const { body, point, normal } = wheel.ground;
    const h = sim.settings.timeStep;
    const time = h + DAMPING_TIME;
    this.normal.copy(normal);
    across.direction.cross(along.direction.cross(normal, wheel.axle).normalize(), normal);
    beltAlong(sim, ground.id, normal, belt);
    for (let i = 0; i < 2; i++) {
      const row = i ? across : along;
      const beltSpeed = belt.dot(row.direction);
      // The wheel slides on its strut to follow the ground, so the chassis's motion up the strut is none of the tyre's.
      row.direction.addScaled(normal, -row.direction.dot(up) / normal.dot(up));
      row.prepare(sim, chassis, ground, point);
      row.bias += (i ? motion.stretchAcross : motion.stretchAlong) / time - beltSpeed;
      row.warmStart(i ? motion.across : motion.along);
    }
    // On ground that gives way, a stiffer tyre would overshoot in every step.
    const compliance = (1 + renewalOf(wheel) * time) / (stiffnessOf(sim, wheel) * h * time);
    this.complianceAlong = compliance + along.other.response;
    this.complianceAcross = compliance + across.other.response;
    this.friction = frictionOn(sim, wheel.ground, settings.friction);
    this.rollingFriction = Math.max(settings.rollingFriction, body!.settings.rollingFriction);
  }

  /** The rim's speed at the end of the step, if the ground gives the tyre this impulse along its way. */
  rimSpeedAfter(impulse: number): number {
    const unbraked = this.freeRimSpeed - impulse / this.rimMass;
    return unbraked - clamp(unbraked, this.resistance / this.rimMass);
  }

  solve({ spring, stop, upright }: Suspension): number {
    const { along, across, normal, rimMass, freeRimSpeed } = this;
    const strut = spring.impulse + stop.impulse;
    const lift = along.impulse * along.direction.dot(normal) + across.impulse * across.direction.dot(normal);
    // On a kerb's edge the lift can outweigh the strut, and grip that fed on itself would jam the wheel.
    const load = strut + clamp(lift, strut * Math.min(0.5, Math.sqrt(Math.max(0, 1 - upright * upright))));
    const grip = (this.grip = this.friction * load);
    const resistance = (this.resistance = this.brake + this.rollingFriction * load);
    const speedAlong = along.freeSpeed();
    const speedAcross = across.freeSpeed();
    let impulseAlong = 0;
    let impulseAcross = 0;
    let size = 0;
    let eta = 0;
    for (let step = 0; step < NEWTON_STEPS && load > 0; step++) {
      // First as if the brake held the wheel still.
      let softAlong = along.response + this.complianceAlong + eta;
      impulseAlong = -speedAlong / softAlong;
      const needed = impulseAlong - rimMass * freeRimSpeed;
      if (Math.abs(needed) > resistance) {
        softAlong += 1 / rimMass;
        impulseAlong = (freeRimSpeed + clamp(needed, resistance) / rimMass - speedAlong) / softAlong;
      }
      const softAcross = across.response + this.complianceAcross + eta;
      impulseAcross = -speedAcross / softAcross;
      const squareAlong = impulseAlong * impulseAlong;
      const squareAcross = impulseAcross * impulseAcross;
      size = Math.sqrt(squareAlong + squareAcross);
      if (grip === 0 || (eta === 0 ? size <= grip : Math.abs(size - grip) < 1e-3 * grip)) break;
      eta = Math.max(
        eta / 4,
        eta + ((size / grip - 1) * size * size) / (squareAlong / softAlong + squareAcross / softAcross),
      );
    }
    const share = size > grip ? grip / size : 1;
    // With no grip at all, η is endless and the whole speed is skid.
    this.slip =
      load > 0 && grip === 0
        ? moved.set(speedAlong - this.rimSpeedAfter(0), speedAcross, 0).length()
        : eta * grip;
    return along.setImpulse(share * impulseAlong) + across.setImpulse(share * impulseAcross);
  }
}

/** After the step, adds to the tyre's stretch how far its tread has really moved over the ground. */
export function stretchTyre(sim: Simulation, chassis: number, wheel: Wheel): void {
  const { motion } = wheel;
  const { body, point, normal } = wheel.ground;
  const h = sim.settings.timeStep;
  if (!body) {
    motion.stretchAlong = motion.stretchAcross = 0;
    return;
  }
  carry(sim, chassis, point, moved).sub(carry(sim, body.id, point, way));
  moved.addScaled(beltAlong(sim, body.id, normal, belt), -h);
  // A wheel that follows an arc has moved along the way that it had in the middle of the step.
  way.cross(normal, turnWith(sim, chassis, axle.copy(wheel.axle)).add(wheel.axle)).normalize();
  const kept = 1 / (1 + renewalOf(wheel) * h);
  const along = (motion.stretchAlong + moved.dot(way) - motion.rimSpeed * h) * kept;
  const across = (motion.stretchAcross + moved.dot(axle.cross(way, normal))) * kept;
  const size = Math.sqrt(along * along + across * across);
  const most = motion.grip / (h * stiffnessOf(sim, wheel));
  const share = size > most ? most / size : 1;
  motion.stretchAlong = along * share;
  motion.stretchAcross = across * share;
}
