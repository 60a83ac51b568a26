import { useFrame } from '@react-three/fiber';
import type { ReactNode } from 'react';
import {
  Box,
  type BodyType,
  InstancedBodies,
  type RigidBody,
  useBeforeStep,
  type WorldProps,
} from 'react-three-bodies';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { seededRandom } from '../../../src/engine/math/random.js';
import { drawnAt, expectAt, filledRef, mountWorld, NO_GRAVITY, takeMessages } from '../../react/mount.js';

const body = filledRef();
const Y = new Vector3(0, 1, 0);
const turned = (angle: number) => new Quaternion().setFromAxisAngle(Y, angle);

const WAYS = ['moveTo', 'object', 'props', 'instance'] as const;
type Way = (typeof WAYS)[number];

/** Each gives the length of one frame after another. */
const SCREENS: Record<string, () => () => number> = {
  ...Object.fromEntries([20, 30, 50, 60, 120, 144].map((hertz) => [`${hertz} Hz`, () => () => 1 / hertz])),
  'uneven frames': () => {
    const random = seededRandom(1);
    return () => random(0.004, 0.04);
  },
};

/** A kinematic body that goes along `path`, moved in one of the ways, before each frame or (if late) after it. */
async function drive(
  way: Way,
  path: (time: number) => [x: number, angle: number],
  load: ReactNode,
  props: WorldProps,
) {
  let [x, angle] = [0, 0];
  const scene = (type: BodyType) => {
    const pose =
      way === 'props' || way === 'instance'
        ? { position: [x, 0, 0] as const, quaternion: turned(angle) }
        : {};
    return (
      <>
        {way === 'instance' ? (
          <InstancedBodies instances={[{ key: 0, type, ...pose }]} angularDamping={0}>
            <boxGeometry args={[8, 0.2, 8]} />
          </InstancedBodies>
        ) : (
          <Box type={type} args={[8, 0.2, 8]} angularDamping={0} {...pose} />
        )}
        {load}
      </>
    );
  };
  const app = await mountWorld(scene('kinematic'), props);
  const [driven] = app.world.bodies;
  let time = 0;
  async function move(): Promise<void> {
    [x, angle] = path(time);
    if (way === 'moveTo') driven.moveTo([x, 0, 0], turned(angle));
    else if (way === 'object') {
      driven.object.rotation.y = angle;
      driven.object.position.x = x;
    } else await app.show(scene('kinematic'));
  }
  async function play(seconds: number, nextFrame: () => number, isLate = false): Promise<void> {
    for (const end = time + seconds; time < end;) {
      const delta = nextFrame();
      time += delta;
      if (!isLate) await move();
      await app.frames(1, delta);
      if (isLate) await move();
    }
  }
  return { app, driven, play, letGo: () => app.show(scene('dynamic')) };
}

describe.each(WAYS)('moved by %s', (way) => {
  const cases = Object.keys(SCREENS).flatMap((screen) => [false, true].map((isLate) => ({ screen, isLate })));

  test.each(cases)(
    'a turning platform carries its load on $screen (late: $isLate)',
    async ({ screen, isLate }) => {
      const path = (t: number): [number, number] =>
        t < 1 ? [t * t, t * t * 0.25] : [2 * t - 1, t / 2 - 0.25];
      const { driven, play } = await drive(way, path, <Box bodyRef={body} position={[1, 0.6, 0]} />, {});
      await play(2.5, SCREENS[screen](), isLate);
      // A body that follows its object waits ahead of the simulation, by up to a step.
      const seat = new Vector3(1, 0.6, 0)
        .applyQuaternion(driven.getQuaternion(new Quaternion()))
        .add(driven.getPosition());
      expectAt(body.current.getPosition(), seat, way === 'object' ? 0.09 : 0.04);
    },
  );

  test.each(cases)('a body is thrown on $screen (late: $isLate)', async ({ screen, isLate }) => {
    const frames = SCREENS[screen]();
    const { app, driven, play, letGo } = await drive(way, (t) => [6 * t, 2 * t], null, NO_GRAVITY);
    await play(0.41, frames, isLate);
    await letGo();
    await app.frames(5, frames());
    expectAt(driven.getLinearVelocity(), [6, 0, 0], 1e-3);
    expectAt(driven.getAngularVelocity(), [0, 2, 0], 1e-3);
  });

  test.each(Object.keys(SCREENS))('a body that has stopped is not thrown on %s', async (screen) => {
    const frames = SCREENS[screen]();
    const { app, driven, play, letGo } = await drive(way, (t) => [6 * Math.min(t, 0.3), 0], null, NO_GRAVITY);
    await play(0.42, frames);
    await letGo();
    await app.frames(5, frames());
    expectAt(driven.getPosition(), [1.8, 0, 0]);
  });

  test('under a time scale, the throw is in simulated time', async () => {
    const { driven, play, letGo } = await drive(way, (t) => [t, 0], null, { ...NO_GRAVITY, timeScale: 0.25 });
    await play(0.5, () => 1 / 60);
    await letGo();
    expectAt(driven.getLinearVelocity(), [4, 0, 0], 1e-3);
  });
});

const carried = <Box bodyRef={body} type="kinematic" />;

test('moveTo from a step hook takes one step, however long the frame, and ends a queued move', async () => {
  const seen: number[] = [];
  function Hook() {
    useBeforeStep(({ stepCount }) => {
      seen.push(body.current.getPosition().x);
      if (stepCount === 0) body.current.moveTo([1, 0, 0]);
    });
    return carried;
  }
  const app = await mountWorld(<Hook />);
  body.current.moveTo([9, 0, 0]);
  await app.frames(1, 1 / 15);
  expect(seen).toEqual([0, 1, 1, 1]);
});

test.each<[string, number, (moved: RigidBody, restore: () => void) => void]>([
  ['nothing', 2, () => {}],
  ['a spin', 2, (moved) => moved.setAngularVelocity([0, 1, 0])],
  ['a teleport', -1, (moved) => moved.setPosition([-1, 0, 0])],
  ['a velocity', 0, (moved) => moved.setLinearVelocity([0, 0, 0])],
  ['a restore', 0, (_, restore) => restore()],
  ['removal', 0, (moved) => moved.remove()],
  ['a new type', 2, (moved) => moved.set({ type: 'fixed' })],
])('after moveTo and then %s, a body ends at %d', async (_, x, act) => {
  const app = await mountWorld(carried);
  const snapshot = app.world.snapshot();
  body.current.moveTo([2, 0, 0]);
  expect(body.current.getPosition().x).toBe(0);
  act(body.current, () => app.world.restore(snapshot));
  await app.frames(4, 1 / 25);
  expectAt(body.current.getPosition(), [x, 0, 0]);
  expectAt(drawnAt(body.current), [x, 0, 0]);
});

test.each([false, true])(
  "moveTo waits for a step, and the app's own takes it all the way (paused: %s)",
  async (paused) => {
    const app = await mountWorld(carried, { paused });
    body.current.moveTo([2, 0, 0]);
    await app.frames(1, 0.001);
    expect(body.current.getPosition().x).toBe(0);
    app.world.step();
    expect([body.current.getPosition().x, body.current.getLinearVelocity().x]).toEqual([2, 120]);
  },
);

test('moveTo to where a body rests lets it sleep', async () => {
  function Holder() {
    useFrame(() => body.current.moveTo([1, 0, 0]));
    return carried;
  }
  const app = await mountWorld(<Holder />);
  await app.frames(10);
  const { revision } = app.world.internals;
  await app.frames(10);
  expect([body.current.sleeping, app.world.internals.revision]).toEqual([true, revision]);
});

test('a new position that comes with the type dynamic is no throw', async () => {
  const app = await mountWorld(carried, NO_GRAVITY);
  await app.frames(3);
  await app.show(<Box bodyRef={body} position={[5, 0, 0]} />);
  await app.frames(3);
  expectAt(body.current.getPosition(), [5, 0, 0]);
});

test.each([60, 144])('a body whose object is moved keeps its own spin at %d Hz', async (hertz) => {
  const app = await mountWorld(<Box bodyRef={body} type="kinematic" angularVelocity={[0, 1, 0]} />);
  for (let i = 0; i < hertz; i++) {
    body.current.object.position.x += 2 / hertz;
    await app.frames(1, 1 / hertz);
  }
  expectAt(drawnAt(body.current), [2, 0, 0]);
  expect(body.current.getQuaternion(new Quaternion()).angleTo(turned(1))).toBeLessThan(1e-5);
  expect(body.current.object.quaternion.angleTo(turned(1))).toBeLessThan(0.02);
});

test('a world at rest skips ahead, unless a hook wants each step', async () => {
  let calls = 0;
  function Hook() {
    useBeforeStep(() => void calls++);
    return null;
  }
  const app = await mountWorld(carried, { atStep: 1e12 });
  await app.frames(1);
  expect(app.world.stepCount).toBe(1e12);
  await app.show(<Hook />, { paused: true });
  app.world.step(100);
  expect([calls, takeMessages()]).toEqual([100, []]);
});

test('on demand, moveTo asks for frames until the body has arrived and stopped', async () => {
  const app = await mountWorld(carried, NO_GRAVITY);
  const invalidate = vi.fn();
  // Written past the store, whose listeners would start a real render loop.
  Object.assign(app.state(), { invalidate, frameloop: 'demand' });
  await app.frames(3);
  invalidate.mockClear();
  body.current.moveTo([1, 0, 0]);
  let count = 0;
  for (; invalidate.mock.calls.length > 0 && count < 100; count++) {
    invalidate.mockClear();
    await app.frames(1, 1 / 144);
  }
  expect(count).toBeLessThan(15);
  expectAt(drawnAt(body.current), [1, 0, 0]);
  body.current.set({ type: 'dynamic' });
  expectAt(body.current.getLinearVelocity(), [0, 0, 0]);
});
