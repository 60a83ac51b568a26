/** What the arrows, Page Up and Page Down do in a gesture. */
import type { Vector3 } from 'three';
import { connectionsOf } from '../../../engine/index.js';
import { levelsAt, otherSurfaces, pastObstacle } from './detours.js';
import type { DragGesture } from './drag-gesture.js';
import { type Proposal, riseOf } from './proposal.js';

/** In the body's radii: how far a key looks for the next connector. */
const CONNECTOR_REACH = 4;

/** One key's step. Snapping would undo a small one, so there is none. A held key stays on its wall, surface and connectors. */
export function stepBy(gesture: DragGesture, step: Vector3, isHeld: boolean): void {
  const { party, rules, here } = gesture;
  const before = party.save();
  gesture.aim = undefined;
  const isConnected = rules.snap && connectionsOf(party.bodies).length > 0;
  if (isConnected && stepToConnector(gesture, step)) return;
  if (isConnected && isHeld) return gesture.refuse('move', []);
  // The grid must not pull a unit off its wall.
  const wanted = gesture.onGrid(
    { ...here, position: step.clone().add(party.position) },
    gesture.isBacked ? step : rules.axis,
  );
  const proposal = gesture.constrain(
    rules.on ? gesture.surfaces.keepInside(gesture.surfaces.keepOn(wanted)) : wanted,
  );
  const mode = rules.mode === 'push' ? 'push' : 'block';
  gesture.blockedBy = [];
  if (proposal) gesture.resolve(proposal, mode);
  const isStuck = party.position.clone().sub(before.position).dot(step) < step.lengthSq() / 100;
  if (!isStuck) return;
  if (proposal && rules.snap) gesture.resolve(proposal, mode, () => gesture.drawIntoSlot(proposal, mode));
  if (party.isAt(before) && !leapToFirst(gesture, detours(gesture, step, isHeld)))
    gesture.refuse('move', gesture.blockedBy);
  else if (rules.snap) gesture.resolver.connect(step.length());
}

/** Goes to the next surface of `on` above, for 1, or below, for -1. */
export function changeLevel(gesture: DragGesture, direction: number): void {
  const { party, here } = gesture;
  const isThatWay = (level: Proposal): boolean =>
    !!level.isLeap && riseOf(level, here, here.normal) * direction > 0;
  gesture.aim = undefined;
  if (!leapToFirst(gesture, levelsAt(party, gesture.surfaces, here).filter(isThatWay)))
    gesture.refuse('move', []);
}

function* detours(gesture: DragGesture, step: Vector3, isHeld: boolean): Generator<Proposal> {
  const { party, rules, here, blockedBy } = gesture;
  const direction = step.clone().normalize();
  const hops = rules.mode === 'hop' || rules.mode === 'highlight';
  const isAtWall = blockedBy.every((body) => body === rules.within || body.isInAny(rules.backTo ?? []));
  const backed = rules.backTo && !isHeld && isAtWall && gesture.walls.ahead(here, direction);
  if (backed) return yield backed;
  if (rules.on && !isHeld)
    yield* otherSurfaces(party, gesture.surfaces, here, direction, blockedBy.length === 0);
  if (hops && blockedBy.length > 0)
    yield* pastObstacle(party, here, step, gesture.resolver.optionsIn(here.normal));
}

/** Goes to the first of some poses near which there is room, and says whether there was one. */
function leapToFirst(gesture: DragGesture, proposals: Iterable<Proposal>): boolean {
  const { party } = gesture;
  const before = party.save();
  gesture.pusher.mark();
  for (const proposal of proposals) {
    const allowed = gesture.constrain(proposal);
    if (allowed) gesture.resolver.leap(allowed, party.radius);
    gesture.keepSupport(before);
    if (party.isAt(before)) continue;
    gesture.blockedBy = [];
    return true;
  }
  party.place(before);
  return false;
}

/** Takes a connected body on to the next connector in a direction, as a shelf goes from hole to hole. */
function stepToConnector(gesture: DragGesture, step: Vector3): boolean {
  const { party, resolver, here } = gesture;
  const mode = gesture.rules.mode === 'highlight' || gesture.rules.mode === 'hop' ? 'hop' : 'block';
  const farthest = Math.max(step.length(), CONNECTOR_REACH * party.radius);
  for (let distance = 0; distance < farthest;) {
    const stride = Math.max(step.length(), distance / 8);
    distance += stride;
    const proposal = gesture.constrain({
      ...here,
      position: step.clone().setLength(distance).add(here.position),
    });
    if (proposal) resolver.moveTo(proposal, mode);
    const isJoined = resolver.connect(stride / 2);
    if (isJoined && party.position.clone().sub(here.position).dot(step) > step.lengthSq() / 4) return true;
    party.place(here);
  }
  return false;
}
