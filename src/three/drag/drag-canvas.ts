import type { Camera, Ray, Vector3 } from 'three';

/** What pointer and key input need of a canvas. Each member is read anew, as an app may replace any of them. */
export interface DragCanvas {
  readonly element: HTMLElement;
  /** The element whose pointer events reach the scene: the canvas, or one around it. */
  readonly eventSource: HTMLElement;
  readonly camera: Camera & { readonly near: number; readonly far: number };
  /** The camera's controls, which are turned off during a drag. */
  readonly controls: { enabled?: boolean } | null;
  /** The ray from the camera through a pointer. */
  rayThrough(event: PointerEvent): Ray;
}

/** A pointer going down on an object in the scene. Fiber's pointer events are these. */
export interface ScenePress extends Pick<
  PointerEvent,
  'button' | 'pointerId' | 'pointerType' | 'clientX' | 'clientY'
> {
  /** Where it met the object, in world space. */
  readonly point: Vector3;
  readonly nativeEvent: PointerEvent;
  /** Keeps it from the objects behind and around this one. */
  stopPropagation(): void;
}
