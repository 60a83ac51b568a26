import {
  readBoolean,
  readFinite,
  readNonNegative,
  readOptions,
  readPositive,
  readVector,
  refuse,
} from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { Freedom } from '../../solver/layout.js';
import type { JointMotor, JointOptions } from './joint-types.js';
import { JOINT_KINDS } from './joint-kinds.js';

/** A place and a rotation: of a body in the world, or of a joint's frame on a body. */
export interface Frame {
  readonly position: Vec3;
  readonly quaternion: Quat;
}

/** A motor or a spring. */
export interface Drive {
  readonly velocity: number;
  readonly target: number;
  /** 0 for a motor that holds a velocity. */
  readonly frequency: number;
  readonly dampingRatio: number;
  readonly maxForce: number;
}

/** A joint's options, checked and worked out. Each change makes a new one, which snapshots share. */
export interface JointSettings {
  readonly options: JointOptions;
  /** The frame on the body that is measured from, and on the one that is measured. Their x is the axis. */
  readonly frames: readonly [Frame, Frame];
  /** A bit for each `Freedom` that is held. */
  readonly locked: number;
  /** The one that limits and the drive act on. */
  readonly free: Freedom;
  readonly min: number;
  readonly max: number;
  readonly drive: Drive | undefined;
  readonly collide: boolean;
}

const COMMON = ['type', 'a', 'b', 'anchor', 'anchorB', 'collide'];
const GUIDED = ['axis', 'limits', 'motor'];
const SPRUNG = ['frequency', 'dampingRatio'] as const;

function readLimits(limits: unknown): readonly number[] {
  if (limits === undefined) return [-Infinity, Infinity];
  const isPair =
    Array.isArray(limits) && limits.length === 2 && limits.every((end) => typeof end === 'number');
  if (isPair && limits[0] <= limits[1] && limits[0] < Infinity && limits[1] > -Infinity) return [...limits];
  return refuse('limits', '[min, max], with min no more than max', limits);
}

function readMotor(motor: JointMotor | undefined, min: number, max: number): Drive | undefined {
  if (motor === undefined) return undefined;
  readOptions('motor options', motor, ['velocity', 'target', 'maxForce', ...SPRUNG]);
  const { velocity, target, frequency = 2, dampingRatio = 1, maxForce = Infinity } = motor;
  if ((velocity === undefined) === (target === undefined))
    refuse('motor', 'given a velocity or else a target', motor);
  return {
    velocity: readFinite('motor.velocity', velocity ?? 0),
    target: Math.min(max, Math.max(min, readFinite('motor.target', target ?? 0))),
    frequency: target === undefined ? 0 : readPositive('motor.frequency', frequency),
    dampingRatio: readNonNegative('motor.dampingRatio', dampingRatio),
    maxForce: maxForce === Infinity ? maxForce : readNonNegative('motor.maxForce', maxForce),
  };
}

function readSpring({ frequency = 2, dampingRatio = 0.2 }: JointOptions, target: number): Drive {
  readPositive('frequency', frequency);
  readNonNegative('dampingRatio', dampingRatio);
  return { velocity: 0, target, frequency, dampingRatio, maxForce: Infinity };
}

/** The shortest turn from x to an axis. */
function turnXTo({ x, y, z }: Vec3): Quat {
  return x < 1e-12 - 1 ? new Quat().set(0, 1, 0, 0) : new Quat().set(0, -z, y, 1 + x).normalize();
}

/** `poseA` and `poseB` are where the bodies stood when the joint was made. Without a `b`, its pose is the world's. */
export function readJointSettings(options: JointOptions, poseA: Frame, poseB: Frame): JointSettings {
  const {
    type,
    b,
    anchor = [0, 0, 0],
    anchorB,
    axis = [0, 1, 0],
    limits,
    motor,
    length,
    collide = false,
  } = options;
  const { locked, free, options: ownOptions, limitsFor } = JOINT_KINDS[type];
  readOptions('joint options', options, [...COMMON, ...GUIDED, 'length', ...SPRUNG]);
  for (const name of ['limits', 'motor', 'length', ...SPRUNG] as const) {
    const value = options[name];
    if (value !== undefined && !ownOptions.includes(name)) refuse(name, `left out of a ${type} joint`, value);
  }
  const localA = readVector('anchor', anchor, new Vec3());
  const direction = readVector('axis', axis, new Vec3());
  if (!(direction.normalize().length() > 0.5)) refuse('axis', 'longer than 0', axis);

  const intoB = new Quat().copy(poseB.quaternion).invert();
  const inB = (point: Vec3): Vec3 =>
    intoB.rotate(poseA.quaternion.rotate(new Vec3().copy(point)).add(poseA.position).sub(poseB.position));
  const localB = b && free === Freedom.Distance ? new Vec3() : inB(localA);
  if (anchorB !== undefined) readVector('anchorB', anchorB, localB);
  const onA = { position: new Vec3().copy(localA), quaternion: turnXTo(direction) };
  const onB = { position: new Vec3().copy(localB), quaternion: new Quat().product(intoB, poseA.quaternion) };
  onB.quaternion.product(onB.quaternion, onA.quaternion);
  const gap = inB(localA).sub(localB);
  if (free === Freedom.AlongX) {
    // Travel counts from the pose at creation, wherever on the rail the anchors are.
    const rail = onB.quaternion.rotate(new Vec3().set(1, 0, 0));
    onB.position.addScaled(rail, gap.dot(rail));
  }

  const span = length === undefined ? gap.length() : readNonNegative('length', length);
  const [min, max] = limitsFor?.(span) ?? readLimits(limits);
  return {
    // Copies, since the caller may change what it passed.
    options: {
      ...options,
      anchor: localA,
      anchorB: anchorB && localB,
      axis: direction,
      limits: limits && [min, max],
      motor: motor && { ...motor },
    },
    frames: b ? [onA, onB] : [onB, onA],
    locked: locked.reduce((bits, freedom) => bits | (1 << freedom), 0),
    free: free ?? Freedom.AlongX,
    min,
    max,
    drive: ownOptions.includes('frequency') ? readSpring(options, span) : readMotor(motor, min, max),
    collide: readBoolean('collide', collide),
  };
}
