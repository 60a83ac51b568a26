import fc from 'fast-check';
import { type DraggableProps, type DragMode, type RigidBody, box, resizeTo } from 'react-three-bodies';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { OBB } from 'three/addons/math/OBB.js';
import { expect, test } from 'vitest';
import { changeLevel, stepBy } from '../../../src/three/drag/pipeline/key-steps.js';
import { turnBy } from '../../../src/three/drag/pipeline/turning.js';
import { at, begin, dragTo, kitchen, pointAt } from './kitchen.js';

const STEP = Math.PI / 6;

/** three's own oriented box, smaller all round by what counts as touching. */
function obbOf(body: RigidBody, size: number[]): OBB {
  const half = new Vector3(...size).multiplyScalar(0.5).subScalar(body.type === 'dynamic' ? 5.1e-3 : 2e-4);
  const obb = new OBB(at(body), half);
  obb.rotation.setFromMatrix4(new Matrix4().makeRotationFromQuaternion(body.getQuaternion(new Quaternion())));
  return obb;
}

function expectSound(sizes: Map<RigidBody, number[]>) {
  const boxes = [...sizes].map(([body, size]) => ({ body, obb: obbOf(body, size) }));
  for (const { body, obb } of boxes.filter(({ body }) => body.type !== 'fixed')) {
    const hit = boxes.filter((other) => other.body !== body && other.obb.intersectsOBB(obb));
    expect(
      hit.map((other) => other.body.name),
      `what ${body.name} overlaps`,
    ).toEqual([]);
    const { x, y, z } = obb.center;
    expect(Math.max(Math.abs(x), Math.abs(z), y - 0.501, -y + 2), `${body.name} is in the room`).toBeLessThan(
      2,
    );
  }
}

function furnish() {
  const scene = kitchen();
  const { add, cabinet } = scene;
  const run = [-1.7, -1.1, 0.1].map((x) => cabinet(x));
  for (const x of [-1, 0.3]) add('crate', [0.4, 0.4, 0.4], [x, 0.2, 0.5], { type: 'dynamic' });
  add('pillar', [0.3, 2.5, 0.3], [1, 1.25, 1], { type: 'fixed' });
  const pieces: [RigidBody, DraggableProps][] = [
    [run[0], { with: [run[1]], carry: true }],
    [run[1], { backTo: ['wall'], carry: true }],
    [run[2], { backTo: ['wall'], on: ['floor'], maxTilt: 0 }],
    [add('table', [1.1, 0.7, 0.5], [0, 0.35, -0.4]), {}],
    [add('kettle', [0.2, 0.25, 0.2], [-1.1, 1.025, -1.7]), { on: ['floor', 'top'] }],
    [add('wall unit', [0.6, 0.7, 0.3], [0, 1.8, -1.85]), { on: ['wall'], side: 'back', maxTilt: 0 }],
  ];
  return { ...scene, pieces };
}

const reach = fc.integer({ min: -3000, max: 3000 }).map((millimetres) => millimetres / 1000);
const action = fc.tuple(fc.constantFrom('drag', 'drag', 'drag', 'turn', 'key', 'key', 'level'), reach, reach);
const plan = fc.record({
  piece: fc.nat(5),
  isFenced: fc.boolean(),
  ending: fc.constantFrom('drop', 'drop', 'drop', 'cancel', 'resize', 'arrive'),
  width: fc.integer({ min: 3, max: 14 }).map((tenths) => tenths / 10),
  actions: fc.array(action, { minLength: 1, maxLength: 4 }),
  props: fc.record({
    snap: fc.constantFrom(0, 0.05),
    grid: fc.constantFrom(0, 0, 0.1),
    gap: fc.constantFrom(0, 0, 0.005),
    guides: fc.boolean(),
  }),
});

test.each<DragMode>(['block', 'hop', 'highlight', 'push'])(
  'in %s mode no run of gestures and resizes commits an overlap or leaves the room, and a cancel is exact',
  (mode) => {
    const property = fc.property(fc.array(plan, { minLength: 8, maxLength: 12 }), (plans) => {
      const { world, pieces, room, sizes } = furnish();
      for (const { piece, isFenced, ending, width, actions, props } of plans) {
        const [body, own] = pieces[piece];
        // The walls alone must hold in what is never allowed to jump them.
        const within =
          isFenced || ending === 'arrive' || mode === 'hop' || mode === 'highlight' ? room : undefined;
        const hash = world.hash();
        const gesture = begin(body, { mode, turnStep: STEP, within, ...props, ...own }, ending === 'arrive');
        for (const [kind, x, z] of ending === 'arrive' ? [] : actions) {
          if (kind === 'turn') turnBy(gesture, x);
          else if (kind === 'key')
            stepBy(gesture, new Vector3(x, 0, z).projectOnPlane(gesture.plane.normal).setLength(0.1), false);
          else if (kind === 'level' && own.on) changeLevel(gesture, Math.sign(x));
          else if (own.on) pointAt(gesture, [x, own.side ? 1.5 + z / 2 : 0.4, z], [0.5, 3, 1.5]);
          else dragTo(gesture, [x, 0, z]);
          if (mode !== 'highlight') expectSound(sizes);
        }
        if (ending === 'arrive') gesture.arrive();
        if (ending === 'cancel' || !gesture.drop()) {
          gesture.revert();
          expect(world.hash()).toBe(hash);
        }
        const size = [width, ...sizes.get(body)!.slice(1)];
        if (ending === 'resize' && resizeTo(body, box(size), { push: true, plane: 'xz', within: room }).fits)
          sizes.set(body, size);
        expectSound(sizes);
      }
    });
    fc.assert(property, { seed: 4, numRuns: 30 });
  },
);
