import type { RigidBody, SignedDistance, VectorInput } from '../../engine/index.js';
import { readDirection, readGroupNames, refuse } from '../../engine/math/input.js';
import type { DistanceOptions } from '../../engine/movement/measuring/index.js';
import { readPlane } from '../../engine/movement/placement/freedom.js';
import { type BodyOrRef, readBodyOrRef } from '../body-or-ref.js';
import { carries, isZoneOf } from './nesting.js';
import { watchDistance, watchGap } from './watch-measurement.js';

/** The props of `<Clearance>` that say what is measured. */
export interface ClearanceQuestion extends DistanceOptions {
  a: { readonly current: RigidBody | null };
  b?: { readonly current: RigidBody | null };
  direction?: VectorInput;
  within?: BodyOrRef;
  collidesWith?: readonly string[];
}

const isRef = (value: unknown): boolean => 'current' in Object(value);

export function checkQuestion({
  a,
  b,
  direction,
  plane,
  within,
  collidesWith = [],
}: ClearanceQuestion): void {
  if (!isRef(a)) refuse('<Clearance> a', "a body's ref", a);
  if (direction === undefined) {
    if (!isRef(b)) refuse('<Clearance> b', "a body's ref, unless there is a direction", b);
  } else if (b !== undefined) refuse('<Clearance> direction', 'left out when there is a b', direction);
  else readDirection('<Clearance> direction', direction);
  readBodyOrRef('<Clearance> within', within);
  if (plane !== undefined) readPlane('<Clearance> plane', plane);
  readGroupNames('<Clearance> collidesWith', collidesWith);
}

/** Makes a function that gives the gap that a `<Clearance>` shows, or null if there is none. */
export function watchClearance(): (question: ClearanceQuestion) => SignedDistance | null {
  const [readDistance, readGap] = [watchDistance(), watchGap()];
  return ({ a: { current: body }, b, direction, plane, within, collidesWith }) => {
    const counts = (other: RigidBody): boolean => !collidesWith || other.isInAny(collidesWith);
    if (direction === undefined) {
      const gap = readDistance(body, b!.current, { plane });
      return gap && counts(b!.current!) ? gap : null;
    }
    const filter = (other: RigidBody): boolean =>
      counts(other) && !carries(body!, other) && !isZoneOf(body!, other);
    return readGap(body, direction, { plane, filter, within: readBodyOrRef('<Clearance> within', within) });
  };
}
