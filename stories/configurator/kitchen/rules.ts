/** The shop's rules. They need no React and no page, so a server checks an order with `brokenRules(worldOf(items))`. */
import {
  distanceBetween,
  gapAlong,
  overlapsIn,
  overlapsOf,
  type PhysicsWorld,
  type RigidBody,
} from 'react-three-bodies/engine';
import { tagOf } from './bodies.js';
import { CATALOGUE, type Product } from './catalogue.js';
import { FAR_WALLS, WALKWAY } from './layout.js';

export interface BrokenRule {
  text: string;
  /** The item to show for it. */
  id: number;
}

const TOUCHING = 0.002;

const idOf = (body: RigidBody): number | undefined => tagOf(body).item?.id;

function productOf(body: RigidBody): Product | undefined {
  const { item } = tagOf(body);
  return item && CATALOGUE[item.kind];
}

/** What is wrong when a solid body stands in another body or in a zone. */
function describe(place: RigidBody, intruder: RigidBody, world: PhysicsWorld): string {
  const { zone } = tagOf(place);
  if (!zone) return `${intruder.name} overlaps ${place.name}`;
  if (zone === 'window') return `${intruder.name} is in front of the window`;
  if (zone !== 'walkway') return `The ${zone} of ${place.name} hits ${intruder.name}`;
  const unit = world.bodies.find((body) => !body.sensor && idOf(body) === idOf(place))!;
  const { distance } = distanceBetween(unit, intruder, { plane: 'xz' });
  // In the order of their age, so that two units that face each other give one line.
  const [first, second] = world.bodies.filter((body) => body === unit || body === intruder);
  const centimetres = Math.round(distance * 1000) / 10;
  return `The walkway between ${first.name} and ${second.name} is ${centimetres} cm, and needs ${WALKWAY * 100}`;
}

/** The unit whose worktop a body stands on, if any. */
export function worktopUnder(body: RigidBody): RigidBody | undefined {
  const filter = (other: RigidBody): boolean => !!productOf(other)?.worktop;
  return gapAlong(body, [0, -1, 0], { maxDistance: TOUCHING, filter })?.body;
}

export function brokenRules(world: PhysicsWorld): BrokenRule[] {
  const broken = new Map<string, number>();
  const filter = (a: RigidBody, b: RigidBody): boolean => idOf(a) !== idOf(b);
  for (const { a, b } of overlapsIn(world, { sensors: true, depth: false, filter })) {
    const [place, intruder] = b.sensor ? [b, a] : [a, b];
    broken.set(describe(place, intruder, world), (idOf(intruder) ?? idOf(place))!);
  }

  const within = world.bodies.find((body) => tagOf(body).zone === 'room');
  const walls = world.bodies.filter(({ name }) => name in FAR_WALLS);
  for (const body of world.bodies) {
    const { item, zone } = tagOf(body);
    if (!item || zone) continue;
    if (overlapsOf(body, { within, filter: () => false }).length > 0)
      broken.set(`${body.name} is not inside the room`, item.id);
    const { mount } = CATALOGUE[item.kind];
    if (mount === 'worktop' && !worktopUnder(body)) broken.set(`${body.name} is not on a worktop`, item.id);
    if (mount === 'wall' && walls.every((wall) => distanceBetween(body, wall).distance > TOUCHING))
      broken.set(`${body.name} is not on a wall`, item.id);
  }
  return Array.from(broken, ([text, id]) => ({ text, id }));
}
