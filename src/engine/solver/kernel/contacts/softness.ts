/**
 * An overlap is pushed out by a damped spring, stepped implicitly: a soft constraint, in the form that Erin Catto
 * gives it in Box2D's `b2MakeSoft`. The spring is set by its angular frequency ω and damping ratio ζ, so it suits
 * any mass. With a = ω h:
 *
 *   impulse scale = 1 / (1 + a (2ζ + a))
 *   mass scale    = 1 − impulse scale
 *   bias rate     = mass scale × ω / (2ζ + a) = impulse scale × a² / h
 *
 * Box2D keeps the mass scale out of its bias rate. Here it is multiplied in once, for speed. `solve.ts` uses all
 * three. At rest, a point of effective mass m that carries an impulse λ each substep sinks by λ h / (m a²).
 */
import { Header } from '../../layout';
import { headerFloat } from '../records';

// In cycles a substep, so a = 2π × frequency. Stiffer springs sink less, but leave a tall stack ringing.
/** Between two dynamic bodies. */
export const DYNAMIC_FREQUENCY = 0.18;
/** Against a fixed or kinematic body. It can be stiffer, because only one side gives way. */
export const ANCHORED_FREQUENCY = 0.25;
/** Far above 1, so that bodies ease out of an overlap and do not spring out. */
const DAMPING_RATIO: f64 = 7;

export function impulseScale(frequency: f64): f32 {
  const angle = 2 * Math.PI * frequency;
  return <f32>(1 / (1 + angle * (2 * DAMPING_RATIO + angle)));
}

export function biasRate(frequency: f64): f32 {
  const angle = 2 * Math.PI * frequency;
  return (<f32>(angle * angle) * impulseScale(frequency)) / headerFloat(Header.Substep);
}
