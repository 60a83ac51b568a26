import { Euler, Quaternion, Vector3 } from 'three';
import type { Orbit, Pane } from './pane.js';
import { quaternionOf, type Specimen } from './specimens.js';

/** How far a shape may go from the middle, in world units, so that it stays in view. */
export const LEASH = 1.3;
const RADIANS_PER_PIXEL = 0.01;

/** Reports how far a pressed pointer has gone, in pixels with y up, until it lifts. */
export function follow(down: PointerEvent, onMove: (x: number, y: number) => void): void {
  const gesture = new AbortController();
  const listen = (
    type: 'pointermove' | 'pointerup' | 'pointercancel',
    listener: (event: PointerEvent) => void,
  ): void =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), {
      signal: gesture.signal,
    });
  listen('pointermove', ({ clientX, clientY }) => onMove(clientX - down.clientX, down.clientY - clientY));
  listen('pointerup', () => gesture.abort());
  listen('pointercancel', () => gesture.abort());
}

/** Carried across the pane by `x` and `y` pixels. */
export function moved(specimen: Specimen, pane: Pane, x: number, y: number): Specimen {
  const position = new Vector3(...specimen.position);
  // A story's args may have put it farther out.
  const leash = Math.max(LEASH, position.length());
  position.addScaledVector(pane.unturn(x, y), 1 / pane.scale).clampLength(0, leash);
  return { ...specimen, position: position.toArray() };
}

/** Rolled like a ball under the pointer. */
export function turned(specimen: Specimen, pane: Pane, x: number, y: number): Specimen {
  const roll = new Quaternion().setFromAxisAngle(
    pane.unturn(-y, x).normalize(),
    RADIANS_PER_PIXEL * Math.hypot(x, y),
  );
  const angles = new Euler().setFromQuaternion(roll.multiply(quaternionOf(specimen)));
  return { ...specimen, rotation: [angles.x, angles.y, angles.z] };
}

export function orbited({ yaw, pitch }: Orbit, x: number, y: number): Orbit {
  const tilt = pitch - RADIANS_PER_PIXEL * y;
  return { yaw: yaw + RADIANS_PER_PIXEL * x, pitch: Math.max(-Math.PI / 2, Math.min(Math.PI / 2, tilt)) };
}
