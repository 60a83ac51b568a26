/** Finds a place for a body that is added with no pointer to follow. */
import { Vector3 } from 'three';
import type { RigidBody } from '../../../engine/index.js';
import type { DragRules } from '../drag-rules.js';
import type { Party } from './party.js';
import type { Proposal } from './proposal.js';
import type { Resolver } from './resolver.js';
import { Surfaces } from './surfaces.js';

/** In the body's radii: how far from the proposal it may be put. */
const REACH = 40;

/**
 * A free connector is best. Then comes a place that is clear of sensors too, and one along the wall that it is on. Returns
 * nothing once it is placed, and otherwise what is in the way.
 */
export function arriveNear(
  party: Party,
  rules: DragRules,
  resolver: Resolver,
  proposal: Proposal,
): RigidBody[] | undefined {
  const reach = REACH * party.radius;
  party.place(proposal);
  if (rules.snap && resolver.connect(reach)) return;
  const isOnWall = proposal.wall || (rules.on && rules.side === 'back');
  const alongWall = isOnWall ? new Vector3(1, 0, 0).applyQuaternion(proposal.rotation) : rules.axis;
  let isPlaced = false;
  let inTheWay: RigidBody[] = [];
  const isHeldUp = (): boolean => (isPlaced = !rules.on || !!new Surfaces(party, rules).supportAt(party));
  for (const sensors of [true, false]) {
    for (const axis of new Set([alongWall, rules.axis])) {
      const options = { sensors, axis, plane: axis ? undefined : proposal.normal };
      inTheWay = resolver.leap({ ...proposal, wall: undefined }, reach, isHeldUp, options);
      if (isPlaced) return;
    }
  }
  return inTheWay;
}
