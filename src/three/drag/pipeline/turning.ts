/** Turns in whole steps, as the ring and the R key ask for. */
import { Quaternion } from 'three';
import { type RigidBody, type SlideOptions, turnTo } from '../../../engine/index.js';
import type { DragPlane } from './drag-plane.js';
import type { Party } from './party.js';

/** In steps: a heading this near to a whole step is on it. */
export const ON_STEP = 1e-6;

/** The shorter way round to the same heading. */
export const shorter = (angle: number): number => Math.atan2(Math.sin(angle), Math.cos(angle));

export function turnedBy(rotation: Quaternion, plane: DragPlane, angle: number): Quaternion {
  return new Quaternion().setFromAxisAngle(plane.normal, angle).multiply(rotation);
}

/** Turns by an angle or, where there is no room for all of it, to the last whole step passed. Returns what stopped it. */
export function turnInSteps(
  party: Party,
  plane: DragPlane,
  angle: number,
  turnStep: number,
  options: SlideOptions,
): RigidBody[] {
  const before = party.save();
  const from = plane.headingOf(before.rotation);
  const attempt = (part: number): RigidBody[] => {
    const { blockedBy } = turnTo(party.bodies, turnedBy(before.rotation, plane, part), {
      ...options,
      nudge: true,
    });
    party.read();
    return blockedBy;
  };
  const blockedBy = attempt(angle);
  if (blockedBy.length === 0) return blockedBy;
  const step = turnStep * Math.sign(angle);
  const reached = from + shorter(plane.headingOf(party.rotation) - from);
  const part = Math.floor(reached / step) * step - from;
  party.place(before);
  if (part / step > ON_STEP && attempt(part).length > 0) party.place(before);
  return blockedBy;
}
