import {
  type Connector,
  type DraggableProps,
  type RigidBody,
  connectionsOf,
  overlapsOf,
  triangleMesh,
} from 'react-three-bodies';
import { PlaneGeometry, Ray, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectAt, namesOf } from '../../engine/movement/placement/room.js';
import { changeLevel, stepBy } from '../../../src/three/drag/pipeline/key-steps.js';
import { turnOneStep } from '../../../src/three/drag/pipeline/turning.js';
import { at, begin, dragTo, frontOf, kitchen, pointAt, yaw } from './kitchen.js';

const SLANT = new Vector3(-1, 0, 1).normalize();

/** Taps an arrow: one gesture for each step. */
function tap(body: RigidBody, props: DraggableProps, step: number[], times = 1) {
  for (let i = 0; i < times; i++) {
    const gesture = begin(body, props);
    stepBy(gesture, new Vector3(...step), false);
    if (!gesture.drop()) gesture.revert();
  }
}

describe('a slot', () => {
  test.each(
    [-0.04, -0.005, 0.005, 0.04].flatMap((off) =>
      (['block', 'hop', 'highlight', 'push'] as const).map((mode) => ({ off, mode })),
    ),
  )('K1: draws in a unit that exactly fits, from $off m off centre in $mode mode', ({ off, mode }) => {
    const { cabinet } = kitchen();
    for (const x of [-0.6, 0.6]) cabinet(x);
    const unit = cabinet(off, 0);
    const gesture = begin(unit, { snap: 0.05, mode });
    for (let z = 0; z > -1.69; z -= 0.12) dragTo(gesture, [off, 0, z]);
    expectAt(unit, [0, 0.45, -1.7], 2e-4);
    expect(gesture.drop()).toBe(true);
  });

  test('that is a millimetre too narrow, or farther off than the snap, does not', () => {
    for (const [right, off] of [
      [0.599, 0.01],
      [0.6, 0.06],
    ]) {
      const { cabinet } = kitchen();
      for (const x of [-0.6, right]) cabinet(x);
      const unit = cabinet(off, 0);
      dragTo(begin(unit, { snap: 0.05 }), [off, 0, -1.7]);
      expect(at(unit).z).toBeCloseTo(-1.1, 4);
    }
  });

  test.each([0.603, 0.61])('with a gap, between neighbours at ±%s, keeps that gap', (x) => {
    const { cabinet } = kitchen();
    for (const sign of [-1, 1]) cabinet(sign * x);
    const unit = cabinet(0.04, 0);
    dragTo(begin(unit, { snap: 0.05, gap: 0.003 }), [0.04, 0, -1.7]);
    expectAt(unit, [x - 0.603, 0.45, -1.697], 2e-4);
  });

  test('draws a unit in by the keyboard too', () => {
    const { cabinet } = kitchen();
    for (const x of [-0.6, 0.6]) cabinet(x);
    const unit = cabinet(0.023, -1);
    tap(unit, { snap: 0.05 }, [0, 0, -0.1], 9);
    expectAt(unit, [0, 0.45, -1.7], 2e-4);
  });
});

test.each([0.0005, 0.004])(
  'a model whose feet reach %s m below its origin does all that a clean one does',
  (sunk) => {
    const { cabinet, add, room } = kitchen();
    cabinet(0, 0);
    const body = add('chair', [0.6, 0.9, 0.6], [-1, 0.45 - sunk, 0]);
    const props = { mode: 'hop', backTo: ['wall'], snap: 0.05, within: room } as const;
    const gesture = begin(body, props);
    dragTo(gesture, [0.63, 0, 0]);
    expectAt(body, [0.6, 0.45, 0]);
    gesture.dragHome();
    expect(gesture.drop()).toBe(false);
    gesture.revert();
    expectAt(body, [-1, 0.45 - sunk, 0], 0);
    body.setPosition([0.1, 0.45 - sunk, 0]);
    begin(body, props, true).arrive();
    expect(overlapsOf(body, { within: room })).toEqual([]);
  },
);

describe('backTo', () => {
  test.each([1, 1000])(
    'turns a unit to each wall that it nears, a slanted one too, at %s units to a metre',
    (unit) => {
      const { cabinet } = kitchen(unit);
      const body = cabinet(0, 0);
      const gesture = begin(body, { backTo: ['wall'] });
      dragTo(gesture, [-1.6 * unit, 0, 0]);
      expectAt(body, [-1.7 * unit, 0.45 * unit, 0], 1e-4 * unit);
      expect(frontOf(body).x).toBeCloseTo(1, 6);
      dragTo(gesture, [3 * unit, 0, -3 * unit]);
      expect(frontOf(body).dot(SLANT)).toBeCloseTo(1, 6);
      expect(at(body).dot(SLANT) / unit).toBeCloseTo(0.3 - 3 / Math.SQRT2, 4);
      dragTo(gesture, [0, 0, 0]);
      expectAt(body, [0, 0.45 * unit, 0], 1e-4 * unit);
    },
  );

  test('keeps to its wall into a corner, and changes over once it is pulled along the other', () => {
    const { cabinet } = kitchen();
    const body = cabinet(0);
    const gesture = begin(body, { backTo: ['wall'] });
    for (let x = 0; x > -2.4; x -= 0.1) dragTo(gesture, [x, 0, -1.65]);
    expectAt(body, [-1.7, 0.45, -1.7], 1e-4);
    expect(frontOf(body).z).toBeCloseTo(1, 6);
    for (let z = -1.6; z < -0.95; z += 0.1) dragTo(gesture, [-1.75, 0, z]);
    expectAt(body, [-1.7, 0.45, -1], 1e-4);
    expect(frontOf(body).x).toBeCloseTo(1, 6);
  });

  test('backs a unit that comes sideways into a slot in which it could not turn', () => {
    const { cabinet, add } = kitchen();
    for (const x of [-0.7, 0.7]) cabinet(x);
    const body = add('wide', [0.8, 0.9, 0.6], [0, 0.45, 0], { quaternion: yaw(1.2) });
    const gesture = begin(body, { backTo: ['wall'], snap: 0.05 });
    for (let z = 0; z > -1.8; z -= 0.1) dragTo(gesture, [0.03, 0, z]);
    expectAt(body, [0, 0.45, -1.7], 2e-4);
  });

  test('stands a unit against a skirting board', () => {
    const { cabinet, add } = kitchen();
    add('skirting', [0.015, 0.08, 4], [-1.9925, 0.04, 0], { type: 'fixed' });
    const body = cabinet(0, 0);
    dragTo(begin(body, { backTo: ['wall'] }), [-1.6, 0, 0]);
    expectAt(body, [-1.685, 0.45, 0], 1e-4);
    expect(frontOf(body).x).toBeCloseTo(1, 6);
  });

  test('swings no companion through a wall, and no unit over a low one', () => {
    const { cabinet, add } = kitchen();
    const [lead, other] = [cabinet(0), cabinet(1)];
    const gesture = begin(lead, { backTo: ['wall'], with: [other] });
    for (const [x, z] of [
      [0, -1],
      [-1, -1.2],
      [-1.7, -1.4],
    ])
      dragTo(gesture, [x, 0, z]);
    expect(at(other).z).toBeGreaterThan(-2);
    add('kerb', [0.01, 0.3, 2], [-1.35, 0.15, 1], { type: 'fixed' });
    const body = cabinet(0, 1);
    dragTo(begin(body, { backTo: ['wall'] }), [-1.7, 0, 1]);
    expect(at(body).x).toBeCloseTo(-1.045, 4);
  });

  test('a key on a grid runs along the wall', () => {
    const body = kitchen().add('unit', [0.6, 0.9, 0.56], [0.03, 0.45, -1.72]);
    tap(body, { backTo: ['wall'], grid: 0.1 }, [0.1, 0, 0]);
    expectAt(body, [0.1, 0.45, -1.72]);
  });

  test('does not take a unit through a thin screen', () => {
    const { cabinet, add } = kitchen();
    add('screen', [0.01, 2, 4], [-1.35, 1, 0], { type: 'fixed' });
    const body = cabinet(0, 0);
    dragTo(begin(body, { backTo: ['wall'] }), [-1.7, 0, 0]);
    expect(at(body).x).toBeCloseTo(-1.045, 4);
  });

  test('K10: keys turn a unit that stands askew, also where `within` ends at the wall', () => {
    const { add, room } = kitchen();
    const body = add('askew', [0.6, 0.9, 0.6], [0, 0.45, -1.3], { quaternion: yaw(0.7) });
    tap(body, { backTo: ['wall'], within: room }, [0, 0, -0.1], 5);
    expectAt(body, [0, 0.45, -1.7], 1e-4);
  });

  test('K10: keys leave a wall, and turn to one on the tap after they reach it', () => {
    const { cabinet } = kitchen();
    const body = cabinet(-1.5);
    tap(body, { backTo: ['wall'] }, [0, 0, 0.01]);
    tap(body, { backTo: ['wall'] }, [-0.1, 0, 0], 2);
    expectAt(body, [-1.7, 0.45, -1.69]);
    expect(frontOf(body).z).toBe(1);
    tap(body, { backTo: ['wall'] }, [-0.1, 0, 0]);
    expect(frontOf(body).x).toBeCloseTo(1, 6);
  });
});

describe('on', () => {
  const HUNG = { on: ['wall'], side: 'back', maxTilt: 0 } as const;
  const STOOD = { on: ['floor', 'top'], maxTilt: 0 } as const;

  test('a wall unit goes from wall to wall, level and flush', () => {
    const { add } = kitchen();
    const body = add('unit', [0.6, 0.7, 0.3], [0, 1.8, -1.85]);
    const gesture = begin(body, HUNG);
    pointAt(gesture, [1.5, 1.6, -1.5]);
    expectAt(body, [1.5 + 0.15 * SLANT.x, 1.6, -1.5 + 0.15 * SLANT.z]);
    pointAt(gesture, [0.5, 1.5, 2], [0, 2, -1]);
    pointAt(gesture, [0, 1.7, -2]);
    expectAt(body, [0, 1.7, -1.85]);
    expect(body.getQuaternion(yaw(0)).angleTo(yaw(0))).toBeLessThan(1e-6);
    expect(gesture.support!.name).toBe('back');
  });

  test('a wall unit that is held by its front does not flicker in a corner', () => {
    const { add } = kitchen();
    const body = add('unit', [0.6, 0.7, 0.3], [-1, 1.8, -1.85]);
    const gesture = begin(body, HUNG);
    const walls: string[] = [];
    for (let angle = 0.3; angle < 1.3; angle += 0.005) {
      const direction = new Vector3(0, 0, -1).applyQuaternion(yaw(angle));
      gesture.dragAlong(new Ray(new Vector3(0, 1.8, 0), direction), new Vector3(0.25, 0, 0.15), Infinity);
      if (gesture.support!.name !== walls.at(-1)) walls.push(gesture.support!.name);
      expect(overlapsOf(body)).toEqual([]);
    }
    expect(walls).toEqual(['back', 'left']);
  });

  test('within lets a camera outside the room look through the near wall', () => {
    const { add, room } = kitchen();
    const body = add('unit', [0.6, 0.7, 0.3], [0, 1.8, -1.85]);
    pointAt(begin(body, { ...HUNG, within: room }), [-1, 1.5, -2], [0, 2, 8]);
    expectAt(body, [-1, 1.5, -1.85]);
  });

  test("a kettle goes between tops and the floor, and never on to a cabinet's front", () => {
    const { add, cabinet } = kitchen();
    cabinet(0);
    const kettle = add('kettle', [0.2, 0.2, 0.2], [1, 0.1, 0]);
    const gesture = begin(kettle, STOOD);
    pointAt(gesture, [0.1, 0.9, -1.6]);
    expectAt(kettle, [0.1, 1, -1.6]);
    pointAt(gesture, [0, 0.6, -1.4]);
    expect(frontOf(kettle).z).toBe(1);
    pointAt(gesture, [-1, 0, -1]);
    expectAt(kettle, [-1, 0.1, -1]);
  });

  test('it stops at the edge of its surface, and does not float', () => {
    const { add, cabinet } = kitchen();
    cabinet(0);
    const kettle = add('kettle', [0.2, 0.2, 0.2], [0, 1, -1.7]);
    pointAt(begin(kettle, { on: ['top'], maxTilt: 0 }), [1.5, 0.9, -1.7]);
    expectAt(kettle, [0.2, 1, -1.7], 2e-4);
  });

  test('K10: keys reach a top that is off to a side', () => {
    const { add, cabinet } = kitchen();
    for (const [x, z] of [
      [-1.5, 0],
      [0.5, -1.5],
    ])
      cabinet(x, z);
    const kettle = add('kettle', [0.2, 0.2, 0.2], [-1.5, 1, 0]);
    tap(kettle, { on: ['top'], maxTilt: 0 }, [0.1, 0, 0], 3);
    expectAt(kettle, [0.5, 1, -1.5]);
  });

  test.each([0.05, -0.05])('it follows a floor that curves by %s, and a wall still stops it', (bend) => {
    const { world, add } = kitchen();
    const { attributes, index } = new PlaneGeometry(3.6, 1, 36, 1).rotateX(-Math.PI / 2);
    const points = attributes.position.array.map((value, i, all) =>
      i % 3 === 1 ? 0.5 + bend * all[i - 1] ** 2 : value,
    );
    world.createBody({ type: 'fixed', shape: triangleMesh(points, index!.array), collisionGroups: ['top'] });
    add('screen', [0.01, 2, 2], [1.205, 1, 0], { type: 'fixed' });
    const crate = add('crate', [0.4, 0.4, 0.4], [0, 0.703, 0]);
    const gesture = begin(crate, { on: ['top'] });
    for (let x = 0.05; x < 1.6; x += 0.07) pointAt(gesture, [x, 0.5 + bend * x * x, 0], [x, 2.4, 0]);
    expect(at(crate).x).toBeCloseTo(0.98, 1);
    expect(overlapsOf(crate)).toEqual([]);
  });

  test('it lies on a ramp, and hangs from a ceiling', () => {
    const { add } = kitchen();
    const tilt = yaw(0).setFromAxisAngle(new Vector3(0, 0, 1), 0.3);
    add('ramp', [2, 0.1, 1], [0, 0.5, 0], { type: 'fixed', quaternion: tilt, collisionGroups: ['top'] });
    add('ceiling', [4, 0.1, 4], [0, 2.55, 0], { type: 'fixed', collisionGroups: ['ceiling'] });
    const crate = add('crate', [0.2, 0.2, 0.2], [0, 0.1, 1.5]);
    const onRamp = (y: number) =>
      new Vector3(0.4, y, 0)
        .applyQuaternion(tilt)
        .add(new Vector3(0, 0.5, 0))
        .toArray();
    pointAt(begin(crate, { on: ['top'] }), onRamp(0.05));
    expectAt(crate, onRamp(0.15));
    pointAt(begin(crate, { on: ['ceiling'], side: 'top' }), [1, 2.5, 0]);
    expectAt(crate, [1, 2.4, 0]);
    expect(crate.getQuaternion(yaw(0)).angleTo(yaw(0))).toBeLessThan(1e-6);
  });

  test('K10: keys climb on to a top, drop off its far edge, change level and round a corner', () => {
    const { add, cabinet } = kitchen();
    cabinet(0);
    const kettle = add('kettle', [0.2, 0.2, 0.2], [-0.4, 0.1, -1.7]);
    tap(kettle, STOOD, [0.1, 0, 0]);
    expect(at(kettle).y).toBeCloseTo(1, 6);
    tap(kettle, STOOD, [0.1, 0, 0], 9);
    expect(at(kettle).y).toBeCloseTo(0.1, 6);
    add('shelf', [1, 0.02, 0.5], [0.9, 0.59, -1.7], { type: 'fixed', collisionGroups: ['top'] });
    changeLevel(begin(kettle, STOOD), 1);
    expect(at(kettle).y).toBeCloseTo(0.7, 6);

    const unit = add('unit', [0.6, 0.7, 0.3], [-1.7, 1.8, -1.85]);
    tap(unit, HUNG, [-0.01, 0, 0]);
    expectAt(unit, [-1.85, 1.8, -1.7], 2e-4);
  });
});

describe('hop', () => {
  test('a pointer past the wall means the place at the wall', () => {
    const { cabinet, room } = kitchen();
    cabinet(0, 0);
    const body = cabinet(-1, 0);
    dragTo(begin(body, { mode: 'hop', within: room }), [3, 0, 0]);
    expectAt(body, [1.7, 0.45, 0]);
  });

  test('it waits against an obstacle until there is room at the pointer, and stays within the room', () => {
    const { cabinet, room } = kitchen();
    cabinet(0, 0);
    const body = cabinet(-1, 0);
    const gesture = begin(body, { mode: 'hop', within: room });
    dragTo(gesture, [0.5, 0, 0]);
    expectAt(body, [-0.6, 0.45, 0]);
    dragTo(gesture, [0.7, 0, 0]);
    expectAt(body, [0.7, 0.45, 0]);
    dragTo(gesture, [3, 0, 0]);
    expectAt(body, [1.7, 0.45, 0]);
  });

  test.each(['hop', 'highlight'] as const)(
    'K10: in %s mode a key goes flush, then to the first room beyond',
    (mode) => {
      const { cabinet, room } = kitchen();
      for (const x of [0, 0.9]) cabinet(x, 0);
      const body = cabinet(-0.605, 0);
      tap(body, { mode, within: room }, [0.01, 0, 0]);
      expectAt(body, [-0.6, 0.45, 0]);
      tap(body, { mode, within: room }, [0.01, 0, 0]);
      expectAt(body, [1.5, 0.45, 0]);
      tap(body, { mode, within: room }, [0.1, 0, 0], 5);
      expectAt(body, [1.7, 0.45, 0]);
    },
  );
});

describe('a party', () => {
  test('carries what stands on it, and on that, but not its neighbours or their loads', () => {
    const { add, cabinet } = kitchen();
    const [body, next] = [cabinet(0), cabinet(0.6)];
    const board = add('board', [0.3, 0.02, 0.3], [0, 0.91, -1.7]);
    const cup = add('cup', [0.08, 0.1, 0.08], [0, 0.97, -1.7], { type: 'dynamic' });
    const straddler = add('straddler', [0.1, 0.1, 0.1], [0.32, 0.95, -1.7]);
    dragTo(begin(body, { carry: true }), [-1, 0, 0]);
    expectAt(board, [-1, 0.91, 0]);
    expectAt(cup, [-1, 0.97, 0]);
    expectAt(next, [0.6, 0.45, -1.7]);
    expectAt(straddler, [0.32, 0.95, -1.7]);
  });

  test('stops when a rider meets something, turns as one, and reverts to the bit', () => {
    const { world, add, cabinet } = kitchen();
    const [body, other] = [cabinet(0, 0), cabinet(0.6, 0)];
    add('kettle', [0.2, 0.3, 0.2], [0, 1.05, 0]);
    add('beam', [0.1, 0.1, 4], [-1, 1.1, 0], { type: 'fixed' });
    const hash = world.hash();
    const gesture = begin(body, { carry: true, with: [other], turnStep: Math.PI / 2 });
    dragTo(gesture, [-1.5, 0, 0]);
    expect(namesOf([...gesture.blockedBy])).toEqual(['beam']);
    turnOneStep(gesture, 1);
    expectAt(other, [-0.85, 0.45, -0.6], 2e-4);
    gesture.revert();
    expect(world.hash()).toBe(hash);
  });
});

describe('guides', () => {
  test('line a wall unit up with the one beside it, and say where', () => {
    const { add } = kitchen();
    add('other', [0.6, 0.7, 0.3], [-1, 1.8, -1.85]);
    const body = add('unit', [0.4, 0.4, 0.3], [0.5, 1, -1.85]);
    const gesture = begin(body, { on: ['wall'], side: 'back', guides: true });
    pointAt(gesture, [0.2, 1.94, -2]);
    expectAt(body, [0.2, 1.95, -1.85]);
    const ends = gesture.guides.flatMap(({ segments }) => segments.flat());
    expect(ends.map(({ y }) => y)).toEqual([expect.closeTo(2.15), expect.closeTo(2.15)]);
    expect(ends.map(({ x }) => x).sort((a, b) => a - b)).toEqual([expect.closeTo(-1.3), expect.closeTo(0.4)]);
    pointAt(gesture, [0.2, 1.9, -2]);
    expect(gesture.guides).toEqual([]);
  });

  test('repeat a gap, and halve one', () => {
    const { cabinet } = kitchen();
    for (const x of [-1.6, -0.85, 1.2]) cabinet(x, 0);
    const body = cabinet(0.3, 0);
    const gesture = begin(body, { guides: true });
    dragTo(gesture, [-0.11, 0, 0.01]);
    expectAt(body, [-0.1, 0.45, 0]);
    dragTo(gesture, [0.19, 0, 0]);
    expectAt(body, [0.175, 0.45, 0]);
  });
});

describe('constrain', () => {
  test('changes or refuses each pose, and a snap does not overrule it', () => {
    const { cabinet } = kitchen();
    const body = cabinet(0, 0);
    const gesture = begin(body, {
      snap: 0.05,
      constrain: ({ position: [x, y, z], quaternion }) =>
        z > 1 ? null : { position: [Math.min(x, 1.68), y, z], quaternion },
    });
    dragTo(gesture, [3, 0, 0.5]);
    expectAt(body, [1.68, 0.45, 0.5]);
    dragTo(gesture, [0, 0, 1.2]);
    expectAt(body, [1.68, 0.45, 0.5]);
  });

  test('names a bad answer', () => {
    const gesture = begin(kitchen().cabinet(0, 0), {
      constrain: (pose) => ({ ...pose, position: [NaN, 0, 0] }),
    });
    expect(() => dragTo(gesture, [1, 0, 0])).toThrow(/constrain's position must be three finite numbers/);
  });
});

describe('a shelf on an axis', () => {
  function shelving() {
    const { add } = kitchen();
    const holes: Connector = {
      name: 'holes',
      type: 'hole',
      fits: ['pin'],
      position: [0.01, -0.8, 0],
      quaternion: yaw(Math.PI / 2),
      repeat: { step: [0, 0.032, 0], count: 50 },
    };
    const pin: Connector = {
      name: 'pin',
      type: 'pin',
      fits: ['hole'],
      position: [-0.4, 0, 0],
      quaternion: yaw(-Math.PI / 2),
    };
    add('upright', [0.02, 2, 0.3], [0, 1, 0], { type: 'fixed', connectors: [holes] });
    return (hole: number) =>
      add('shelf', [0.8, 0.018, 0.3], [0.41, 0.2 + 0.032 * hole, 0], { connectors: [pin] });
  }
  const props = { axis: [0, 1, 0], snap: 0.02, mode: 'hop' } as const;

  test('follows a pointer from hole to hole', () => {
    const shelf = shelving()(10);
    const ray = new Ray(new Vector3(1, 1.5, 1.5)).lookAt(new Vector3(0.41, 0.85, 0));
    begin(shelf, props).dragAlong(ray, new Vector3(), Infinity);
    expectAt(shelf, [0.41, 0.84, 0]);
  });

  test('a held key stops at the last hole', () => {
    const shelf = shelving()(47);
    const gesture = begin(shelf, props);
    for (let i = 0; i < 5; i++) stepBy(gesture, new Vector3(0, 0.01, 0), i > 0);
    expect(connectionsOf(shelf)[0].index).toBe(49);
  });

  test('arrives at the nearest free hole', () => {
    const add = shelving();
    add(10);
    const shelf = add(10.2);
    begin(shelf, props, true).arrive();
    expect(connectionsOf(shelf)[0].index).toBe(11);
  });

  test('K10: goes a hole for each key, and past one that is taken', () => {
    const add = shelving();
    const shelf = add(10);
    add(12);
    const holes = [1, 2, 3].map(() => (tap(shelf, props, [0, 0.01, 0]), connectionsOf(shelf)[0].index));
    expect(holes).toEqual([11, 13, 14]);
  });
});

describe('a drop', () => {
  test.each(['block', 'hop', 'push'] as const)('K3: in %s mode takes a copy out of its original', (mode) => {
    const { cabinet } = kitchen();
    const [, copy] = [cabinet(0), cabinet(0)];
    const gesture = begin(copy, { mode });
    dragTo(gesture, [0.1, 0, -1.7]);
    expect(gesture.drop()).toBe(true);
    expectAt(copy, [0.6, 0.45, -1.7]);
  });

  test.each([0.003, 0.038])('K3: takes a copy of a board of %s m out sideways too', (thickness) => {
    const { add } = kitchen();
    const [, copy] = [0, 1].map(() => add('board', [1.2, thickness, 0.6], [0, 1, 0]));
    const gesture = begin(copy);
    dragTo(gesture, [0, 0, 0.1]);
    expect(gesture.drop()).toBe(true);
    expectAt(copy, [0, 1, 0.6]);
  });

  test('gives furniture no slack for a dynamic rider', () => {
    const { add, cabinet } = kitchen();
    const [body] = [cabinet(-1, 0), cabinet(0, 0)];
    add('kettle', [0.2, 0.2, 0.2], [-1, 1, 0], { type: 'dynamic' });
    const gesture = begin(body, { carry: true, mode: 'highlight' });
    dragTo(gesture, [0.596, 0, 0]);
    expect(gesture.drop()).toBe(false);
  });

  test('K3: is refused where there is no way out', () => {
    const { cabinet, add } = kitchen();
    const [, copy] = [cabinet(0, 0), cabinet(0, 0)];
    const pen = add('pen', [1, 2, 1], [0, 1, 0], { type: 'fixed', sensor: true });
    const gesture = begin(copy, { within: pen });
    dragTo(gesture, [0.1, 0, 0]);
    expect(gesture.drop()).toBe(false);
    expect(gesture.refusal!.action).toBe('drop');
  });

  test('is allowed for a post that is meant to be sunk in the floor', () => {
    const body = kitchen().add('sunk', [0.6, 0.9, 0.6], [0, 0.43, 0]);
    const gesture = begin(body);
    dragTo(gesture, [1, 0, 0]);
    expect(gesture.drop()).toBe(true);
    expectAt(body, [1, 0.43, 0]);
  });
});

test('a new kettle whose worktop is full arrives on another, or else on the floor', () => {
  const { cabinet, add } = kitchen();
  cabinet(0, 0);
  add('hob', [0.6, 0.3, 0.6], [0, 1.05, 0]);
  const kettle = add('kettle', [0.2, 0.2, 0.2], [0.1, 1, 0]);
  begin(kettle, { on: ['top', 'floor'] }, true).arrive();
  expectAt(kettle, [0.4, 0.1, 0]);

  cabinet(-1, 1);
  kettle.setPosition([0.1, 1, 0]);
  begin(kettle, { on: ['top', 'floor'] }, true).arrive();
  expectAt(kettle, [-1, 1, 1]);
});

test.each([{ backTo: ['wall'] }, { on: ['wall'], side: 'back' }] as const)(
  'P5: with %j a new unit whose wall is full arrives on the next',
  (props) => {
    const { cabinet, room } = kitchen();
    cabinet(-0.5, -1.7, 3);
    const body = cabinet(-0.5);
    begin(
      body,
      { ...props, within: room, constrain: (pose) => (pose.position[1] > 0.46 ? null : pose) },
      true,
    ).arrive();
    expect(overlapsOf(body)).toEqual([]);
    expect(at(body).y).toBeCloseTo(0.45, 6);
    expect(at(body).x).toBeCloseTo(-1.7, 6);
    expect(frontOf(body).x).toBeCloseTo(1, 6);
  },
);

test('P5: a new unit arrives along its wall, clear of the sensors that are there', () => {
  const { cabinet, add, room } = kitchen();
  for (const x of [-0.6, 0]) cabinet(x);
  add('swing', [0.5, 2, 1], [-1.15, 1, -1.5], { type: 'fixed', sensor: true });
  const body = cabinet(-0.5, -1.6);
  const gesture = begin(body, { backTo: ['wall'], within: room }, true);
  gesture.arrive();
  expect(gesture.drop()).toBe(true);
  expectAt(body, [0.6, 0.45, -1.7]);
});
