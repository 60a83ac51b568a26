import { Euler, type EulerOrder, Matrix4, Quaternion, Vector3 } from 'three';
import type { RotationInput, VectorInput } from '../../engine/index.js';
import { readFinite, readQuaternion, readVector } from '../../engine/math/input.js';
import { Quat } from '../../engine/math/quat.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { changesIn } from '../same-value.js';
import { readMatrixPose, type ParentTransform } from '../driver/parent-transform.js';

/** Where a body stands relative to its parent. A new value teleports it, or carries it if kinematic. */
export interface PoseProps {
  /** In the parent's units. Default: the parent's origin. */
  position?: VectorInput | number;
  /** Euler angles in radians, with an optional order. Default: unturned. */
  rotation?: VectorInput | readonly [x: number, y: number, z: number, order?: EulerOrder] | number;
  /** In place of `rotation`. */
  quaternion?: RotationInput;
  /** Scales the drawing and the fitted collider. Default: 1. */
  scale?: VectorInput | number;
}

/** An Object3D, or an instance's stand-in for one. */
export interface Placed {
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  readonly scale: Vector3;
  readonly rotation?: Euler;
}

const vector = new Vec3();
const turn = new Quat();
const euler = new Euler();
const matrix = new Matrix4();

function readTriple(name: string, value: unknown): Vec3 {
  return readVector(name, typeof value === 'number' ? [value, value, value] : value, vector);
}

function setRotation(target: Placed, { rotation = 0, quaternion }: PoseProps): void {
  if (quaternion !== undefined) {
    const { x, y, z, w } = readQuaternion('quaternion', quaternion, turn);
    target.quaternion.set(x, y, z, w);
    return;
  }
  const isTuple = Array.isArray(rotation);
  const order = isTuple ? rotation[3] : (rotation as Partial<Euler>).order;
  const { x, y, z } = readTriple('rotation', isTuple ? rotation.slice(0, 3) : rotation);
  if (target.rotation) target.rotation.set(x, y, z, order);
  else target.quaternion.setFromEuler(euler.set(x, y, z, order ?? 'XYZ'));
}

/** Where each part of the pose starts among the ten numbers. */
const POSITION = 0;
const QUATERNION = 3;
const SCALE = 7;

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

const current: number[] = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];
const bodyLocal = { position: new Vector3(), quaternion: new Quaternion() };

function store({ position, quaternion, scale }: Placed, out: number[]): number[] {
  position.toArray(out, POSITION);
  quaternion.toArray(out, QUATERNION);
  scale.toArray(out, SCALE);
  return out;
}

/** A drawn pose in its parent's frame, which tells the body's own motion from what props and other code do. */
export class LocalPose {
  /** The pose as last drawn or taken up. NaN marks a part that props have set since. */
  private readonly known: number[];
  /** The pose as props and other code left it, where a replay starts. */
  private readonly start: number[];
  private readonly applied: Record<string, unknown> = {};

  constructor(public target: Placed) {
    this.known = store(target, []);
    this.start = this.known.slice();
  }

  /** Hands the pose on to another object, which keeps its own scale unless props give one. */
  passTo(target: Placed): this {
    target.position.copy(this.target.position);
    target.quaternion.copy(this.target.quaternion);
    for (const key of PART_PROPS.scale) this.applied[key] = undefined;
    this.target = target;
    return this;
  }

  /** Sets the parts whose props have a new value. */
  apply(props: PoseProps): void {
    if (this.applyPart('position', props)) this.known.fill(NaN, POSITION, QUATERNION);
    if (this.applyPart('rotation', props)) this.known.fill(NaN, QUATERNION, SCALE);
    this.applyPart('scale', props);
  }

  /** Whether anything but `draw` has changed it. Runs for every body on every frame. */
  hasOutsideChange(): boolean {
    const { known } = this;
    const { position, quaternion, scale } = this.target;
    return (
      position.x !== known[0] ||
      position.y !== known[1] ||
      position.z !== known[2] ||
      quaternion.x !== known[3] ||
      quaternion.y !== known[4] ||
      quaternion.z !== known[5] ||
      quaternion.w !== known[6] ||
      scale.x !== known[7] ||
      scale.y !== known[8] ||
      scale.z !== known[9]
    );
  }

  /**
   * Gives the parts that nothing disturbed the body's true pose in `parent`. The drawn pose trails it, and a body
   * that was put back there on every frame would never get anywhere.
   */
  mergeBodyPose(
    parent: ParentTransform,
    position: Vector3,
    quaternion: Quaternion,
    worldScale: Vector3,
  ): void {
    const { target, known } = this;
    store(target, current);
    this.toLocal(parent, position, quaternion, worldScale, bodyLocal);
    for (let i = POSITION; i < QUATERNION; i++) {
      if (current[i] === known[i])
        target.position.setComponent(i, (known[i] = bodyLocal.position.getComponent(i)));
    }
    if (!this.isTurned()) target.quaternion.copy(bodyLocal.quaternion).toArray(known, QUATERNION);
  }

  /** Takes what disturbed it as the new starting pose. Says whether props did. */
  acceptChange(): boolean {
    const { known, start } = this;
    const isByProps = Number.isNaN(known[POSITION] + known[QUATERNION]);
    store(this.target, current);
    if (this.isTurned()) known.fill(NaN, QUATERNION, SCALE);
    for (let i = 0; i < known.length; i++) if (current[i] !== known[i]) start[i] = known[i] = current[i];
    return isByProps;
  }

  /** Goes back to the starting pose. */
  resetPose(): void {
    const { target, start } = this;
    target.position.fromArray(start, POSITION);
    target.quaternion.fromArray(start, QUATERNION);
    store(target, this.known);
  }

  /** Reads it in world space. `worldScale` says which of its axes are mirrored there. */
  read(parent: ParentTransform, position: Vector3, quaternion: Quaternion, worldScale: Vector3): void {
    const { target } = this;
    if (this.isSameAsWorld(parent)) {
      position.copy(target.position);
      quaternion.copy(target.quaternion);
    } else {
      matrix.compose(target.position, target.quaternion, target.scale).premultiply(parent.matrix);
      readMatrixPose(matrix, worldScale, position, quaternion);
    }
  }

  /** Sets it from a pose in world space. */
  draw(parent: ParentTransform, position: Vector3, quaternion: Quaternion, worldScale: Vector3): void {
    this.toLocal(parent, position, quaternion, worldScale, this.target);
    store(this.target, this.known);
  }

  private applyPart(part: keyof typeof PART_PROPS, props: PoseProps): boolean {
    const { target, applied } = this;
    const keys = PART_PROPS[part];
    const changes = changesIn(props, applied, keys);
    if (!changes) return false;
    if (part === 'rotation') setRotation(target, props);
    else target[part].copy(readTriple(part, props[part] ?? +(part === 'scale')));
    for (let i = 0; i < 3; i++) {
      const value = props[keys[i]];
      if (value !== undefined && target[part]) target[part][AXES[i]] = readFinite(keys[i], value);
    }
    Object.assign(applied, changes);
    return true;
  }

  private toLocal(
    parent: ParentTransform,
    position: Vector3,
    quaternion: Quaternion,
    worldScale: Vector3,
    out: typeof bodyLocal,
  ): void {
    if (this.isSameAsWorld(parent)) {
      out.position.copy(position);
      out.quaternion.copy(quaternion);
    } else {
      matrix.compose(position, quaternion, worldScale).premultiply(parent.inverse);
      readMatrixPose(matrix, this.target.scale, bodyLocal.position, bodyLocal.quaternion);
      out.position.copy(bodyLocal.position);
      out.quaternion.copy(bodyLocal.quaternion);
    }
  }

  private isSameAsWorld(parent: ParentTransform): boolean {
    const { x, y, z } = this.target.scale;
    return parent.isWorld && x > 0 && y > 0 && z > 0;
  }

  private isTurned(): boolean {
    const { x, y, z, w } = this.target.quaternion;
    const { known } = this;
    return x !== known[3] || y !== known[4] || z !== known[5] || w !== known[6];
  }
}
