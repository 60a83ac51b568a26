import { useFrame } from '@react-three/fiber';
import Renderer from '@react-three/test-renderer';
import { useRef, useState } from 'react';
import {
  Body,
  Box,
  Capsule,
  describeScene,
  InstancedBodies,
  Joint,
  type PhysicsJoint,
  type RigidBody,
  sphere,
  Sphere,
  useAfterStep,
  useBeforeStep,
  useCharacter,
  useVehicle,
  useWorldValue,
  Wheel,
} from 'react-three-bodies';
import type { Mesh } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { seededRandom } from '../../../stories/look/random.js';
import { filledRef, Floor, hashAfter, takeMessages, Tumbling } from '../../react/mount.js';
import { record } from './record.js';

const body = filledRef();
type Run = Awaited<ReturnType<typeof record>>;

/** Plays frames of a step each, and notes every step as it is left. */
async function watch(run: Run, count: number, seen: unknown[][], act?: (step: number) => unknown) {
  for (let i = 0; i < count; i++) {
    await act?.(run.world.stepCount);
    seen[run.world.stepCount] = [run.world.hash()];
    await run.frames(1);
  }
  seen[run.world.stepCount] = [run.world.hash()];
  seen.length = run.world.stepCount + 1;
}

async function expectSteps(run: Run, seen: unknown[][], steps: number[]) {
  for (const step of steps) {
    await run.hold(step);
    expect([run.world.stepCount, run.world.hash()]).toEqual([step, ...seen[step]]);
  }
}

test('a hit is there when one steps back through it, and forward again', async () => {
  const run = await record(<Tumbling />);
  const seen: unknown[][] = [];
  await watch(run, 100, seen, (step) => step === 45 && run.world.bodies[1].applyImpulse([0, 4, 3]));
  await expectSteps(run, seen, [100, 99, 47, 46, 45, 44, 43, 44, 45, 46, 100, 0, 1, 77]);
  expect(seen[100]).not.toEqual([await hashAfter(100)]);
});

test('play goes through what was recorded, and then on as if it had never stopped', async () => {
  const run = await record(<Tumbling />);
  const seen: unknown[][] = [];
  await watch(run, 70, seen);
  await run.hold(10);
  await run.hold();
  for (let step = 11; step <= 70; step++) {
    await run.frames(1);
    expect([run.world.hash()]).toEqual(seen[step]);
  }
  await run.frames(30);
  expect(run.world.hash()).toBe(await hashAfter(100));
});

test.each(['held', 'played'])('an act in a past that is %s starts a new future there', async (how) => {
  const run = await record(<Tumbling />);
  const seen: unknown[][] = [];
  await watch(run, 100, seen, (step) => step === 60 && run.world.bodies[1].applyImpulse([0, 9, 0]));
  await run.hold(how === 'held' ? 30 : 25);
  if (how === 'played') await run.hold().then(() => run.frames(5));
  run.world.bodies[2].applyImpulse([3, 3, 0]);
  expect(run.recording.lastStep).toBe(30);
  await run.hold(90);

  const straight = await record(<Tumbling />);
  const expected: unknown[][] = [];
  await watch(
    straight,
    90,
    expected,
    (step) => step === 30 && straight.world.bodies[2].applyImpulse([3, 3, 0]),
  );
  await expectSteps(run, expected, [90, 29, 30, 31, 61]);
});

test('events come once, at their first time, also when one steps past the end', async () => {
  const onEnter = vi.fn();
  const run = await record(
    <>
      <Floor />
      <Box position={[0, 2, 0]} onCollisionEnter={onEnter} />
    </>,
  );
  await run.hold(10);
  await run.hold(80);
  expect(onEnter).toHaveBeenCalledOnce();
  for (const step of [0, 80, 5]) await run.hold(step);
  await run.hold();
  await run.frames(100);
  expect(onEnter).toHaveBeenCalledOnce();
});

test('"settled" goes on to rest, and warns of a scene that has none', async () => {
  const run = await record(<Tumbling />);
  await run.hold('settled');
  const { stepCount } = run.world;
  await run.hold(5);
  await run.hold('settled');
  expect([run.world.stepCount, run.world.stats.awakeBodies]).toEqual([stepCount, 0]);

  await (await record(<Box />)).hold('settled');
  expect(takeMessages()).toEqual([expect.stringContaining('still moves')]);
});

describe('bodies that come and go', () => {
  const scene = (keys: number[]) => (
    <group position={[1, 0, 0]} rotation={[0, 0.4, 0]} scale={1.5}>
      <Floor />
      {keys.map((key) => (
        <Body key={key} name={`body ${key}`} position={[2 * key, 2, 0]} angularVelocity={[1, 2, 3]}>
          <mesh position={[0.2, 0, 0]} rotation={[0.3, 0, 0]}>
            <boxGeometry args={[0.4, 0.5, 0.6]} />
          </mesh>
        </Body>
      ))}
      <InstancedBodies
        instances={keys.map((key) => ({
          key,
          type: key === 2 ? 'fixed' : 'dynamic',
          position: [2 * key, 2, 3],
          scale: 0.5,
        }))}
      >
        <sphereGeometry />
      </InstancedBodies>
    </group>
  );

  async function story() {
    const run = await record(scene([0]));
    const pictures = new Map<number, string[]>();
    for (const keys of [[0, 1], [0, 1, 2], [1, 2], [2], [2, 3]]) {
      await run.frames(10);
      pictures.set(run.world.stepCount, run.picture());
      await run.frames(10);
      await run.show(scene(keys));
    }
    await run.frames(10);
    pictures.set(run.world.stepCount, run.picture());
    return { run, pictures };
  }

  test('are drawn at the steps when they were there, and at no other', async () => {
    const { run, pictures } = await story();
    for (const step of [110, 10, 50, 30, 90, 70, 10, 110]) {
      await run.hold(step);
      expect(run.picture(), `step ${step}`).toEqual(pictures.get(step));
    }
  });

  test('a new future has the bodies of its past, and what the act brings', async () => {
    const { run } = await story();
    await run.hold(30);
    await run.show(scene([2, 3, 4]));
    await run.hold();
    await run.frames(150);
    const names = run.world.bodies.map(({ name, key }) => name || key);
    expect(names).toEqual(['floor', 'body 0', 0, 'body 1', 1, 'body 4', 4]);
    expect(run.picture()).toHaveLength(7);
  });

  test('what an event mounts comes at its step, in a jump past the end too', async () => {
    function Chain() {
      const [isHit, setHit] = useState(false);
      return (
        <>
          <Floor />
          <Box position={[0, 2, 0]} onCollisionEnter={() => setHit(true)} />
          {isHit && <Sphere position={[4, 9, 0]} />}
        </>
      );
    }
    const [played, jumped] = [await record(<Chain />), await record(<Chain />)];
    await played.frames(70);
    await jumped.hold(70);
    expect(jumped.world.bodies).toHaveLength(3);
    expect(jumped.world.hash()).toBe(played.world.hash());
  });
});

test('a joint is whole before the step at which it broke', async () => {
  const joint = filledRef<PhysicsJoint>();
  const run = await record(
    <>
      <Box bodyRef={body} />
      <Joint ref={joint} type="ball" a={body} anchor={[0, 1, 0]} breakForce={100} />
    </>,
  );
  await run.frames(20);
  body.current.applyImpulse([0, -50, 0]);
  await run.frames(20);
  for (const [step, isBroken] of [
    [10, false],
    [30, true],
    [19, false],
  ] as const) {
    await run.hold(step);
    expect(joint.current.removed).toBe(isBroken);
  }
});

test('what useFrame does to a recorded step is undone, and the recording stays', async () => {
  function Paddle() {
    const mesh = useRef<Mesh>(null);
    const [lift, setLift] = useState(0);
    useFrame((_, delta) => {
      mesh.current!.rotateY(3 * delta);
      body.current.applyForce([0, 0, 2]);
      setLift((last) => last + delta);
    });
    return (
      <>
        <Floor />
        <Box ref={mesh} type="kinematic" args={[4, 1, 0.2]} position={[0, 0.5, 0]} />
        <Box type="kinematic" position={[6, lift, 0]} />
        <Sphere bodyRef={body} args={[0.3]} position={[1, 0.3, -1]} />
      </>
    );
  }
  const run = await record(<Paddle />);
  const ball = [body.current.getPosition()];
  for (let step = 1; step <= 60; step++) {
    await run.frames(1);
    ball.push(body.current.getPosition());
  }
  for (const step of [40, 39, 5, 59, 20]) {
    await run.hold(step);
    expect(body.current.getPosition()).toEqual(ball[step]);
    expect(Math.abs(2 * Math.asin(run.world.bodies[1].object.quaternion.y) - step / 20)).toBeLessThan(0.051);
  }
  const picture = run.picture();
  await run.frames(5);
  expect(run.picture()).toEqual(picture);
  await run.hold();
  await run.frames(10);
  expect([body.current.getPosition(), run.recording.lastStep]).toEqual([ball[30], 60]);
});

test("users' own code follows the step shown", async () => {
  const drawn = { value: undefined as unknown, before: NaN, after: NaN };
  function Readout() {
    drawn.value = useWorldValue(() => ({ isAsleep: body.current.sleeping }));
    useBeforeStep(({ stepCount }) => (drawn.before = stepCount));
    useAfterStep(({ stepCount }) => (drawn.after = stepCount));
    return null;
  }
  const run = await record(
    <>
      <Floor />
      <Box bodyRef={body} position={[0, 1, 0]} />
      <Readout />
    </>,
  );
  await run.frames(120);
  body.current.applyImpulse([0, 5, 0]);
  await run.frames(20);
  for (const [step, isAsleep] of [
    [119, true],
    [130, false],
    [100, true],
    [3, false],
  ] as const) {
    await run.hold(step);
    expect(drawn).toEqual({ value: { isAsleep }, before: step - 1, after: step });
  }
});

test.each([1, 2, 3])('any mix of acts, live input and jumps is shown as it was, seed %i', async (seed) => {
  const random = seededRandom(seed);
  const spread = (): [number, number, number] => [4 * random() - 2, 3 * random(), 4 * random() - 2];
  const keys = { torque: 0, walk: 0 };
  function Player() {
    const [chassis, walker] = [useRef<RigidBody>(null), useRef<RigidBody>(null)];
    const car = useVehicle(chassis);
    const character = useCharacter(walker);
    useBeforeStep(() => {
      car.drive({ torque: keys.torque });
      character.move([keys.walk, 0, 0]);
    });
    return (
      <>
        <Capsule bodyRef={walker} type="kinematic" args={[0.3, 1]} position={[-3, 0.8, 0]} />
        <Body bodyRef={chassis} position={[5, 0.7, 0]}>
          <mesh>
            <boxGeometry args={[1.5, 0.4, 3]} />
          </mesh>
          {[-1, 1].flatMap((x) =>
            [-1, 1].map((z) => <Wheel key={`${x} ${z}`} radius={0.3} position={[x, -0.2, z]} />),
          )}
        </Body>
      </>
    );
  }
  const run = await record(
    <>
      <Tumbling />
      <Player />
    </>,
  );
  const { world } = run;
  const loose = () => world.bodies.filter(({ type }) => type === 'dynamic').at(-Math.ceil(3 * random()))!;
  const acts = [
    () => loose().applyImpulse(spread()),
    () => loose().applyForce(spread()),
    () => loose().applyTorque(spread()),
    () => loose().sleep(),
    () => loose().set({ friction: random(), position: spread() }),
    () => world.createBody({ shape: sphere(0.3), position: spread() }),
    () => world.bodies.find(({ view }) => !view)?.remove(),
    () => world.createJoint({ type: 'ball', a: loose(), breakForce: 30 }),
    () => world.set({ gravity: [0, -5 - 5 * random(), 0] }),
    () => (keys.torque = 2 * Math.round(random())),
    () => (keys.walk = 2 * Math.round(2 * random() - 1)),
  ];
  const act = () => Renderer.act(async () => void acts[Math.floor(random() * acts.length)]());
  const seen: unknown[][] = [];
  for (let round = 0; round < 4; round++) {
    await watch(run, 120, seen, () => random() < 0.08 && act());
    const steps = Array.from({ length: 25 }, () => Math.floor(random() * seen.length));
    await expectSteps(run, seen, steps);
    run.recording.endHere();
    await run.hold();
  }
});

test('a drag is recorded, also while the hand holds still', async () => {
  const run = await record(
    <>
      <Floor />
      <Box bodyRef={body} position={[0, 0.5, 0]} />
    </>,
  );
  const hold = body.current.grab([0, 1, 0]);
  hold.moveTo([2, 3, 0]);
  const scenes = [];
  for (let step = 0; step < 80; step++) {
    if (step === 50) hold.release();
    scenes.push(describeScene(run.world, { digits: 12 }));
    await run.frames(1);
  }
  for (const step of [70, 49, 50, 51, 20, 21, 1]) {
    await run.hold(step);
    expect(describeScene(run.world, { digits: 12 })).toBe(scenes[step]);
  }
});
