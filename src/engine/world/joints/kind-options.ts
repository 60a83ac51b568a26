/** Checks the options that only some types of joint take. */
import {
  capRate,
  checkReach,
  MAX_REACH,
  readFinite,
  readNonNegative,
  readOptions,
  readPositive,
  refuse,
} from '../../math/input.js';
import { JOINT_KINDS, type KindOptions } from './joint-kinds.js';
import type { Drive } from './joint-rows.js';
import type { JointMotor, JointOptions } from './joint-types.js';

export const KIND_OPTIONS = [...new Set(Object.values(JOINT_KINDS).flatMap(({ options }) => options))];

/** In hertz: of a spring by default, and of a servo's approach to its target. */
const FREQUENCY = 2;
/** A spring that takes a day to swing is as good as none, and a softer one could overflow the solver. */
const LEAST_FREQUENCY = 1e-5;
const IDLE = { velocity: 0, target: 0, frequency: 0, dampingRatio: 0, maxForce: Infinity };

export function readUpTo(name: string, value: unknown = Infinity): number {
  return value === Infinity ? value : readNonNegative(name, value);
}

export function readFrequency(name: string, value: unknown): number {
  return Math.max(LEAST_FREQUENCY, capRate(readPositive(name, value)));
}

function readRange(name: string, range: unknown): [number, number] {
  if (range === undefined) return [-Infinity, Infinity];
  const isPair = Array.isArray(range) && range.length === 2 && range.every((end) => typeof end === 'number');
  if (!(isPair && range[0] <= range[1] && range[0] < Infinity && range[1] > -Infinity))
    refuse(name, '[min, max], with min no more than max', range);
  const [min, max] = range;
  checkReach(name, Math.max(min, -max, 0), range);
  // An end that nothing can reach is no end.
  return [min < -MAX_REACH ? -Infinity : min, max > MAX_REACH ? Infinity : max];
}

/** A ball joint counts no whole turns, so its ranges cannot go past half of one. */
function readTwist(twist: unknown): [number, number] {
  const range = readRange('twist', twist);
  const isWithin = twist === undefined || (range[0] >= -Math.PI && range[1] <= Math.PI);
  return isWithin ? range : refuse('twist', 'in radians, from −π to π', twist);
}

function readSwing(swing: unknown): number {
  const angle = readUpTo('swing', swing);
  return angle <= Math.PI || angle === Infinity ? angle : refuse('swing', 'in radians, from 0 to π', swing);
}

function readMotor(motor: JointMotor, [min, max]: readonly number[]): Drive {
  readOptions('motor options', motor, ['velocity', 'target', 'maxForce', 'frequency', 'dampingRatio']);
  const { velocity, target, frequency, dampingRatio = 1, maxForce } = motor;
  if ((velocity === undefined) === (target === undefined))
    refuse('motor', 'given a velocity or else a target', motor);
  return {
    kind: target === undefined ? 'motor' : frequency === undefined ? 'servo' : 'spring',
    velocity: capRate(readFinite('motor.velocity', velocity ?? 0)),
    target: Math.min(max, Math.max(min, capRate(readFinite('motor.target', target ?? 0)))),
    frequency: target === undefined ? 0 : readFrequency('motor.frequency', frequency ?? FREQUENCY),
    dampingRatio: readNonNegative('motor.dampingRatio', dampingRatio),
    maxForce: readUpTo('motor.maxForce', maxForce),
  };
}

/** `distance` is between the anchors as the joint was made. */
export function readKindOptions(options: JointOptions, distance: number): KindOptions {
  const { type, motor, friction = 0, frequency = FREQUENCY, dampingRatio = 0.2 } = options;
  for (const name of KIND_OPTIONS) {
    if (options[name] !== undefined && !JOINT_KINDS[type].options.includes(name))
      refuse(name, `left out of a ${type} joint`, options[name]);
  }
  const limits = readRange('limits', options.limits);
  const length = options.length === undefined ? distance : readNonNegative('length', options.length);
  if (type === 'rod' && length === 0) refuse("A rod's length", 'above 0 (or use a ball joint)', length);
  readNonNegative('friction', friction);
  checkReach('length', length);
  readNonNegative('dampingRatio', dampingRatio);
  return {
    limits,
    motor: motor === undefined ? undefined : readMotor(motor, limits),
    friction: friction > 0 ? { kind: 'friction', ...IDLE, maxForce: friction } : undefined,
    swing: readSwing(options.swing),
    twist: readTwist(options.twist),
    length,
    spring: {
      kind: 'spring',
      ...IDLE,
      target: length,
      frequency: readFrequency('frequency', frequency),
      dampingRatio,
    },
  };
}
