/** A body's pose is kept twice: as its shape's origin, which callers see, and as its centre of mass, which moves. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { BodyReal } from '../fields.js';
import type { Sweep } from '../../collision/sweep/sweep.js';

const turn = new Quat();
const offset = new Vec3();
const point = new Vec3();

/** From the origin to the centre of mass, under a rotation. */
export function centerOffset(reals: Float64Array, at: number, quaternion: Quat, out: Vec3): Vec3 {
  out.load(reals, at + BodyReal.LocalCenter);
  return out.isZero() ? out : quaternion.rotate(out);
}

export function storeOrigin(reals: Float64Array, at: number, position: Vec3, quaternion: Quat): void {
  position.store(reals, at + BodyReal.Position);
  quaternion.store(reals, at + BodyReal.Quaternion);
  centerOffset(reals, at, quaternion, offset)
    .add(position)
    .store(reals, at + BodyReal.Center);
}

export function storeCenter(reals: Float64Array, at: number, center: Vec3, quaternion: Quat): void {
  center.store(reals, at + BodyReal.Center);
  quaternion.store(reals, at + BodyReal.Quaternion);
  point.difference(center, centerOffset(reals, at, quaternion, offset)).store(reals, at + BodyReal.Position);
}

/** Makes the present pose the one that the next step is drawn and swept from. */
export function rememberPose(reals: Float64Array, at: number): void {
  for (let i = 0; i < 3; i++) reals[at + BodyReal.PreviousCenter + i] = reals[at + BodyReal.Center + i];
  for (let i = 0; i < 4; i++)
    reals[at + BodyReal.PreviousQuaternion + i] = reals[at + BodyReal.Quaternion + i];
  reals[at + BodyReal.StepArc] = 0;
}

/** How far the centre moved in the last step. */
export function travelOf(reals: Float64Array, at: number, out: Vec3): Vec3 {
  return out.load(reals, at + BodyReal.Center).sub(point.load(reals, at + BodyReal.PreviousCenter));
}

/** How far it will move in the next, at its present velocity. */
export function motionOf(reals: Float64Array, at: number, out: Vec3): Vec3 {
  return out.load(reals, at + BodyReal.CenterAhead).sub(point.load(reals, at + BodyReal.Center));
}

/** The pose `alpha` of the way through the last step. */
export function blendPose(
  reals: Float64Array,
  at: number,
  alpha: number,
  position: Vec3,
  quaternion: Quat,
): void {
  const { x, y, z, w } = quaternion.load(reals, at + BodyReal.Quaternion);
  turn.load(reals, at + BodyReal.PreviousQuaternion);
  const isTurning = x !== turn.x || y !== turn.y || z !== turn.z || w !== turn.w;
  if (isTurning && alpha < 1) {
    const rest = x * turn.x + y * turn.y + z * turn.z + w * turn.w < 0 ? alpha - 1 : 1 - alpha;
    position.load(reals, at + BodyReal.Center);
    quaternion.x = alpha * x + rest * turn.x;
    quaternion.y = alpha * y + rest * turn.y;
    quaternion.z = alpha * z + rest * turn.z;
    quaternion.w = alpha * w + rest * turn.w;
    position.sub(centerOffset(reals, at, quaternion.normalize(), offset));
  } else position.load(reals, at + BodyReal.Position);
  position.addScaled(travelOf(reals, at, offset), alpha - 1);
}

/** The way that a body has just come. */
export function readSweep(reals: Float64Array, id: number, out: Sweep): void {
  const at = id * BodyReal.Size;
  out.localPivot.load(reals, at + BodyReal.LocalCenter);
  out.pivot.load(reals, at + BodyReal.PreviousCenter);
  out.quaternion.load(reals, at + BodyReal.PreviousQuaternion);
  travelOf(reals, at, out.travel);
  turn.load(reals, at + BodyReal.Quaternion).turnFrom(out.quaternion, out.turn);
}
