/** A move that follows no way: on to another surface, over an obstacle, or round to face a wall. */
import { Vector3 } from 'three';
import {
  type FreePositionOptions,
  type RigidBody,
  type Vector,
  findFreePosition,
  overlapsOf,
} from '../../../engine/index.js';
import { type Party, placingOf } from './party.js';
import type { Proposal } from './proposal.js';

/** In metres: how far a skirting board, or the curve of a surface, may hold a body off it. */
export const STAND_OFF = 0.1;

export interface Leap {
  readonly isPlaced: boolean;
  /** What overlaps the very pose that was proposed. */
  readonly inTheWay: RigidBody[];
}

/** The nearest free place may be behind a thin wall. */
function hasCrossedWall(party: Party, proposal: Proposal, { filter }: FreePositionOptions): boolean {
  const from = party.centreAt(proposal);
  const way = party.centreAt(party).sub(from);
  return !!party.obstacleAlong(
    from,
    way,
    way.length(),
    (other) => other.type === 'fixed' && (filter?.(other) ?? true),
  );
}

/** Where a skirting board or a curve holds the party off its surface, if one does. */
function standOff(party: Party, away: Vector3, options: FreePositionOptions): Vector | undefined {
  const { within, plane, axis } = options;
  const filter = (other: RigidBody): boolean => other.type === 'fixed' && (options.filter?.(other) ?? true);
  const reach = party.radius / 2;
  // In a wide corner, standing off would clear the next wall too, but a step aside stays flush.
  if (findFreePosition(party.bodies, { plane, axis, maxDistance: reach, within, filter })) return;
  const maxDistance = Math.min(STAND_OFF * party.unit, reach);
  return findFreePosition(party.bodies, { axis: away, maxDistance, within, filter }) ?? undefined;
}

function findRoom(
  party: Party,
  proposal: Proposal,
  given: FreePositionOptions,
  isOnSurface: boolean,
): Vector3 | null {
  // Against a wall it makes way along that wall, and so stays flush.
  const axis = given.axis ?? (given.plane && proposal.wall?.clone().cross(proposal.normal));
  const options = { ...given, axis };
  const away = proposal.wall ?? (isOnSurface ? proposal.normal : undefined);
  const found = findFreePosition(party.bodies, { ...options, near: away && standOff(party, away, options) });
  return found && new Vector3().copy(found);
}

/** Puts the party in the nearest free pose to a proposal, if there is one that `accepts` allows. Otherwise it stays. */
export function leap(
  party: Party,
  proposal: Proposal,
  options: FreePositionOptions,
  isOnSurface: boolean,
  accepts?: () => boolean,
): Leap {
  const before = party.save();
  party.place(proposal);
  const inTheWay = overlapsOf(party.bodies, { ...options, depth: false }).map(({ other }) => other);
  const position =
    inTheWay.length === 0 ? proposal.position : findRoom(party, proposal, options, isOnSurface);
  if (position) party.place({ position, rotation: proposal.rotation });
  // Inside `within`, the other side of a wall is still in the room.
  const isPlaced =
    !!position && (!!options.within || !hasCrossedWall(party, proposal, options)) && (accepts?.() ?? true);
  if (!isPlaced) party.place(before);
  return { isPlaced, inTheWay };
}

/** The top, middle and bottom of each solid body, along a normal. If none passes an obstacle in a leap, no body does. */
export function spinesOf(party: Party, normal: Vector3): Vector3[] {
  return party.bodies.flatMap((body) => {
    if (body.sensor || body.isAnchor) return [];
    const { position, rotation } = placingOf(body);
    const { min, max } = body.shape.bounds;
    const half = new Vector3().subVectors(max, min).multiplyScalar(0.5);
    const centre = half.clone().add(min).applyQuaternion(rotation).add(position);
    const { x, y, z } = normal.clone().applyQuaternion(rotation.invert());
    const height = half.dot(new Vector3(Math.abs(x), Math.abs(y), Math.abs(z)));
    return [-0.9, 0, 0.9].map((share) => centre.clone().addScaledVector(normal, share * height));
  });
}
