import { Matrix4, Vector3, type Object3D, type Quaternion } from 'three';

const local = new Vector3();
const factors = new Vector3();
const world = new Matrix4();

/** The last digits of an axis's length vary as it rotates. Dropping them keeps a rotation from causing a refit. */
function roundLength(length: number): number {
  return length === 1 ? 1 : Number(length.toPrecision(10));
}

function lengthsOf(matrix: Matrix4, out: Vector3): Vector3 {
  const { x, y, z } = out.setFromMatrixScale(matrix);
  return out.set(roundLength(x), roundLength(y), roundLength(z));
}

/** What places an object in its parent. */
export interface LocalTransform {
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  readonly scale: Vector3;
  /** The point of its own that it turns and grows about. Older versions of three have none. */
  readonly pivot?: Vector3 | null;
}

/** From an object's `position` to its origin, at a given turn. Only a pivot parts the two. */
export function pivotShift(
  { pivot, scale }: Pick<LocalTransform, 'pivot' | 'scale'>,
  quaternion: Quaternion,
  out: Vector3,
): Vector3 {
  if (!pivot) return out.set(0, 0, 0);
  return out.copy(pivot).multiply(scale).applyQuaternion(quaternion).negate().add(pivot);
}

/** The matrix that `updateMatrix` would give, to the bit. */
export function composeMatrix({ position, quaternion, scale, pivot }: LocalTransform, out: Matrix4): Matrix4 {
  const { elements } = out.compose(position, quaternion, scale);
  for (let i = 0; pivot && i < 3; i++) {
    elements[12 + i] +=
      pivot.getComponent(i) - elements[i] * pivot.x - elements[4 + i] * pivot.y - elements[8 + i] * pivot.z;
  }
  return out;
}

/** An object's matrix in its parent's frame, without waiting for a render. */
export function currentMatrix(object: Object3D): Matrix4 {
  if (object.matrixAutoUpdate) object.updateMatrix();
  return object.matrix;
}

/** An object's own scale, also where its matrix is set by hand. */
export function localScaleOf(object: Object3D, out: Vector3): Vector3 {
  if (object.matrixAutoUpdate) return out.copy(object.scale);
  lengthsOf(object.matrix, out);
  if (object.matrix.determinant() < 0) out.x = -out.x;
  return out;
}

/**
 * The scale that fitting applies along an object's own axes. It has the signs of the object's own scale,
 * with that of x reversed if its ancestors mirror it.
 */
export function worldScaleOf(object: Object3D, out: Vector3): Vector3 {
  let factor = 1;
  let isEven = true;
  let isMirrored = false;
  for (let node = object.parent; node; node = node.parent) {
    const { x, y, z } = localScaleOf(node, local);
    factor *= Math.abs(x);
    isEven &&= Math.abs(x) === Math.abs(y) && Math.abs(x) === Math.abs(z);
    isMirrored = isMirrored !== x * y * z < 0;
  }
  const { x, y, z } = localScaleOf(object, local);
  if (isEven) out.set(x, y, z).multiplyScalar(factor);
  else {
    world.identity();
    for (let node: Object3D | null = object; node; node = node.parent) world.premultiply(currentMatrix(node));
    lengthsOf(world, out).multiply(local.set(Math.sign(x), Math.sign(y), Math.sign(z)));
  }
  if (isMirrored) out.x = -out.x;
  return out;
}

/**
 * Reads the position and rotation of a matrix whose axes are mirrored where `scale` is negative. It overwrites
 * `matrix`, which saves a copy for each body drawn.
 */
export function readMatrixPose(
  matrix: Matrix4,
  scale: Vector3,
  position: Vector3,
  quaternion: Quaternion,
): void {
  position.setFromMatrixPosition(matrix);
  const { x, y, z } = factors.setFromMatrixScale(matrix);
  factors.set((scale.x < 0 ? -1 : 1) / x, (scale.y < 0 ? -1 : 1) / y, (scale.z < 0 ? -1 : 1) / z);
  quaternion.setFromRotationMatrix(matrix.scale(factors)).normalize();
}
