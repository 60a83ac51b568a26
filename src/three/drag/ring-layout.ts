import { type Object3D, Quaternion, Vector3 } from 'three';
import { pixelSizeAt, type View } from '../measure/screen.js';
import type { DragGesture } from './pipeline/drag-gesture.js';

/** In CSS pixels: the radius of the smallest ring that a finger can take hold of. */
const LEAST_RADIUS = 40;
/** In CSS pixels: the room between the body and its ring. */
const MARGIN = 8;

/** Lays a ring of radius 1 round the body, at its foot or against its wall, turned as the body is. */
export function layOutRing(ring: Object3D, { party, plane, rules }: DragGesture, view: View): void {
  const normal = plane.normal.clone();
  const { position: centre, rotation } = party.save();
  if (!rules.on && normal.dot(party.up) < 0.5 && view.camera.getWorldDirection(new Vector3()).dot(normal) > 0)
    normal.negate();
  const { min, max } = party.bounds;
  let radius = 0;
  let foot = Infinity;
  for (let i = 0; i < 8; i++) {
    const corner = new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
    foot = Math.min(foot, corner.applyQuaternion(rotation).dot(normal));
    radius = Math.max(radius, corner.projectOnPlane(normal).length());
  }
  const pixel = pixelSizeAt(centre, view);
  radius = Math.max(radius + MARGIN * pixel, LEAST_RADIUS * pixel);
  const facing = new Vector3(0, 0, 1);
  const tilt = new Quaternion().setFromUnitVectors(facing.applyQuaternion(rotation), normal);
  centre.addScaledVector(normal, foot + pixel);
  ring.matrixWorld.compose(centre, tilt.multiply(rotation), new Vector3().setScalar(radius));
  for (const child of ring.children) child.updateMatrixWorld(true);
}
