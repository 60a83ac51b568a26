import { Matrix4, Quaternion, Vector3 } from 'three';
import type { ParentTransform } from '../driver/parent-transform.js';
import { composeMatrix, pivotShift, readMatrixPose } from '../transforms.js';
import { applyPosePart, forgetPosePart, type PoseProps, type PoseTarget } from './pose-props.js';

/** A pose is stored as thirteen numbers. These are where its parts start. */
const POSITION = 0;
const QUATERNION = 3;
const SCALE = 7;
const PIVOT = 10;

const NO_PIVOT = new Vector3();

const current: number[] = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0];
const shift = new Vector3();
const matrix = new Matrix4();
const bodyLocal = { position: new Vector3(), quaternion: new Quaternion() };

function store({ position, quaternion, scale, pivot }: PoseTarget, out: number[]): number[] {
  position.toArray(out, POSITION);
  quaternion.toArray(out, QUATERNION);
  scale.toArray(out, SCALE);
  (pivot ?? NO_PIVOT).toArray(out, PIVOT);
  return out;
}

/**
 * A body's drawn pose, relative to its parent. It remembers what it last wrote, and so can tell an outside change,
 * by props or other code, from the body's own motion.
 */
export class LocalPose {
  /** The pose as last drawn or accepted. NaN marks a part that props have set since. */
  private readonly known: number[];
  /** The pose as props and other code left it, where a replay starts. */
  private readonly start: number[];
  private readonly applied: Record<string, unknown> = {};

  constructor(public target: PoseTarget) {
    this.known = store(target, []);
    this.start = this.known.slice();
  }

  /** Hands the pose on to another object, which keeps its own scale unless props give one. */
  passTo(target: PoseTarget): this {
    target.position.copy(this.target.position);
    target.quaternion.copy(this.target.quaternion);
    forgetPosePart('scale', this.applied);
    this.target = target;
    return this;
  }

  /** Sets the parts whose props have a new value. */
  apply(props: PoseProps): void {
    const { target, applied, known } = this;
    if (applyPosePart(target, 'position', props, applied)) known.fill(NaN, POSITION, QUATERNION);
    if (applyPosePart(target, 'rotation', props, applied)) known.fill(NaN, QUATERNION, SCALE);
    applyPosePart(target, 'scale', props, applied);
  }

  /** Whether anything but `draw` has changed it. Unrolled for speed: it runs for every body on every frame. */
  hasOutsideChange(): boolean {
    const { known } = this;
    const { position, quaternion, scale } = this.target;
    const pivot = this.target.pivot ?? NO_PIVOT;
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
      scale.z !== known[9] ||
      pivot.x !== known[10] ||
      pivot.y !== known[11] ||
      pivot.z !== known[12]
    );
  }

  /**
   * Gives the body's true pose to the parts that no outside change touched. The drawn pose is interpolated and
   * lags behind, so code that sets only `position.x` on every frame would otherwise keep undoing the body's fall.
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

  /** Whether an outside change has turned it. */
  isTurned(): boolean {
    const { x, y, z, w } = this.target.quaternion;
    const { known } = this;
    return x !== known[3] || y !== known[4] || z !== known[5] || w !== known[6];
  }

  /** Makes an outside change part of the starting pose. Returns whether it came from props. */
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
      composeMatrix(target, matrix).premultiply(parent.matrix);
      readMatrixPose(matrix, worldScale, position, quaternion);
    }
  }

  /** Sets it from a pose in world space. */
  draw(parent: ParentTransform, position: Vector3, quaternion: Quaternion, worldScale: Vector3): void {
    this.toLocal(parent, position, quaternion, worldScale, this.target);
    store(this.target, this.known);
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
      if (this.target.pivot) bodyLocal.position.sub(pivotShift(this.target, bodyLocal.quaternion, shift));
      out.position.copy(bodyLocal.position);
      out.quaternion.copy(bodyLocal.quaternion);
    }
  }

  /** The fast path: with no parent transform, mirroring or pivot, the local pose is the world pose. */
  private isSameAsWorld(parent: ParentTransform): boolean {
    const { x, y, z } = this.target.scale;
    return parent.isIdentity && x > 0 && y > 0 && z > 0 && !this.target.pivot;
  }
}
