import { readBoolean, readOffset, readOptions, readVector, refuse } from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { Freedom } from '../../solver/joint-layout.js';
import { JOINT_KINDS } from './joint-kinds.js';
import { type ConstraintSettings, type Frame, structureOf } from './joint-rows.js';
import type { JointOptions } from './joint-types.js';
import { KIND_OPTIONS, readKindOptions, readUpTo } from './kind-options.js';

/** Where `a` and `b` stood when a joint was made. Without a `b`, its pose is the world's. */
export type JointPoses = readonly [Frame, Frame];

/** A joint's options, checked and worked out. */
export interface JointSettings extends ConstraintSettings {
  readonly options: JointOptions;
  readonly poses: JointPoses;
}

export const JOINT_OPTIONS: readonly (keyof JointOptions)[] = [
  'type',
  'a',
  'b',
  'anchor',
  'anchorB',
  'axis',
  'collide',
  'breakForce',
  'breakTorque',
  'enabled',
  ...KIND_OPTIONS,
];

/** The shortest turn from x to an axis. */
function turnXTo({ x, y, z }: Vec3): Quat {
  return x < 1e-12 - 1 ? new Quat().set(0, 1, 0, 0) : new Quat().set(0, -z, y, 1 + x).normalize();
}

export function readJointSettings(options: JointOptions, poses: JointPoses): JointSettings {
  readOptions('joint options', options, JOINT_OPTIONS);
  const [poseA, poseB] = poses;
  const { type, b, anchor = [0, 0, 0], anchorB, axis = [0, 1, 0], collide = false, enabled = true } = options;
  const kind = JOINT_KINDS[type];
  const localA = readOffset('anchor', anchor, new Vec3());
  const direction = readVector('axis', axis, new Vec3());
  if (!(direction.normalize().length() > 0.5)) refuse('axis', 'longer than 0', axis);

  const intoB = new Quat().copy(poseB.quaternion).invert();
  const inB = (point: Vec3): Vec3 =>
    intoB.rotate(poseA.quaternion.rotate(new Vec3().copy(point)).add(poseA.position).sub(poseB.position));
  const localB = b && kind.value === Freedom.Distance ? new Vec3() : inB(localA);
  if (anchorB !== undefined) readOffset('anchorB', anchorB, localB);
  const onA = { position: new Vec3().copy(localA), quaternion: turnXTo(direction) };
  const onB = { position: new Vec3().copy(localB), quaternion: new Quat().product(intoB, poseA.quaternion) };
  onB.quaternion.product(onB.quaternion, onA.quaternion);
  const gap = inB(localA).sub(localB);
  if (kind.value === Freedom.AlongX) {
    // Travel counts from the pose at creation, wherever on the rail the anchors are.
    const rail = onB.quaternion.rotate(new Vec3().set(1, 0, 0));
    onB.position.addScaled(rail, gap.dot(rail));
  }

  const rows = kind.rows(readKindOptions(options, gap.length()));
  const breakForce = readUpTo('breakForce', options.breakForce);
  const breakTorque = readUpTo('breakTorque', options.breakTorque);
  const { limits, twist, motor } = options;
  return {
    // Copies, since the caller may change what it passed.
    options: {
      ...options,
      anchor: localA,
      anchorB: anchorB && localB,
      axis: readVector('axis', axis, new Vec3()),
      limits: limits && [...limits],
      twist: twist && [...twist],
      motor: motor && { ...motor },
    },
    poses,
    frames: b ? [onA, onB] : [onB, onA],
    structure: structureOf(rows, {
      countsTurns: kind.value === Freedom.Twist,
      canBreak: Math.min(breakForce, breakTorque) < Infinity,
    }),
    breakForce,
    breakTorque,
    collide: readBoolean('collide', collide),
    enabled: readBoolean('enabled', enabled),
  };
}
