import { box, capsule, createCharacter, createVehicle, cylinder } from 'react-three-bodies/engine';
import { seededRandom } from '../../../src/engine/math/random.js';
import type { Run } from '../run.js';
import { addGround, fixedShapes, hills } from './props.js';

export function characters(run: Run) {
  const world = run.world();
  const random = seededRandom(13);
  addGround(world, -1);
  world.createBody({ type: 'fixed', shape: hills(random, 30, 0.5) });
  world.createBody({ type: 'fixed', shape: fixedShapes().closedMesh, position: [-3, 0, 2] });
  world.createBody({
    type: 'fixed',
    shape: box([4, 0.2, 9]),
    position: [6, 1, 0],
    quaternion: [0, 0, 0.5, 1],
  });
  world.createBody({
    type: 'kinematic',
    shape: cylinder(1.5, 0.2),
    position: [0, 0, 4],
    angularVelocity: [0, 1, 0],
  });
  const walkers = [capsule(0.3, 1.2), box([0.5, 1.6, 0.5]), cylinder(0.3, 1.6)].map((shape, i) => {
    world.createBody({ type: 'fixed', shape: box([2, 0.2, 9]), position: [2.5 + 0.4 * i, 0.2 * i, 0] });
    world.createBody({ shape: box([0.6, 0.6, 0.6]), mass: 10, position: [1, 0.4, 2 * i] });
    const body = world.createBody({ type: 'kinematic', shape, position: [0, 1.1, 2 * i] });
    return { body, character: createCharacter(body, { maxSlope: 0.7 + 0.1 * i, stepHeight: 0.4 }) };
  });
  let jumps = 0;
  run.step(world, 360, (step) => {
    for (const { character } of walkers) {
      character.move([step < 150 ? 2.5 : -3, 0, random(-1, 1)]);
      if (step % 100 === 99 && character.jump(4)) jumps++;
      run.note(`character at step ${step}`, [character.ground, character.getVelocity()]);
    }
  });
  run.require('they walk and jump', jumps > 2 && walkers.some(({ body }) => body.getPosition().x < -2));
}

export function vehicles(run: Run) {
  const world = run.world();
  addGround(world, -1);
  world.createBody({ type: 'fixed', shape: hills(seededRandom(14), 60, 0.6) });
  const cars = [undefined, 0.25].map((width, i) => {
    const body = world.createBody({ shape: box([1.6, 0.4, 4]), mass: 900, position: [8 * i, 0.8, 9] });
    world.createBody({ shape: box([3, 0.1, 1]), mass: 20, position: [8 * i, 0.1, 4] });
    const wheels = [-1.3, 1.3].flatMap((z) =>
      [-0.8, 0.8].map((x) => ({
        position: [x, -0.35, z],
        radius: 0.35,
        width,
        steered: z < 0,
        driven: z > 0,
      })),
    );
    return createVehicle(body, { wheels });
  });
  let topSpeed = 0;
  run.step(world, 360, (step) => {
    for (const car of cars) {
      car.drive(
        step < 260
          ? { torque: 700, steer: step < 120 ? 0 : 0.4 }
          : { torque: 0, brake: [900, 900, Infinity, Infinity] },
      );
      const wheels = car.wheels.map((it) => [it.position, it.quaternion, it.spin, it.slip, it.ground]);
      run.note(`wheels at step ${step}`, wheels);
      topSpeed = Math.max(topSpeed, car.speed);
    }
  });
  run.require('they drive', topSpeed > 3);
}
