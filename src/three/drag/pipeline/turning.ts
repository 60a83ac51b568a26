/** Turns in whole steps, as the ring and the R key ask for. */
import { Quaternion } from 'three';
import { type RigidBody, type SlideOptions, turnTo } from '../../../engine/index.js';
import type { DragGesture } from './drag-gesture.js';
import type { DragPlane } from './drag-plane.js';
import type { Party } from './party.js';
import { UNMOVED } from './proposal.js';

/** In steps: a heading this near to a whole step is on it. */
const ON_STEP = 1e-6;

/** The shorter way round to the same heading. */
const shorter = (angle: number): number => Math.atan2(Math.sin(angle), Math.cos(angle));

function turnedBy(rotation: Quaternion, plane: DragPlane, angle: number): Quaternion {
  return new Quaternion().setFromAxisAngle(plane.normal, angle).multiply(rotation);
}

/** Turns by an angle or, where there is no room for all of it, to the last whole step passed. Returns what stopped it. */
function turnInSteps(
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

/** Turns to the whole step nearest to `angle` from the start. */
export function turnBy(gesture: DragGesture, angle: number): void {
  const { turnStep } = gesture.rules;
  const start = gesture.plane.headingOf(gesture.party.start.rotation);
  turn(gesture, Math.abs(angle) < turnStep / 2 ? start : Math.round((start + angle) / turnStep) * turnStep);
}

/** Turns to the next whole step, anticlockwise for 1 and clockwise for -1. */
export function turnOneStep(gesture: DragGesture, direction: number): void {
  const step = gesture.rules.turnStep * direction;
  turn(gesture, (Math.floor(gesture.plane.headingOf(gesture.party.rotation) / step + ON_STEP) + 1) * step);
}

function turn(gesture: DragGesture, heading: number): void {
  const { party, plane, rules, here } = gesture;
  const angle = shorter(heading - plane.headingOf(party.rotation));
  if (Math.abs(angle) < UNMOVED) return;
  const turned = { ...here, rotation: turnedBy(here.rotation, plane, angle) };
  const allowed = gesture.constrain(turned);
  if (!allowed || allowed.rotation.angleTo(turned.rotation) > UNMOVED) return gesture.refuse('turn', []);
  let blockedBy: RigidBody[] = [];
  if (rules.mode === 'highlight') party.place(turned);
  else blockedBy = turnInSteps(party, plane, angle, rules.turnStep, gesture.resolver.optionsIn(plane.normal));
  // Give back as much of the nudge as the new heading allows.
  const rotation = party.rotation.clone();
  if (gesture.aim) gesture.follow({ ...gesture.aim, rotation, isLeap: false }, false);
  else gesture.resolve({ ...allowed, rotation }, rules.mode === 'hop' ? 'block' : rules.mode);
  gesture.keepSupport(here);
  gesture.blockedBy = blockedBy;
  if (blockedBy.length > 0 || party.rotation.equals(here.rotation)) gesture.refuse('turn', blockedBy);
}
