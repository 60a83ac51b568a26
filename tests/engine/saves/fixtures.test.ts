/**
 * Opens the saves of every format version. A folder of fixtures is never changed. For a new version,
 * `WRITE_FIXTURES=1 npx vitest run fixtures` adds one.
 */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  type PhysicsWorld,
  type Shape,
  characterOf,
  createWorld,
  loadShape,
  loadWorld,
  saveShape,
  saveWorld,
  vehicleOf,
} from 'react-three-bodies/engine';
import { SHAPES, sampleWorld } from './samples.js';

const FOLDER = `${import.meta.dirname}/fixtures`;
const CURRENT = `v${saveShape(SHAPES.box)[0]}`;
const LATER_STEPS = 20;
const ORIGINS = [-3, 0.1, 3].flatMap((x) => [-3, 3].flatMap((y) => [-2, 2].map((z) => [x, y, z])));

/** What a user can see of a shape. */
function shapeFacts(shape: Shape) {
  const world = createWorld();
  world.createBody({ type: 'fixed', shape });
  const hits = ORIGINS.map(([x, y, z]) => world.raycast([x, y, z], [0.15 - x, 0.1 - y, 0.05 - z]));
  return { kind: shape.kind, volume: shape.volume, hits: hits.map((hit) => [hit?.distance, hit?.part]) };
}

/** What a user can see of a world, and where its bodies are a little later. */
function worldFacts(world: PhysicsWorld) {
  const { stepCount } = world;
  const bodies = world.bodies.map((body) => ({
    ...body.getOptions(),
    shape: body.getOptions().shape?.kind,
    ignore: body.getOptions().ignore?.map(({ name }) => name),
    sleeping: body.sleeping,
    mass: body.mass,
    isCharacter: characterOf(body) !== null,
    wheels: vehicleOf(body)?.wheels.length,
  }));
  const joints = world.joints.map(({ type, a, b, value }) => ({ type, a: a.name, b: b?.name, value }));
  world.step(LATER_STEPS);
  return { now: { stepCount, bodies, joints }, later: world.bodies.map((body) => body.getPosition()) };
}

function writeFixtures(folder: string) {
  const world = sampleWorld();
  world.step(90);
  // It throws if the folder is there.
  mkdirSync(folder);
  for (const [name, shape] of Object.entries(SHAPES))
    writeFileSync(`${folder}/${name}.shape`, saveShape(shape));
  writeFileSync(`${folder}/sample.world`, saveWorld(world));
  const shapes = Object.entries(SHAPES).map(([name, shape]) => [name, shapeFacts(shape)]);
  const facts = { shapes: Object.fromEntries(shapes), world: worldFacts(world) };
  writeFileSync(`${folder}/facts.json`, JSON.stringify(facts));
}

/** As `toMatchObject`, which lets later releases add options, but with numbers only close. */
function expectFacts(actual: unknown, expected: unknown, digits: number) {
  const close = (_: string, value: unknown) =>
    typeof value === 'number' ? expect.closeTo(value, digits) : value;
  expect(JSON.parse(JSON.stringify(actual))).toMatchObject(JSON.parse(JSON.stringify(expected), close));
}

if (process.env.WRITE_FIXTURES) writeFixtures(`${FOLDER}/${CURRENT}`);

test('the current format has fixtures', () => {
  expect(readdirSync(FOLDER)).toContain(CURRENT);
});

describe.each(readdirSync(FOLDER))('format %s', (version) => {
  const read = (name: string) => readFileSync(`${FOLDER}/${version}/${name}`);
  const facts = JSON.parse(read('facts.json').toString());

  test.each(Object.keys(facts.shapes))('the shape "%s" opens as it was', (name) => {
    expectFacts(shapeFacts(loadShape(read(`${name}.shape`))), facts.shapes[name], 6);
  });

  test.each([true, false])('the world opens as it was and runs on, with caches: %s', (caches) => {
    const { now, later } = worldFacts(loadWorld(read('sample.world'), { caches }));
    expectFacts(now, facts.world.now, 5);
    expectFacts(later, facts.world.later, 1);
  });
});
