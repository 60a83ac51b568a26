/** Questions and edits that need to know what touches what. Each works on a world of its own, made from the plan. */
import { connectionsOf, resizeTo, snapToNearby, type RigidBody } from 'react-three-bodies/engine';
import { partsOf, sidesOf, tagOf, worldOf } from './bodies.js';
import { nameOf, type Item } from './catalogue.js';
import { worktopUnder } from './rules.js';

/** Each item's solid body, in the order of the plan. */
const solidsOf = (items: Item[]): RigidBody[] =>
  worldOf(items).bodies.filter((body) => tagOf(body).item && !body.sensor);

const itemOf = (body: RigidBody): Item => tagOf(body).item!;

/** The items of each run: a row of units, side to side. One that stands alone is a run of one. */
export function runsOf(items: Item[]): Item[][] {
  const left = new Set(solidsOf(items));
  // Only here: in the scene, `carry` would take the whole run along on every drag.
  for (const body of left) body.set({ connectors: sidesOf(itemOf(body)) });
  return Array.from(left, (first) => {
    const run = [first];
    left.delete(first);
    for (const unit of run)
      for (const { other } of connectionsOf(unit)) if (left.delete(other)) run.push(other);
    return run.map(itemOf);
  });
}

/** The plan with an item in another width and its neighbours shifted, or else the reason why that cannot be. */
export function resized(items: Item[], item: Item, width: number): Item[] | string {
  const bodies = solidsOf(items);
  const body = bodies[items.indexOf(item)];
  const standing = bodies.filter(worktopUnder);
  const riders = standing.filter((other) => worktopUnder(other) === body);
  const changed = { ...item, width };
  const refusal = `${nameOf(item)} cannot be ${width} cm wide`;

  const { fits, blockedBy } = resizeTo(body, partsOf(changed)[0].shape, { push: true, plane: 'xz' });
  const names = new Intl.ListFormat('en-GB').format(new Set(blockedBy.map(({ name }) => name)));
  if (!fits) return `${refusal}: it is stopped by ${names}.`;
  // A narrower unit closes up to one of its neighbours, so that it leaves one gap and not two.
  if (width < item.width)
    snapToNearby([body, ...riders], (item.width - width) / 200 + 0.001, { plane: 'xz' });
  const stranded = standing.find((other) => !worktopUnder(other));
  if (stranded) return `${refusal}: move ${stranded.name} first.`;

  return items.map((each, i) => {
    const { x, y, z } = bodies[i].getPosition();
    return { ...(each === item ? changed : each), position: [x, y, z] };
  });
}

/** The plan without an item, or what stands on it. */
export function without(items: Item[], item: Item): Item[] {
  const bodies = solidsOf(items);
  const gone = bodies[items.indexOf(item)];
  return bodies.filter((body) => body !== gone && worktopUnder(body) !== gone).map(itemOf);
}
