/** The pointers of @pmndrs/pointer-events, which @react-three/xr uses. Their events come through the scene, not the page. */
import { type Camera, type EventDispatcher, Ray, Vector3 } from 'three';
import type { HeldPointer, ScenePress } from './drag-canvas.js';

/** In radians: a hand or a head that has turned less than this has not moved. */
const AIM_SLACK = 0.01;
/** In milliseconds. A timer, because the page has no animation frames during an XR session. */
const CAPTURE_CHECK_INTERVAL = 100;

/** What those events have beyond fiber's. */
export interface SpatialEvent extends ScenePress {
  readonly object: ScenePress['object'] & Pick<Element, `${'set' | 'has' | 'release'}PointerCapture`>;
  readonly pointerPosition: Vector3;
  readonly camera: Camera;
  readonly details: { readonly type: string; readonly direction?: Vector3 };
}

type Releases = EventDispatcher<Record<'pointerup' | 'pointercancel', { pointerId: number }>>;

export function isSpatial(event: object): event is SpatialEvent {
  return 'pointerPosition' in event;
}

/** Not the event's own `ray`, which for a mouse runs through the middle of the screen. */
export function spatialRay({ point, pointerPosition, camera, details }: SpatialEvent): Ray {
  // A hand that grips or touches has no direction, so it is followed as it is seen.
  const from = details.type === 'sphere' ? camera.getWorldPosition(new Vector3()) : pointerPosition;
  const direction = details.direction?.clone() ?? point.clone().sub(from).normalize();
  return new Ray(point.clone().addScaledVector(direction, -from.distanceTo(point)), direction);
}

/** Whether a ray still points at `point`, for a pointer that has no pixels to count. */
export function aimsAt(ray: Ray, point: Vector3): boolean {
  return ray.distanceToPoint(point) <= AIM_SLACK * ray.origin.distanceTo(point);
}

/** Tracks a press to its end. Returns what to call with the moves that reach the pressed object. */
export function trackSpatialPointer(down: SpatialEvent, held: HeldPointer): (move: SpatialEvent) => void {
  const { object, pointerId } = down;
  const pressed = down.point.clone();
  try {
    object.setPointerCapture(pointerId);
  } catch {
    // It has the capture, and only failed to pass it on to the page: the pointer is locked, or already lifted.
  }

  // Not `onPointerUp`: with one, fiber would call every other object's `onPointerMissed` on each release.
  const releases = down.eventObject as unknown as Releases;
  const release = (event: { type: string; pointerId: number }): void => {
    if (event.pointerId === pointerId) held.end(event.type === 'pointerup');
  };
  releases.addEventListener('pointerup', release);
  releases.addEventListener('pointercancel', release);
  // No event tells of a lost capture, and no release arrives from a mesh that has been removed.
  const timer = setInterval(
    () => object.hasPointerCapture(pointerId) || held.end(false),
    CAPTURE_CHECK_INTERVAL,
  );
  held.signal.addEventListener('abort', () => {
    clearInterval(timer);
    releases.removeEventListener('pointerup', release);
    releases.removeEventListener('pointercancel', release);
    object.releasePointerCapture(pointerId);
  });

  return (move) => {
    if (move.pointerId !== pointerId) return;
    const ray = spatialRay(move);
    const nativeEvent = 'clientX' in move.nativeEvent ? move.nativeEvent : undefined;
    held.follow({ ray, isStill: aimsAt(ray, pressed), isOverCanvas: true, nativeEvent });
  };
}
