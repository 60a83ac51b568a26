import type { RigidBody } from '../../world/bodies/body-types.js';
import { worldOf } from '../../world/bodies/body.js';
import { Group } from '../placement/group.js';
import type { Bodies } from '../placement/placement-types.js';
import {
  angleOf,
  fitEachOther,
  type Pair,
  pairsWithin,
  type Row,
  rowsOf,
  rowsOutside,
  turnIntoLine,
} from './connector-rows.js';
import type { Connection } from './connector-types.js';

/** In metres and radians: how far out joined connectors may be. It lets a plan be saved with rounded numbers. */
const PLAY = 0.0005;
const ANGULAR_PLAY = 0.01;

/** A dynamic body settles by up to the solver's slop. */
export function playBetween(a: RigidBody, b: RigidBody): number {
  const { slop, unitsPerMeter } = worldOf(a).settings;
  return Math.max(PLAY * unitsPerMeter, a.type === 'dynamic' || b.type === 'dynamic' ? slop : 0);
}

/** The joined connectors between two lists of rows. A body never joins itself. */
export function joinedPairs(owns: readonly Row[], others: readonly Row[]): Pair[] {
  const joined: Pair[][] = [];
  for (const own of owns) {
    for (const other of others) {
      if (own.body === other.body || !fitEachOther(own, other)) continue;
      const pairs = pairsWithin(own, other, playBetween(own.body, other.body), 0);
      if (pairs.length > 0 && angleOf(turnIntoLine(own, other)) <= ANGULAR_PLAY) joined.push(pairs);
    }
  }
  return joined.flat();
}

export function toConnection({ own, ownIndex, other, otherIndex }: Pair): Connection {
  return {
    name: own.connector.name,
    other: other.body,
    otherName: other.connector.name,
    index: other.connector.repeat ? otherIndex : ownIndex,
  };
}

/**
 * What a body's connectors are joined to, in the order of its `connectors`. Nothing is stored: it follows from where
 * the bodies now stand. For a list, it gives the connections to bodies outside the list.
 */
export function connectionsOf(body: Bodies): Connection[] {
  const { bodies } = new Group(body);
  const owns = bodies.flatMap(rowsOf);
  return owns.length > 0 ? joinedPairs(owns, rowsOutside(bodies)).map(toConnection) : [];
}
