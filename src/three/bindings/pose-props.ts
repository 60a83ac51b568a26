import { Euler, type EulerOrder } from 'three';
import type { RotationInput, VectorInput } from '../../engine/index.js';
import { readFinite, readQuaternion, readVector } from '../../engine/math/input.js';
import { Quat } from '../../engine/math/quat.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { changesIn } from '../same-value.js';
import type { LocalTransform } from '../transforms.js';

/** Where a body stands relative to its parent. A new value teleports it, or carries it if kinematic. */
export interface PoseProps {
  /** Where it is, in the parent's units. A new value moves it there. Default: the parent's origin. */
  position?: VectorInput | number;
  /** Euler angles in radians, with an optional order. Default: unturned. */
  rotation?: VectorInput | readonly [x: number, y: number, z: number, order?: EulerOrder] | number;
  /** Its rotation as x, y, z and w, in place of `rotation`. */
  quaternion?: RotationInput;
  /** Scales the drawing and the fitted collider. Default: 1. */
  scale?: VectorInput | number;
}

/** An Object3D, or an instance's stand-in for one. */
export interface PoseTarget extends LocalTransform {
  readonly rotation?: Euler;
}

const AXES = ['x', 'y', 'z'] as const;

/** The props that set a part, starting with fiber's dashed ones such as `position-x`. */
function keysOf(...names: string[]): (keyof PoseProps)[] {
  return [...AXES.map((axis) => `${names[0]}-${axis}`), ...names] as (keyof PoseProps)[];
}

const PART_PROPS = {
  position: keysOf('position'),
  rotation: keysOf('rotation', 'quaternion'),
  scale: keysOf('scale'),
};

export const POSE_PROPS = Object.values(PART_PROPS).flat();

type PosePart = keyof typeof PART_PROPS;

const vector = new Vec3();
const turn = new Quat();
const euler = new Euler();

/** As in fiber, one number stands for all three. */
function readTriple(name: string, value: unknown, out: Vec3): Vec3 {
  return readVector(name, typeof value === 'number' ? [value, value, value] : value, out);
}

function setRotation(target: PoseTarget, { rotation = 0, quaternion }: PoseProps): void {
  if (quaternion !== undefined) {
    const { x, y, z, w } = readQuaternion('quaternion', quaternion, turn);
    target.quaternion.set(x, y, z, w);
    return;
  }
  const isTuple = Array.isArray(rotation);
  const order = isTuple ? rotation[3] : (rotation as Partial<Euler>).order;
  const { x, y, z } = readTriple('rotation', isTuple ? rotation.slice(0, 3) : rotation, vector);
  if (target.rotation) target.rotation.set(x, y, z, order);
  else target.quaternion.setFromEuler(euler.set(x, y, z, order ?? 'XYZ'));
}

/** Sets one part of a pose if its props differ from `applied`, and returns whether they did. Throws on bad input. */
export function applyPosePart(
  target: PoseTarget,
  part: PosePart,
  props: PoseProps,
  applied: Record<string, unknown>,
): boolean {
  const keys = PART_PROPS[part];
  const changes = changesIn(props, applied, keys);
  if (!changes) return false;
  if (part === 'rotation') setRotation(target, props);
  else target[part].copy(readTriple(part, props[part] ?? (part === 'scale' ? 1 : 0), vector));
  for (let i = 0; i < 3; i++) {
    const value = props[keys[i]];
    if (value !== undefined && target[part]) target[part][AXES[i]] = readFinite(keys[i], value);
  }
  Object.assign(applied, changes);
  return true;
}

/** Makes `applyPosePart` set a part again, if props give it. */
export function forgetPosePart(part: PosePart, applied: Record<string, unknown>): void {
  for (const key of PART_PROPS[part]) applied[key] = undefined;
}
