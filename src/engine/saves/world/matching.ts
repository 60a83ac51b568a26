/** Finds the body of a world that each saved one stands for. */
import type { RigidBody } from '../../world/bodies/body-types.js';

type Named = Pick<RigidBody, 'name'> & Partial<Pick<RigidBody, 'key'>>;

/** Each group is youngest first, so that `pop` takes the oldest. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of [...items].reverse()) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

function identityOf({ name, key }: Named): string {
  return JSON.stringify([name, key]);
}

export function labelOf({ name, key }: Named): string {
  return key === undefined ? name : `${name}#${key}`;
}

/** By name and key. Bodies that are alike in those, as all are that have neither, are matched in order. */
export function matchBodies<T extends RigidBody>(
  saved: readonly Named[],
  bodies: readonly T[],
): (T | undefined)[] {
  const unclaimed = groupBy(bodies, identityOf);
  return saved.map((record) => unclaimed.get(identityOf(record))?.pop());
}
