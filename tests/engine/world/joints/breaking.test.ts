import { describe, expect, test } from 'vitest';
import { type PhysicsJoint, box, createWorld, sphere } from 'react-three-bodies/engine';
import { G, cube, positionOf, space, velocityOf } from '../scenes.js';

function shelf(options = {}) {
  const world = createWorld();
  const a = world.createBody({ shape: box([0.4, 0.02, 1]), mass: 5, position: [0.2, 0, 0] });
  const joint = world.createJoint({ type: 'fixed', a, anchor: [-0.2, 0, 0], ...options });
  const broken: PhysicsJoint[] = [];
  world.on('jointBreak', (event) => broken.push(event.joint));
  return { world, a, joint, broken };
}

describe('a joint’s load', () => {
  test('is a shelf’s weight and its moment, asleep too', () => {
    const { world, a, joint } = shelf();
    world.step(60);
    expect(a.sleeping).toBe(true);
    expect(joint.force).toBeCloseTo(5 * G, 1);
    expect(joint.torque).toBeCloseTo(5 * G * 0.2, 1);
  });

  test('is m v² / r on a whirling rod', () => {
    const world = space();
    const a = world.createBody({
      shape: sphere(0.05),
      mass: 2,
      position: [1, 0, 0],
      linearVelocity: [0, 3, 0],
    });
    const rod = world.createJoint({ type: 'rod', a, anchorB: [0, 0, 0] });
    world.step(10);
    expect(rod.force).toBeCloseTo(18, 0);
  });
});

describe('breaking', () => {
  test.each([
    [{ breakForce: 51 }, 0],
    [{ breakForce: 47 }, 1],
    [{ breakTorque: 10.2 }, 0],
    [{ breakTorque: 9.4 }, 1],
  ])('with %o, a shelf breaks %s times', (strength, count) => {
    const { world, a, joint, broken } = shelf(strength);
    world.step(60);
    expect(broken).toEqual(Array(count).fill(joint));
    expect([joint.removed, positionOf(a).y < -1]).toEqual([count > 0, count > 0]);
  });

  test('a sleeping joint breaks when it is weakened, and keeps the force that broke it', () => {
    const { world, joint, broken } = shelf();
    world.step(60);
    joint.set({ breakForce: 40 });
    world.step(2);
    expect(broken).toEqual([joint]);
    expect(joint.force).toBeGreaterThan(40);
  });

  test('a weak joint does not stop a cannonball', () => {
    const world = space();
    const a = world.createBody({ shape: sphere(0.1), mass: 10, linearVelocity: [100, 0, 0] });
    world.createJoint({ type: 'ball', a, breakForce: 100 });
    world.step(5);
    expect(world.joints).toEqual([]);
    expect(velocityOf(a).x).toBeGreaterThan(98);
  });
});

test('a disabled joint lets go, lets its bodies collide, and takes hold again', () => {
  const world = space();
  const [a, b] = [0, 0.8].map((x) => world.createBody({ shape: cube, position: [x, 0, 0] }));
  const joint = world.createJoint({ type: 'fixed', a, b, enabled: false });
  const distance = () => positionOf(a).distanceTo(positionOf(b));
  world.step(60);
  expect(distance()).toBeGreaterThan(0.99);
  expect(joint.force).toBe(0);
  joint.set({ enabled: true });
  world.step(60);
  expect(distance()).toBeCloseTo(0.8, 3);
});
