import { Vector3 } from 'three';
import type { DragCanvas, PointerMove, SceneHit, ScenePress } from './drag-canvas.js';
import type { DragController } from './drag-controller.js';
import type { DragGesture } from './pipeline/drag-gesture.js';
import { turnBy } from './pipeline/turning.js';
import { isOnSurface, PointerCapture } from './pointer-capture.js';

/** Turns a mouse, pen or finger into a controller's gestures. */
export class PointerInput {
  readonly capture: PointerCapture;
  /** Whether a press on the page, for a body from outside, has not moved: then it is a click. */
  private isClick = false;

  constructor(
    private readonly controller: DragController,
    private readonly canvas: DragCanvas,
  ) {
    this.capture = new PointerCapture(
      canvas,
      (lifted) => this.end(lifted),
      (hit) => this.canPress(hit),
    );
  }

  /** Starts to drag from a press on the body. Says whether it did. */
  drag(down: ScenePress): boolean {
    if (!this.canPress(down) || !this.canTake(down)) return false;
    const grip = this.controller.gripAt(down.point);
    this.take(down, (gesture, { ray, isStill }) =>
      isStill ? gesture.dragHome() : gesture.dragAlong(ray, grip, this.reach),
    );
    return true;
  }

  /** Starts to turn from a press on the ring. */
  turn(down: ScenePress): void {
    if (!this.canTake(down)) return;
    const { plane, party } = this.controller.outlook!;
    const pivot = party.position.clone();
    const armTo = (point: Vector3): Vector3 => point.clone().sub(pivot).projectOnPlane(plane.normal);
    const arm = armTo(down.point);
    this.take(down, (gesture, { ray }) => {
      const point = plane.pointOn(ray, down.point);
      if (!point || point.distanceTo(ray.origin) > this.reach) return;
      turnBy(gesture, Math.atan2(arm.clone().cross(armTo(point)).dot(plane.normal), arm.dot(armTo(point))));
    });
  }

  /** Brings the body in from outside: under a pointer that is still down, or else to the nearest free place. Says whether it is still wanted. */
  bringIn(event?: PointerEvent): boolean {
    const { controller } = this;
    if (controller.gesture) return false;
    const isHeld =
      event !== undefined && this.capture.takeFromPage(event, (move) => this.followFromPage(move));
    controller.begin(true);
    this.isClick = true;
    return isHeld || this.end(!event || event.button <= 0);
  }

  /** Points beyond this are over the horizon. */
  private get reach(): number {
    return this.canvas.camera.far - this.canvas.camera.near;
  }

  private canPress(hit: SceneHit): boolean {
    return isOnSurface(hit) && this.controller.isPartOfBody(hit.object);
  }

  private canTake(down: ScenePress): boolean {
    return !!this.controller.outlook && this.capture.canTake(down) && !this.controller.gesture;
  }

  private take(down: ScenePress, follow: (gesture: DragGesture, move: PointerMove) => void): void {
    const { controller } = this;
    this.capture.take(down, (move) => {
      if (!move.isStill || controller.gesture) controller.act((gesture) => follow(gesture, move));
    });
  }

  /** It is held by the middle of the side that it stands or hangs on. */
  private followFromPage({ ray, isStill, isOverCanvas }: PointerMove): void {
    this.isClick &&= isStill;
    if (this.isClick || !this.controller.gesture) return;
    this.controller.act((gesture) => {
      const { on, normal, axis } = gesture.rules;
      const isStanding = on || (!axis && normal.dot(gesture.party.up) > 0.5);
      const grip = isStanding ? gesture.surfaces.foot : gesture.party.bounds.getCenter(new Vector3());
      if (isOverCanvas) gesture.dragAlong(ray, grip, this.reach);
      else gesture.withdraw();
    });
  }

  private end(lifted: boolean): boolean {
    const { controller, isClick } = this;
    this.isClick = false;
    if (isClick && lifted && controller.gesture) controller.act((gesture) => gesture.arrive());
    return controller.finish(lifted);
  }
}
