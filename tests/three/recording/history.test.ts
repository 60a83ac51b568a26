import { box, createWorld, halfSpace, triangleMesh } from 'react-three-bodies';
import { PlaneGeometry } from 'three';
import { expect, test, vi } from 'vitest';
import { History } from '../../../src/three/recording/history.js';

const MEGABYTE = 2 ** 20;

function heap(budget: number) {
  const world = createWorld({ canSleep: false });
  const floor = world.createBody({ type: 'fixed', shape: halfSpace() });
  for (let i = 0; i < 20; i++)
    world.createBody({ shape: box([1, 1, 1]), position: [0.1 * i, 1 + 1.1 * i, 0] });
  const history = new History(world, budget);
  world.internals.onChange = () => void (history.isMoving || history.worldChanged());
  const hashes: string[] = [];
  const run = (count: number, act?: () => void) => {
    for (let i = 0; i < count; i++) {
      act?.();
      history.record();
      hashes[world.stepCount] = world.hash();
      world.step();
      history.stepTaken();
    }
  };
  return { world, floor, history, hashes, run };
}

test('steps that nothing disturbed need few keyframes', () => {
  const { world, run } = heap(Infinity);
  const snapshot = vi.spyOn(world, 'snapshot');
  run(300);
  expect(snapshot.mock.calls.length).toBeLessThan(12);
});

test('past its budget it forgets the oldest steps, and the others stay exact', () => {
  const { world, history, hashes, run } = heap(2 * MEGABYTE);
  const push = () => world.bodies[1].applyImpulse([0.01, 0, 0]);
  run(400, push);
  const kept = history.lastStep - history.firstStep;
  run(400, push);
  expect(history.firstStep).toBeGreaterThan(700);
  expect(history.lastStep - history.firstStep).toBeLessThan(1.5 * kept);
  for (let step = 799; step >= history.firstStep; step--) {
    history.goTo(step);
    expect(world.hash()).toBe(hashes[step]);
  }
});

test('before it forgets a step, it gives up keyframes that it can find again', () => {
  const { world, history, hashes, run } = heap(MEGABYTE);
  run(1500, () => world.stepCount === 700 && world.bodies[1].applyImpulse([0, 9, 0]));
  expect(history.firstStep).toBe(0);
  for (const step of [1499, 710, 700, 699, 200, 0]) {
    history.goTo(step);
    expect(world.hash()).toBe(hashes[step]);
  }
});

test('a collider that is new in every step counts against the budget', () => {
  const { attributes, index } = new PlaneGeometry(50, 50, 60, 60).rotateX(-Math.PI / 2);
  const { floor, history, run } = heap(4 * MEGABYTE);
  run(40, () => floor.set({ shape: triangleMesh(attributes.position.array, index!.array) }));
  const leastBytes = attributes.position.array.byteLength + 2 * index!.array.byteLength;
  expect(history.lastStep - history.firstStep).toBeLessThan((4 * MEGABYTE) / (2 * leastBytes));
});
