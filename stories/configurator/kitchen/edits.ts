/** Questions and edits that need to know what touches what. Each works on a world of its own, made from the plan. */
import { distanceBetween, dropDown, resizeTo, snapToNearby, type RigidBody } from 'react-three-bodies/engine';
import { partsOf, tagOf, worldOf } from './bodies.js';
import { CATALOGUE, nameOf, type Item } from './catalogue.js';
import { supportOf } from './rules.js';

/** Each item's solid body, in the order of the plan. */
const solidsOf = (items: Item[]): RigidBody[] =>
  worldOf(items).bodies.filter((body) => tagOf(body).item && !body.sensor);

const mountOf = (body: RigidBody): string => CATALOGUE[tagOf(body).item!.kind].mount;

/** The items of each run: units on the floor, or on the wall, that touch. One that stands alone is a run of one. */
export function runsOf(items: Item[]): Item[][] {
  const left = new Set(solidsOf(items));
  return Array.from(left, (first) => {
    const run = [first];
    left.delete(first);
    for (const unit of run)
      for (const other of left)
        if (mountOf(other) === mountOf(unit) && distanceBetween(unit, other).distance < 0.002) {
          left.delete(other);
          run.push(other);
        }
    return run.map((body) => tagOf(body).item!);
  });
}

/** The plan with an item in another width and its neighbours shifted, or else the reason why that cannot be. */
export function resized(items: Item[], item: Item, width: number): Item[] | string {
  const bodies = solidsOf(items);
  const body = bodies[items.indexOf(item)];
  const changed = { ...item, width };
  const { fits, blockedBy } = resizeTo(body, partsOf(changed)[0].shape, { push: true, plane: 'xz' });
  if (!fits) {
    const names = new Intl.ListFormat('en').format(new Set(blockedBy.map(({ name }) => name)));
    return `${nameOf(item)} cannot be ${width} cm wide: it is stopped by ${names}.`;
  }
  if (width < item.width) snapToNearby(body, (item.width - width) / 200 + 0.001, { plane: 'xz' });
  for (const loose of bodies) if (mountOf(loose) === 'worktop') dropDown(loose);
  return items.map((each, i) => {
    const { x, y, z } = bodies[i].getPosition();
    return { ...(each === item ? changed : each), position: [x, y, z] };
  });
}

/** The plan without an item, or what stands on it. */
export function without(items: Item[], item: Item): Item[] {
  const bodies = solidsOf(items);
  const gone = bodies[items.indexOf(item)];
  return items.filter((each, i) => each !== item && supportOf(bodies[i]) !== gone);
}
