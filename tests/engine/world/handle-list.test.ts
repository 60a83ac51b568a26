import { createWorld, type RigidBody, sphere } from 'react-three-bodies/engine';
import { expect, it } from 'vitest';
import { randomIndex, seededRandom } from '../../../src/engine/math/random.js';

const shape = sphere(0.4);
const serials = (bodies: readonly RigidBody[]): number[] => bodies.map(({ serial }) => serial);

function crowdedWorld(count: number) {
  const world = createWorld();
  let made = 0;
  const add = (): RigidBody => world.createBody({ type: 'fixed', shape, position: [made++, 0, 0] });
  return { world, add, expected: Array.from({ length: count }, add) };
}

it('`bodies` agrees with a plain array, and a list once read never changes', () => {
  const { world, add, expected } = crowdedWorld(900);
  const random = seededRandom(1);
  const kept: [readonly RigidBody[], RigidBody[]][] = [];
  for (let turn = 0; expected.length > 0; turn++) {
    const { bodies } = world;
    const index = randomIndex(random, expected.length);
    expect(bodies.length).toBe(expected.length);
    expect(bodies[index] === expected[index] && bodies.at(-1) === expected.at(-1)).toBe(true);
    if (turn % 37 === 0) kept.push([bodies, [...expected]]);
    if (turn % 500 === 499) expect(serials(bodies)).toEqual(serials(expected));
    if (random() < 0.25) expected.push(add());
    else expected.splice(index, 1)[0].remove();
  }
  for (const [bodies, then] of kept) expect(serials(bodies)).toEqual(serials(then));
});

it('a long list that is read between removals still acts as a frozen array', () => {
  const { world, expected } = crowdedWorld(900);
  const checks: ((bodies: readonly RigidBody[]) => boolean)[] = [
    (bodies) => Array.isArray(bodies) && bodies === world.bodies,
    (bodies) => Object.isFrozen(bodies),
    (bodies) => Object.keys(bodies).length === expected.length,
    (bodies) => bodies[bodies.length] === undefined && bodies[-1] === undefined,
    (bodies) => [...bodies].every((body, i) => body === expected[i]),
    (bodies) => expected.concat(bodies).length === 2 * expected.length,
    (bodies) => !Reflect.set(bodies, 0, null) && !Reflect.deleteProperty(bodies, 0),
    (bodies) => !Reflect.setPrototypeOf(bodies, null),
  ];
  for (const check of checks) {
    for (let i = 0; i < 40; i++) world.bodies[0].remove();
    expected.splice(0, 40);
    expect(check(world.bodies), String(check)).toBe(true);
  }
});
