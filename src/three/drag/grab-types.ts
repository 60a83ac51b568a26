import type { GrabOptions, RigidBody, SlidePlane, Vector } from '../../engine/index.js';

/** Where a held point is pulled about: in a plane that faces the camera, or in one of the world's. */
export type GrabPlane = 'camera' | SlidePlane;

/** What `onGrab` and `onRelease` are given. */
export interface GrabEvent {
  /** The body that is picked up or let go. */
  body: RigidBody;
  /** Where the pointer is in the plane, in world space. At first that is the point which it pressed. */
  point: Vector;
}

/** The props of `<Grabbable>`, but for its children. */
export interface GrabberOptions extends GrabOptions {
  /** The plane through the pressed point that it is pulled in: `'xz'` is level with a floor. Default: `'camera'`. */
  plane?: GrabPlane;
  /** Ignores the pointer, and lets go of what is held. Default: false. */
  disabled?: boolean;
  /** Called when a body is picked up. */
  onGrab?(event: GrabEvent): void;
  /** Called once for each `onGrab`, however the hold ends. The body may have been removed. */
  onRelease?(event: GrabEvent): void;
}
