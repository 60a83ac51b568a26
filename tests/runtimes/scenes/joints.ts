import { box, capsule, type JointOptions, type RigidBody, sphere } from 'react-three-bodies/engine';
import { seededRandom } from '../../../src/engine/math/random.js';
import { randomJoint } from '../../engine/world/joints/random-mechanism.js';
import { randomVector } from '../../engine/world/scenes.js';
import type { Run } from '../run.js';
import { addGround, movingShapes, pour } from './props.js';

const MOTORS = [
  { velocity: 3, maxForce: 2 },
  { target: 0.4 },
  { target: -0.3, frequency: 2, dampingRatio: 0.3 },
];
const KINDS: Omit<JointOptions, 'a'>[] = [
  { type: 'fixed' },
  { type: 'ball' },
  { type: 'ball', axis: [1, 2, 3], swing: 0.6, twist: [-0.3, 0.2], friction: 0.01 },
  ...(['hinge', 'slider'] as const).flatMap((type) =>
    [{}, { limits: [-0.3, 0.5], friction: 0.02 }, ...MOTORS.map((motor) => ({ motor }))].map((options) => ({
      ...options,
      type,
      axis: [1, 0.3, 0.2],
    })),
  ),
  { type: 'spring', frequency: 3, dampingRatio: 0.1 },
  { type: 'rope', collide: true },
  { type: 'rod' },
];

/** For each kind, a body on the world and another on that body. */
function hangPairs(run: Run, strength: Partial<JointOptions>) {
  const world = run.world();
  const random = seededRandom(8);
  KINDS.forEach((kind, i) => {
    const [a, b] = [0, 1].map((row) =>
      world.createBody({
        shape: box([0.3, 0.4, 0.5]),
        position: [0.5 * row, -0.6 * row, 4 * i],
        angularVelocity: randomVector(random, 5),
      }),
    );
    world.createJoint({ ...kind, ...strength, a, anchor: [0, 0.4, 0], anchorB: [0, 0.45, 4 * i] });
    world.createJoint({ ...kind, ...strength, a, b, anchor: [0.2, -0.3, 0] });
  });
  return world;
}

export function everyJoint(run: Run) {
  run.step(hangPairs(run, {}), 240);
}

export function breakingJoints(run: Run) {
  const world = hangPairs(run, { breakForce: 9, breakTorque: 3 });
  world.on('jointBreak', ({ joint }) =>
    run.note(`break at step ${world.stepCount}`, [joint.type, joint.a, joint.b]),
  );
  run.step(world, 120, (step) => world.bodies.forEach((body) => body.applyForce([0, -step / 20, 0])));
  run.require('joints break', world.joints.length < KINDS.length);
}

export function mechanismsWithLoops(run: Run) {
  const shapes = Object.values(movingShapes());
  for (const seed of [9, 10, 11]) {
    const world = run.world();
    const random = seededRandom(seed);
    addGround(world);
    const bodies = pour(world, shapes, random);
    bodies.forEach((body, i) => {
      for (const back of i % 4 ? [1] : [1, 3]) {
        if (i >= back) world.createJoint(randomJoint(random, body, bodies[i - back], 0.6));
      }
    });
    run.step(world, 120);
  }
}

export function aNet(run: Run) {
  const world = run.world();
  const side = 9;
  const knots: RigidBody[] = [];
  for (let i = 0; i < side * side; i++) {
    const [x, z] = [i % side, Math.floor(i / side)];
    const type = x % (side - 1) || z % (side - 1) ? 'dynamic' : 'fixed';
    const a = world.createBody({ type, shape: sphere(0.1), mass: 1, position: [0.3 * x, 0, 0.3 * z] });
    if (x > 0) world.createJoint({ type: 'rope', a, b: knots[i - 1] });
    if (z > 0) world.createJoint({ type: 'rod', a, b: knots[i - side] });
    knots.push(a);
  }
  world.createBody({ shape: capsule(0.3, 0.5), mass: 9, position: [1.1, 1.5, 1.3] });
  run.step(world, 120);
}

export function grabs(run: Run) {
  const world = run.world();
  addGround(world);
  const [first, second] = pour(world, Object.values(movingShapes()), seededRandom(12));
  run.step(world, 60);
  const holds = [first.grab(first.getPosition()), second.grab([0, 0.3, 0], { frequency: 2, maxForce: 9 })];
  run.step(world, 90, (step) => {
    holds[0].moveTo([0, step / 30, 0], [step / 90, 0, 0.2, 1]);
    holds[1].moveTo([step / 30, 1, 0]);
  });
  run.require('a grab lifts', first.getPosition().y > 2);
  for (const hold of holds) hold.release();
  run.step(world, 30);
}
