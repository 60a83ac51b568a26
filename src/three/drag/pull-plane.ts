import { type Camera, type OrthographicCamera, Plane, type Ray, Vector3 } from 'three';
import { readPlane } from '../../engine/movement/placement/freedom.js';
import type { GrabPlane } from './grab-types.js';

/** The sine of the angle below which a plane is seen edge on, so that a pixel would be a long way in depth. */
const EDGE_ON = 0.1;
/** Towards the horizon, a point goes at most this many times as far from the camera as where it was pressed. */
const REACH = 4;

/** How far along a ray's line a plane is: negative behind its origin, and not finite if they are parallel. */
function distanceAlong({ origin, direction }: Ray, plane: Plane): number {
  return -plane.distanceToPoint(origin) / plane.normal.dot(direction);
}

/** Turns a pointer's rays into points of a plane. Every ray gives one, also a ray that never meets the plane. */
export class PullPlane {
  private readonly plane: Plane;
  /** What rays are cast at: the plane, or if that is seen edge on, one that faces the camera. */
  private readonly screen: Plane;
  /** Infinite for an orthographic camera, which has no horizon. */
  private readonly reach: number;

  /** `ray` is the one that met `point`. */
  constructor(plane: GrabPlane, point: Vector3, ray: Ray, camera: Camera) {
    const forward = camera.getWorldDirection(new Vector3());
    const facing = new Plane().setFromNormalAndCoplanarPoint(forward, point);
    this.plane =
      plane === 'camera'
        ? facing
        : new Plane().setFromNormalAndCoplanarPoint(new Vector3().copy(readPlane('plane', plane)), point);
    this.screen = Math.abs(this.plane.normal.dot(ray.direction)) < EDGE_ON ? facing : this.plane;
    const isOrthographic = (camera as OrthographicCamera).isOrthographicCamera;
    this.reach = isOrthographic ? Infinity : REACH * ray.origin.distanceTo(point);
  }

  /** Moves `point` to where `ray` aims. */
  aim(ray: Ray, point: Vector3): void {
    let distance = distanceAlong(ray, this.screen);
    if (this.reach < Infinity && !(distance > 0 && distance < this.reach)) distance = this.reach;
    // An app may have turned an orthographic camera edge on since the press.
    if (Number.isFinite(distance)) this.plane.projectPoint(ray.at(distance, new Vector3()), point);
  }
}
