import { Plane, Vector3 } from 'three';
import type { DragCanvas, ScenePress } from './drag-canvas.js';
import type { DragController } from './drag-controller.js';
import { normalOf } from './drag-plane.js';

/** In CSS pixels: a pointer this near to where it went down has not moved. Fingers tremble more. */
const MOUSE_SLACK = 3;
const TOUCH_SLACK = 8;

/** Canvases on which a pointer holds something. A second finger is ignored there. */
const busy = new WeakSet<HTMLElement>();

/** Turns a mouse, pen or finger into a controller's gestures. */
export class PointerInput {
  /** Lives from a press on the body to its release. */
  private press: AbortController | undefined;
  /** Whether the last press anywhere was on the body. It outlasts a tap, whose mouse events come after it. */
  private pressedLast = false;
  /** Missing where there is no DOM, as under a test renderer in Node, and then events do nothing. */
  private view: Window | undefined;

  constructor(
    private readonly controller: DragController,
    private readonly canvas: DragCanvas,
  ) {}

  /** Keeps a press on the body from scrolling the page, opening a menu or taking the focus away. */
  connect(view: Window, signal: AbortSignal): void {
    this.view = view;
    const options = { signal, capture: true, passive: false };
    view.addEventListener('pointerdown', () => (this.pressedLast = !!this.press), options);
    view.addEventListener('mousedown', (event) => this.pressedLast && event.preventDefault(), options);
    for (const type of ['touchmove', 'contextmenu']) {
      this.canvas.eventSource.addEventListener(
        type,
        (event) => this.press && event.preventDefault(),
        options,
      );
    }
    signal.addEventListener('abort', () => {
      this.release(false);
      this.hover(false);
    });
  }

  get pressed(): boolean {
    return !!this.press;
  }

  hover(over: boolean): void {
    if (this.view && !busy.has(this.canvas.element))
      this.canvas.eventSource.style.cursor = over ? 'grab' : '';
  }

  /** Starts to drag, or to turn, from a press. Says whether it did. */
  grab(down: ScenePress, turning: boolean): boolean {
    const body = this.controller.binding?.body;
    const { view } = this;
    if (!view || down.button !== 0 || !body || busy.has(this.canvas.element) || this.controller.gesture)
      return false;
    down.stopPropagation();
    this.pressedLast = true;
    const { signal } = (this.press = new AbortController());
    this.takeOver(down, signal);

    const normal = normalOf(this.controller.rules.plane);
    const plane = new Plane().setFromNormalAndCoplanarPoint(normal, down.point);
    const pivot = plane.projectPoint(body.getPosition(new Vector3()), new Vector3());
    const arm = down.point.clone().sub(pivot);
    const slack = down.pointerType === 'touch' ? TOUCH_SLACK : MOUSE_SLACK;
    const follow = (event: PointerEvent): void => {
      const unmoved = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < slack;
      const point = this.pointOn(plane, event);
      if (!point || (unmoved && !this.controller.gesture)) return;
      this.controller.act((gesture) => {
        if (!turning) return gesture.dragBy(unmoved ? undefined : point.sub(down.point));
        point.sub(pivot);
        gesture.turnBy(Math.atan2(arm.clone().cross(point).dot(normal), arm.dot(point)));
      });
    };

    const options = { signal, capture: true };
    const on = (type: `${string}pointer${string}`, listener: (event: PointerEvent) => void): void => {
      const ours = (event: PointerEvent): unknown => event.pointerId === down.pointerId && listener(event);
      view.addEventListener(type, ours as EventListener, options);
    };
    on('pointermove', (event) => {
      // Otherwise fiber would cast a ray at every model on every move.
      event.stopPropagation();
      follow(event);
    });
    on('pointerup', () => this.release(true));
    on('pointercancel', () => this.release(false));
    on('lostpointercapture', () => this.release(false));
    view.addEventListener('blur', () => this.release(false), { signal });
    view.addEventListener('keydown', (event) => event.key === 'Escape' && this.escape(event), options);
    return true;
  }

  /** Holds the pointer, the cursor and the camera controls until `signal` aborts. */
  private takeOver(down: ScenePress, signal: AbortSignal): void {
    const { element, controls } = this.canvas;
    const wasEnabled = controls?.enabled;
    if (wasEnabled) controls.enabled = false;
    busy.add(element);
    this.canvas.eventSource.style.cursor = 'grabbing';
    // An event made by a test has no real pointer to capture.
    if (down.nativeEvent.isTrusted) (down.nativeEvent.target as Element).setPointerCapture(down.pointerId);
    signal.addEventListener('abort', () => {
      if (wasEnabled) controls.enabled = true;
      busy.delete(element);
      this.hover(false);
    });
  }

  /** Where the pointer's ray meets the plane, unless that is over the horizon. */
  private pointOn(plane: Plane, event: PointerEvent): Vector3 | null {
    const { camera } = this.canvas;
    const ray = this.canvas.rayThrough(event);
    const distance = ray.distanceToPlane(plane) ?? Infinity;
    return distance < camera.far - camera.near ? ray.at(distance, new Vector3()) : null;
  }

  /** The key is used up, so that it does not also close a dialog round the canvas. */
  private escape(event: KeyboardEvent): void {
    event.preventDefault();
    event.stopPropagation();
    this.release(false);
  }

  private release(dropped: boolean): void {
    this.press?.abort();
    this.press = undefined;
    this.controller.finish(dropped);
  }
}
