import { Quaternion, Vector3 } from 'three';
import type { RigidBody } from '../../engine/index.js';
import { type Body, worldOf } from '../../engine/world/bodies/body.js';
import { hasOwnSpin } from '../../engine/world/bodies/move-target.js';

/** A position and rotation in world space. */
export interface WorldPose {
  readonly position: Vector3;
  readonly quaternion: Quaternion;
}

/** Poses this close, relative to their size, differ only by rounding. */
const SAME_POSE = 1e-12;

const position = new Vector3();
const quaternion = new Quaternion();

/** Whether a body has this position, but for rounding. */
export function isOriginAt(body: RigidBody, at: Vector3): boolean {
  const tolerance = SAME_POSE * (worldOf(body).unitsPerMeter + at.length());
  return body.getPosition(position).distanceTo(at) <= tolerance;
}

/** Whether a body has this pose, but for rounding. */
export function isBodyAt(body: RigidBody, pose: WorldPose): boolean {
  if (!isOriginAt(body, pose.position)) return false;
  const { x, y, z } = body.getQuaternion(quaternion).invert().multiply(pose.quaternion);
  return x * x + y * y + z * z <= SAME_POSE * SAME_POSE;
}

/** Whether a kinematic body has an angular velocity from the app, which a new position alone leaves as it is. */
export function spinsByItself(body: RigidBody): boolean {
  return hasOwnSpin(worldOf(body), (body as Body).id);
}

/** Whether a kinematic body is a character's, and so is moved by the step and not by goals. */
export function walksByItself(body: RigidBody): boolean {
  return (body as Body).controller !== null;
}
