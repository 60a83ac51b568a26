/** The pipeline's last stage: no gesture ends in an overlap. */
import { Vector3 } from 'three';
import { type RigidBody, findFreePosition, slideTo } from '../../../engine/index.js';
import { bodiesOf, Mover } from '../../../engine/movement/placement/mover.js';
import type { SlideOptions } from '../../../engine/movement/placement/placement-types.js';
import type { DragMode } from '../drag-types.js';
import type { Party } from './party.js';

/** A body may stay sunk in its floor by this share of its height. */
const BEDDED = 0.25;

/**
 * The fixed bodies that it began a little sunk in, and that no move in its plane can take it out of, as a post is in the
 * ground. Refusing for that would refuse every drop.
 */
function findBeds(party: Party, options: SlideOptions): RigidBody[] {
  const here = party.save();
  party.place(party.start);
  const mover = new Mover(party.bodies, options);
  const beds = mover.overlapped().filter((obstacle) => {
    if (obstacle.body.type !== 'fixed') return false;
    const { distance, normal } = mover.separationFrom(obstacle);
    const height = party.widthAlong(new Vector3().copy(normal));
    return -distance < BEDDED * height && mover.confine(normal).lengthSquared() < 0.01;
  });
  party.place(here);
  return bodiesOf(beds);
}

/** Returns what the party overlaps. One that began in an overlap, and is not out yet, first slides to the nearest free place. */
export function settleDrop(party: Party, mode: DragMode, given: SlideOptions): RigidBody[] {
  const overlapped = (options: SlideOptions): RigidBody[] => {
    const mover = new Mover(party.bodies, options);
    return bodiesOf((mode === 'highlight' ? mover : mover.letSensorsPass()).overlapped());
  };
  const first = overlapped(given);
  if (first.length === 0 || mode === 'highlight') return first;
  const beds = findBeds(party, given);
  if (first.every((body) => beds.includes(body))) return [];
  const options = {
    ...given,
    filter: (other: RigidBody) => !beds.includes(other) && (given.filter?.(other) ?? true),
  };
  const free = findFreePosition(party.bodies, { ...options, maxDistance: 2 * party.radius });
  if (free) slideTo(party.bodies, free, options);
  party.read();
  return overlapped(options);
}
