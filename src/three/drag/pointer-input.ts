import { Plane, type Ray, Vector3 } from 'three';
import type { DragCanvas, PointerMove, ScenePress } from './drag-canvas.js';
import type { DragController } from './drag-controller.js';
import { normalOf } from './drag-plane.js';
import { PointerCapture } from './pointer-capture.js';

/** Turns a mouse, pen or finger into a controller's gestures. */
export class PointerInput {
  readonly capture: PointerCapture;

  constructor(
    private readonly controller: DragController,
    private readonly canvas: DragCanvas,
  ) {
    this.capture = new PointerCapture(canvas, (lifted) => controller.finish(lifted));
  }

  /** Starts to drag, or to turn, from a press. Says whether it did. */
  grab(down: ScenePress, turning: boolean): boolean {
    const body = this.controller.binding?.body;
    if (!body || !this.capture.canTake(down) || this.controller.gesture) return false;

    const normal = normalOf(this.controller.rules.plane);
    const plane = new Plane().setFromNormalAndCoplanarPoint(normal, down.point);
    const pivot = plane.projectPoint(body.getPosition(new Vector3()), new Vector3());
    const arm = down.point.clone().sub(pivot);
    const follow = ({ ray, isStill: unmoved }: PointerMove): void => {
      const point = this.pointOn(plane, ray);
      if (!point || (unmoved && !this.controller.gesture)) return;
      this.controller.act((gesture) => {
        if (!turning) return gesture.dragBy(unmoved ? undefined : point.sub(down.point));
        point.sub(pivot);
        gesture.turnBy(Math.atan2(arm.clone().cross(point).dot(normal), arm.dot(point)));
      });
    };
    this.capture.take(down, follow);
    return true;
  }

  /** Where the pointer's ray meets the plane, unless that is over the horizon. */
  private pointOn(plane: Plane, ray: Ray): Vector3 | null {
    const { camera } = this.canvas;
    const distance = ray.distanceToPlane(plane) ?? Infinity;
    return distance < camera.far - camera.near ? ray.at(distance, new Vector3()) : null;
  }
}
