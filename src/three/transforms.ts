import { Matrix4, Vector3, type Object3D } from 'three';

const local = new Vector3();
const world = new Matrix4();

/** Rounds away the last digits, in which a length depends on how its axis is turned. */
function roundLength(length: number): number {
  return length === 1 ? 1 : Number(length.toPrecision(10));
}

function lengthsOf(matrix: Matrix4, out: Vector3): Vector3 {
  const { x, y, z } = out.setFromMatrixScale(matrix);
  return out.set(roundLength(x), roundLength(y), roundLength(z));
}

/** An object's matrix in its parent's frame, without waiting for a render. */
export function currentMatrix(object: Object3D): Matrix4 {
  if (object.matrixAutoUpdate) object.updateMatrix();
  return object.matrix;
}

/** An object's own scale, also where its matrix is set by hand. The result is only good until the next call. */
export function localScaleOf(object: Object3D): Vector3 {
  if (object.matrixAutoUpdate) return object.scale;
  lengthsOf(object.matrix, local);
  if (object.matrix.determinant() < 0) local.x = -local.x;
  return local;
}

/**
 * The scale that fitting applies along an object's own axes. It has the signs of the object's own scale,
 * with that of x reversed under a mirror.
 */
export function worldScaleOf(object: Object3D, out: Vector3): Vector3 {
  let factor = 1;
  let isEven = true;
  let isMirrored = false;
  for (let node = object.parent; node; node = node.parent) {
    const { x, y, z } = localScaleOf(node);
    factor *= Math.abs(x);
    isEven &&= Math.abs(x) === Math.abs(y) && Math.abs(x) === Math.abs(z);
    isMirrored = isMirrored !== x * y * z < 0;
  }
  const { x, y, z } = localScaleOf(object);
  if (isEven) out.set(x, y, z).multiplyScalar(factor);
  else {
    world.identity();
    for (let node: Object3D | null = object; node; node = node.parent) world.premultiply(currentMatrix(node));
    lengthsOf(world, out).multiply(local.set(Math.sign(x), Math.sign(y), Math.sign(z)));
  }
  if (isMirrored) out.x = -out.x;
  return out;
}
