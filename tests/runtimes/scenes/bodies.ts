import { type BodyOptions, box, cylinder, sphere, type WorldOptions } from 'react-three-bodies/engine';
import { seededRandom } from '../../../src/engine/math/random.js';
import { randomTurn, randomVector } from '../../engine/world/scenes.js';
import type { Run } from '../run.js';
import { addGround, fixedShapes, movingShapes, pour } from './props.js';

function heap(run: Run, options: WorldOptions) {
  const world = run.world(options);
  const unit = options.unitsPerMeter;
  const shapes = Object.values(movingShapes(unit));
  addGround(world);
  pour(world, [...shapes, ...shapes], seededRandom(3), unit);
  run.step(world, 240);
  run.require('bodies land', run.heard.has('collisionEnter'));
}

export const everyShapeInAHeap = (run: Run) => heap(run, {});
export const millimetres = (run: Run) => heap(run, { unitsPerMeter: 1000 });
export const otherSettings = (run: Run) =>
  heap(run, { narrowPhase: 'gjk', substeps: 6, timeStep: 1 / 90, gravity: [1, -12, 0], canSleep: false });

export function meshesAndHeightFields(run: Run) {
  const shapes = Object.values(movingShapes());
  for (const shape of Object.values(fixedShapes())) {
    const world = run.world();
    addGround(world, -0.6);
    const body = world.createBody({ type: 'kinematic', shape, angularVelocity: [0, 0.3, 0] });
    let hits = 0;
    body.on('collisionEnter', () => hits++);
    pour(world, shapes, seededRandom(4));
    run.step(world, 120);
    run.require(`bodies land on a ${shape.kind}`, hits > 3);
  }
}

export function stacksAndSleep(run: Run) {
  const world = run.world();
  addGround(world);
  const shape = box([1, 1, 1]);
  for (let row = 0; row < 8; row++) {
    for (let i = row; i < 8; i++) world.createBody({ shape, position: [1.05 * (i - row / 2), row + 0.5, 0] });
  }
  for (const [i, mass] of [0.01, 1, 1000].entries())
    world.createBody({ shape, mass, position: [-5, i + 0.5, 0] });
  run.require('all sleep', run.note('settle', world.settle()));
  world.createBody({ shape: sphere(0.7), mass: 30, position: [3, 2, 5], linearVelocity: [0, 0, -20] });
  run.step(world, 120);
  run.require('a blow wakes them', run.heard.has('wake'));
}

export function fastBodies(run: Run) {
  const world = run.world({ gravity: [0, 0, 0] });
  const random = seededRandom(5);
  for (const x of [-5, 5])
    world.createBody({ type: 'fixed', shape: box([0.01, 900, 900]), position: [x, 0, 0] });
  const shots = Object.values(movingShapes()).map((shape, i) =>
    world.createBody({
      shape,
      position: [0, 2 * i, 0],
      quaternion: randomTurn(random),
      linearVelocity: [random(100, 390), 0, random(-9, 9)],
      angularVelocity: randomVector(random, 40),
      restitution: random(),
    }),
  );
  run.step(world, 40);
  run.require(
    'sweeps stop them',
    shots.every((shot) => Math.abs(shot.getPosition().x) < 5.5),
  );
}

export function bouncesAndSpin(run: Run) {
  const world = run.world();
  addGround(world);
  const ball = { shape: sphere(0.03), restitution: 0.95, rollingFriction: 0.01 };
  const row = [0, 1, 2, 3, 4].map((i) => world.createBody({ ...ball, position: [0.06 * i, 0.03, 0] }));
  world.createBody({ ...ball, position: [-0.5, 0.03, 0.005], linearVelocity: [4, 0, 0] });
  world.createBody({
    shape: box([0.2, 0.03, 0.3]),
    position: [0, 3, 3],
    angularVelocity: [20, 0.1, 0],
    gravityScale: 0,
  });
  world.createBody({
    shape: cylinder(0.1, 0.01),
    position: [0, 0.11, 6],
    quaternion: [1, 0, 0, 1.1],
    angularVelocity: [0, 60, 0],
  });
  run.step(world, 180);
  run.require('a row passes a blow on', row[4].getPosition().x > 0.5);
}

export function bodyOptionsAndForces(run: Run) {
  const world = run.world();
  addGround(world).set({ friction: 0.8, restitution: 0.4 });
  const options: Partial<BodyOptions>[] = [
    ...(['average', 'min', 'multiply', 'max'] as const).map((rule) => ({
      restitution: 0.7,
      restitutionRule: rule,
      frictionRule: rule,
    })),
    { mass: 3, centerOfMass: [0.1, -0.1, 0], inertia: [0.1, 0.2, 0.15] },
    { linearDamping: 0.7, angularDamping: 2, gravityScale: 0.5, density: 700 },
    { enabledTranslations: [true, true, false], enabledRotations: [false, true, true] },
    { lockRotations: true },
  ];
  const bodies = options.map((it, i) =>
    world.createBody({ ...it, shape: box([0.4, 0.5, 0.6]), position: [2 * i, 1, 0] }),
  );
  const random = seededRandom(6);
  run.step(world, 160, (step) => {
    const body = bodies[step % bodies.length];
    body.applyImpulse(randomVector(random, body.mass), body.getPosition());
    body.applyForce(randomVector(random, 9 * body.mass), [0, 0, 0]);
    body.applyTorque(randomVector(random, body.mass));
    body.applyTorqueImpulse(randomVector(random, body.mass / 9));
    run.note('getVelocityAt', body.getVelocityAt([1, 2, 3]));
  });
}

export function sensorsAndFilters(run: Run) {
  const world = run.world();
  addGround(world);
  const slab = { type: 'fixed', shape: box([6, 0.1, 6]) } as const;
  world.createBody({ ...slab, position: [0, 0.8, 0], sensor: true });
  const shelf = world.createBody({ ...slab, position: [0, 0.5, 0], collidesWith: ['held'] });
  const bodies = pour(world, Object.values(movingShapes()), seededRandom(7));
  bodies.forEach((body, i) =>
    body.set({ collisionGroups: [i % 2 ? 'held' : 'free'], ignore: i % 5 ? [] : [shelf] }),
  );
  let refusals = 0;
  world.filterContacts((a, b) => a.type === 'fixed' || (a.serial + b.serial) % 3 > 0 || refusals++ < 0);
  run.step(world, 150);
  run.require('the filter refuses pairs', run.note('refusals', refusals) > 0);
  run.require('bodies pass the sensor', run.heard.has('intersectionExit'));
}

export function conveyorsAndPlatforms(run: Run) {
  const world = run.world();
  const slab = { type: 'fixed', shape: box([4, 0.1, 4]) } as const;
  world.createBody({ ...slab, surfaceVelocity: [0.5, 0, 0.2] });
  world.createBody({ ...slab, position: [5, 1, 0], oneWay: [0, 1, 0] });
  const lift = world.createBody({ ...slab, type: 'kinematic', position: [10, 0, 0] });
  const [carried, thrown, lifted] = [0, 5, 11].map((x) =>
    world.createBody({ shape: box([0.3, 0.3, 0.3]), position: [x, 0.2, 0] }),
  );
  thrown.setLinearVelocity([0, 6, 0]);
  run.step(world, 120, (step) => lift.moveTo([10, step / 100, 0], [0, step / 200, 0, 1]));
  const [{ x }, ...others] = [carried, thrown, lifted].map((body) => body.getPosition());
  run.require('each does its work', x > 0.5 && others.every(({ y }) => y > 1));
}

export function aCrowdMadeInOnePlace(run: Run) {
  const world = run.world();
  addGround(world);
  for (let i = 0; i < 60; i++) world.createBody({ shape: sphere(0.2), position: [0, 1, 0] });
  run.step(world, 60);
}
