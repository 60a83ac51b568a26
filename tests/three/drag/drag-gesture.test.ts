import fc from 'fast-check';
import { box, createWorld, type DragMode, type RigidBody } from 'react-three-bodies';
import { Matrix4, Object3D, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { OBB } from 'three/addons/math/OBB.js';
import { expect, test } from 'vitest';
import { readRules } from '../../../src/three/drag/drag-controller.js';
import { DragPlane } from '../../../src/three/drag/drag-plane.js';
import { DragGesture } from '../../../src/three/drag/drag-gesture.js';

const STEP = Math.PI / 6;

/** A pen of 18 mm walls, 4 m across, with a pillar, three loose crates and the cabinet to drag. */
function pen(): { cabinet: RigidBody; boxes: Map<RigidBody, number[]> } {
  const world = createWorld();
  const boxes = new Map<RigidBody, number[]>();
  const add = (type: RigidBody['type'], size: number[], x: number, z: number): RigidBody => {
    const body = world.createBody({ type, shape: box(size), position: [x, size[1] / 2, z] });
    boxes.set(body, size);
    return body;
  };
  for (const side of [-2.009, 2.009]) {
    add('fixed', [0.018, 2, 4], side, 0);
    add('fixed', [4, 2, 0.018], 0, side);
  }
  add('fixed', [0.3, 2, 0.3], 1, 1);
  for (const [x, z] of [
    [-1, 0],
    [-1.5, 0.1],
    [0.3, -1.2],
  ])
    add('dynamic', [0.4, 0.4, 0.4], x, z);
  return { cabinet: add('kinematic', [1.1, 1, 0.5], 0, 0), boxes };
}

/** three's own oriented box, 0.2 mm smaller all round. */
function obbOf(body: RigidBody, size: number[]): OBB {
  const obb = new OBB(
    body.getPosition(new Vector3()),
    new Vector3(...size).multiplyScalar(0.5).subScalar(2e-4),
  );
  obb.rotation.setFromMatrix4(new Matrix4().makeRotationFromQuaternion(body.getQuaternion(new Quaternion())));
  return obb;
}

const reach = fc.integer({ min: -4000, max: 4000 }).map((millimetres) => millimetres / 1000);
const action = fc.tuple(fc.constantFrom('drag', 'drag', 'turn', 'step'), reach, reach);

test.each<DragMode>(['block', 'push'])(
  'in %s mode no gesture overlaps, escapes or ends between steps, and all is undone to the bit',
  (mode) => {
    const options = fc.record({
      snap: fc.constantFrom(0, 0.05),
      grid: fc.constantFrom(0, 0.1),
      gap: fc.constantFrom(0, 0.005),
    });
    const property = fc.property(
      options,
      fc.array(action, { minLength: 8, maxLength: 12 }),
      (props, actions) => {
        const { cabinet, boxes } = pen();
        const poses = (): unknown =>
          [...boxes.keys()].map((body) => [body.getPosition(), body.getQuaternion()]);
        const before = poses();
        const frame = new DragPlane(new Object3D(), 'xz');
        const gesture = new DragGesture(
          cabinet,
          frame,
          readRules({ mode, turnStep: STEP, ...props }),
          undefined,
        );
        for (const [kind, x, z] of actions) {
          if (kind === 'drag') gesture.dragBy(new Vector3(x, 0, z));
          else if (kind === 'turn') gesture.turnBy(x);
          else gesture.turnOneStep(x < 0 ? -1 : 1);

          const all = [...boxes].map(([body, size]) => obbOf(body, size));
          all.forEach((obb, i) => {
            expect(
              all.slice(0, i).findIndex((other) => other.intersectsOBB(obb)),
              `box ${i} overlaps`,
            ).toBe(-1);
            expect(Math.max(Math.abs(obb.center.x), Math.abs(obb.center.z))).toBeLessThan(2.01);
          });
          const { y, w } = cabinet.getQuaternion();
          const steps = (2 * Math.atan2(y, w)) / STEP;
          expect(steps).toBeCloseTo(Math.round(steps), 6);
        }
        gesture.revert();
        expect(poses()).toEqual(before);
      },
    );
    fc.assert(property, { seed: 4, numRuns: 25 });
  },
);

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
  const gesture = new DragGesture(
    pusher,
    new DragPlane(new Object3D(), 'xz'),
    readRules({ mode: 'push' }),
    undefined,
  );
  for (let x = 0.1; x < 1.2; x += 0.06) {
    gesture.dragBy(new Vector3(x, 0, 0));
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
  const frame = new DragPlane(new Object3D(), plane);
  expect(frame.unitTowards(1, 0, camera).distanceTo(new Vector3(...right))).toBe(0);
  expect(frame.unitTowards(0, 1, camera).distanceTo(new Vector3(...up))).toBe(0);
});
