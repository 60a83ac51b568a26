import { box, createWorld } from 'react-three-bodies';
import { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { readRules } from '../../../src/three/drag/drag-rules.js';
import { DragPlane } from '../../../src/three/drag/pipeline/drag-plane.js';
import { begin, dragTo } from './kitchen.js';

test('a push keeps up with the pointer through staggered rows of loose bricks, until they are packed against a wall', () => {
  const world = createWorld();
  world.createBody({ type: 'fixed', shape: box([0.1, 1, 9]), position: [2.05, 0, 0] });
  for (let i = 0; i < 25; i++) {
    const row = Math.floor(i / 5);
    world.createBody({
      shape: box([0.17, 0.2, 0.19]),
      position: [0.5 + row * 0.175, 0, ((i % 5) - 2 + (row % 2) / 2) * 0.2],
    });
  }
  const pusher = world.createBody({ type: 'kinematic', shape: box([0.5, 0.5, 0.5]) });
  const gesture = begin(pusher, { mode: 'push' });
  for (let x = 0.1; x < 1.2; x += 0.06) {
    dragTo(gesture, [x, 0, 0]);
    expect(pusher.getPosition().x).toBeCloseTo(Math.min(x, 2 - 5 * 0.17 - 0.25), 3);
  }
});

test.each([
  ['xz', [1, 5, 6], [1, 0, 0], [0, 0, -1]],
  ['xz', [-6, 5, 1], [0, 0, 1], [1, 0, 0]],
  ['xy', [1, 2, 6], [1, 0, 0], [0, 1, 0]],
  ['xy', [1, 2, -6], [-1, 0, 0], [0, 1, 0]],
  ['yz', [6, 2, 1], [0, 0, -1], [0, 1, 0]],
  ['yz', [-1, 4, 6], [0, 0, 1], [0, 1, 0]],
] as const)('in %s, seen from %j, right is %j and up is %j', (plane, position, right, up) => {
  const camera = new PerspectiveCamera();
  camera.position.fromArray(position);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const frame = new DragPlane(new Object3D(), readRules({ plane }).normal);
  expect(frame.unitTowards(1, 0, camera).distanceTo(new Vector3(...right))).toBe(0);
  expect(frame.unitTowards(0, 1, camera).distanceTo(new Vector3(...up))).toBe(0);
});
