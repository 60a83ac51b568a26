import { expect, test } from 'vitest';
import { type PhysicsWorld, box, createWorld, sphere } from 'react-three-bodies/engine';
import { chain, range } from './joints/rigs.js';

/** The count that, when it is asked for, gives the same bits as the default. */
function substepsFor(build: (world: PhysicsWorld) => void) {
  const hashWith = (substeps?: number) => {
    const world = createWorld({ substeps });
    build(world);
    world.step(3);
    return world.hash();
  };
  const hash = hashWith();
  return range(17).find((count) => count > 0 && hashWith(count) === hash);
}

test.each([
  ['a crate', box([0.5, 0.5, 0.5]), 4],
  ['a 10 cm cube', box([0.1, 0.1, 0.1]), 8],
  ['a die', box([0.016, 0.016, 0.016]), 16],
  ['a marble', sphere(0.008), 4],
])('%s gets the substeps that the manual says', (_, shape, count) => {
  expect(substepsFor((world) => world.createBody({ shape }))).toBe(count);
});

test('small links need half as many as loose ones, unless they are heavily loaded or driven', () => {
  const links = { count: 5, length: 0.15 };
  const loose = substepsFor((world) => world.createBody({ shape: box([0.15, 0.03, 0.03]) }))!;
  expect(substepsFor((world) => chain(world, links))).toBe(Math.ceil(loose / 2));
  expect(substepsFor((world) => chain(world, { ...links, weight: 300 }))).toBe(loose);
  const drive = (world: PhysicsWorld) => {
    const [a] = chain(world, { ...links, isHeld: false }).links;
    world.createJoint({ type: 'hinge', a, motor: { velocity: 1 } });
  };
  expect(substepsFor(drive)).toBe(loose);
});
