/** A constraint as a stiff, damped spring, after Erin Catto's soft step. Frequencies are in hertz. */
import { Header } from '../layout';
import { headerFloat } from './records';

/** The speed, per unit of error, at which a spring closes it. */
export function biasRate(frequency: f64, dampingRatio: f64): f64 {
  const omega = 2 * Math.PI * frequency;
  return omega / (2 * dampingRatio + headerFloat(Header.Substep) * omega);
}

/** The share of its impulse that a spring lets go in each pass. Its mass is scaled by the rest. */
export function impulseScale(frequency: f64, dampingRatio: f64): f64 {
  const angle = 2 * Math.PI * frequency * headerFloat(Header.Substep);
  return 1 / (1 + angle * (2 * dampingRatio + angle));
}
