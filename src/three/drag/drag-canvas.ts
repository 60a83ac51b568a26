import type { Camera, Object3D, Ray, Vector3 } from 'three';

/** What pointer and key input need of a canvas. Each member is read anew, as an app may replace any of them. */
export interface DragCanvas {
  readonly element: HTMLElement;
  /** The element whose pointer events reach the scene: the canvas, or one around it. */
  readonly eventSource: HTMLElement;
  readonly camera: Camera & { readonly near: number; readonly far: number };
  /** The camera's controls, which are turned off during a drag. */
  readonly controls: { enabled?: boolean } | null;
  /** Calls `listener` when `eventSource` may have changed, until the function returned is called. */
  watchEventSource(listener: () => void): () => void;
  /** The ray from the camera through a pointer. Null if that misses the portal which shows the scene. */
  rayThrough(event: PointerEvent): Ray | null;
}

/** What a pointer's ray met. Fiber's pointer events are these. */
export interface SceneHit {
  readonly object: Object3D;
  readonly instanceId?: number;
  /** The object at or above `object` whose handler is called. */
  readonly eventObject: Object3D;
}

/** A pointer going down on an object in the scene. Fiber's pointer events are these. */
export interface ScenePress
  extends SceneHit, Pick<PointerEvent, 'button' | 'pointerId' | 'pointerType' | 'clientX' | 'clientY'> {
  /** Where it met the object, in world space. */
  readonly point: Vector3;
  /** For an XR pointer this is no event of the page. */
  readonly nativeEvent: PointerEvent;
  /** Keeps it from the objects behind and around this one. */
  stopPropagation(): void;
}

/** Where a held pointer is now. */
export interface PointerMove {
  /** In the world space of the scene that was pressed. It is valid only during the call. */
  readonly ray: Ray;
  /** Whether it is within a tremble of where it went down. */
  readonly isStill: boolean;
  /** False outside the canvas, over HTML that covers it, and off the portal that shows the scene. */
  readonly isOverCanvas: boolean;
  /** Missing for an XR pointer. */
  readonly nativeEvent?: PointerEvent;
}

/** A pointer from its press to its release, as the code that tracks it sees it. */
export interface HeldPointer {
  /** Aborts when the press ends, for whatever reason. */
  readonly signal: AbortSignal;
  follow(move: PointerMove): void;
  end(lifted: boolean): void;
}
