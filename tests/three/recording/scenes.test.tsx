import { useFrame } from '@react-three/fiber';
import Renderer from '@react-three/test-renderer';
import { Fragment, type ReactNode, StrictMode, Suspense, useEffect, useRef, useState } from 'react';
import {
  applySave,
  Body,
  box,
  Box,
  Capsule,
  Collider,
  InstancedBodies,
  Joint,
  type PhysicsWorld,
  type RigidBody,
  saveWorld,
  type Snapshot,
  sphere,
  Sphere,
  useAfterStep,
  useBeforeStep,
  useCharacter,
  useContactFilter,
  useContacts,
  useVehicle,
  useWorldValue,
  Wheel,
} from 'react-three-bodies';
import type { Mesh } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { Record } from '../../../src/storybook/record.js';
import type { Recording } from '../../../src/three/recording/recording.js';
import {
  drawnAt,
  expectAt,
  filledRef,
  Floor,
  hashAfter,
  loading,
  mountWorld,
  takeMessages,
  Tumbling,
} from '../../react/mount.js';
import { record } from './record.js';

const body = filledRef();
const act = (action: () => unknown) => Renderer.act(async () => void action());

function After({ step, children }: { step: number; children: ReactNode }) {
  const [isDue, setDue] = useState(false);
  useAfterStep(({ stepCount }) => stepCount === step && setDue(true));
  return isDue && children;
}

function Coins() {
  const [left, setLeft] = useState([1, 2, 3]);
  return (
    <>
      <Sphere args={[0.3]} position={[0, 4, 0]} />
      {left.map((y) => (
        <Box
          key={y}
          type="fixed"
          sensor
          args={[0.2, 0.2, 0.2]}
          position={[0, y, 0]}
          onIntersectionEnter={() => setLeft((it) => it.filter((other) => other !== y))}
        />
      ))}
    </>
  );
}

function Glass() {
  const [isBroken, setBroken] = useState(false);
  const shards = [0, 1, 2].map((key) => ({ key, position: [key, 1, 0] as const, scale: 0.3 }));
  if (!isBroken) return <Box position={[0, 2, 0]} onCollisionEnter={() => setBroken(true)} />;
  return (
    <InstancedBodies instances={shards}>
      <boxGeometry />
    </InstancedBodies>
  );
}

function Hanging({ breakForce }: { breakForce?: number }) {
  const [isBroken, setBroken] = useState(false);
  const weight = useRef<RigidBody>(null);
  return (
    <>
      <Box bodyRef={weight} position={[0, 6, 0]} />
      <After step={20}>
        {!isBroken && (
          <Joint
            type="ball"
            a={weight}
            anchor={[1, 0, 0]}
            breakForce={breakForce}
            onBreak={() => setBroken(true)}
          />
        )}
      </After>
    </>
  );
}

function Walker() {
  const ref = useRef<RigidBody>(null);
  const character = useCharacter(ref);
  useBeforeStep(() => character.move([1, 0, 0]));
  return <Capsule bodyRef={ref} type="kinematic" args={[0.3, 1]} position={[-3, 0.8, 0]} />;
}

function Car() {
  const ref = useRef<RigidBody>(null);
  const car = useVehicle(ref);
  useEffect(() => car.drive({ torque: 2 }), [car]);
  return (
    <Body bodyRef={ref} position={[5, 0.7, 0]}>
      <mesh>
        <boxGeometry args={[1.5, 0.4, 3]} />
      </mesh>
      {[-1, 1].flatMap((x) =>
        [-1, 1].map((z) => (
          <Wheel key={`${x} ${z}`} radius={0.3} position={[x, -0.2, z]}>
            <mesh>
              <sphereGeometry args={[0.3]} />
            </mesh>
          </Wheel>
        )),
      )}
    </Body>
  );
}

function Parts() {
  return (
    <>
      <Body position={[0, 2, 0]} angularVelocity={[1, 0, 2]}>
        <mesh>
          <boxGeometry />
        </mesh>
        <Collider shape={sphere(0.4)} position={[1, 0, 0]} />
        <After step={20}>
          <Collider shape={box([1, 1, 1])} position={[-1, 0, 0]} />
        </After>
      </Body>
      <After step={30}>
        <Collider name="kerb" shape={box([1, 1, 1])} position={[1, 0, 0]} />
      </After>
    </>
  );
}

function Listening() {
  const [pad, other] = [useRef<RigidBody>(null), useRef<RigidBody>(null)];
  useEffect(() => other.current!.on('collisionEnter', () => {}));
  useContactFilter(() => true);
  useContacts(other);
  return (
    <>
      <Box bodyRef={pad} type="kinematic" position={[0, 0.5, 0]} />
      <Box bodyRef={other} position={[0, 3, 0]} />
    </>
  );
}

function Fountain() {
  const [count, setCount] = useState(0);
  const keys = [count - 2, count - 1, count].filter((key) => key >= 0);
  return (
    <InstancedBodies
      instances={keys.map((key) => ({ key, position: [key, 0.5, 0], scale: 0.2 }))}
      onCollisionEnter={({ key }) => setCount(Number(key) + 1)}
    >
      <sphereGeometry />
    </InstancedBodies>
  );
}

function Prize() {
  const ref = useRef<RigidBody>(null);
  const isDown = useWorldValue(() => ref.current!.getPosition().y < 1);
  return (
    <>
      <Box bodyRef={ref} position={[0, 3, 0]} />
      {isDown && <Sphere position={[3, 3, 0]} />}
    </>
  );
}

const SCENES: Record<string, () => ReactNode> = {
  'coins that are collected': () => <Coins />,
  'glass that breaks': () => <Glass />,
  'a late joint': () => <Hanging />,
  'a late joint that breaks': () => <Hanging breakForce={20} />,
  'a late character': () => (
    <After step={20}>
      <Walker />
    </After>
  ),
  'a late vehicle': () => (
    <After step={20}>
      <Car />
    </After>
  ),
  'late colliders': () => <Parts />,
  'listeners that each render renews': () => <Listening />,
  'a fountain': () => <Fountain />,
  'a body that a value of the world mounts': () => <Prize />,
};

describe.each([
  ['plain', Fragment],
  ['in StrictMode', StrictMode],
])('%s', (_, Mode) => {
  test.each(Object.keys(SCENES))('looking back at %s changes neither past nor future', async (name) => {
    const scene = () => (
      <Mode>
        <Floor />
        {SCENES[name]()}
      </Mode>
    );
    const run = await record(scene());
    const straight = await record(scene());
    const hashes = [];
    for (let step = 0; step <= 70; step++) {
      hashes.push(run.world.hash());
      if (step < 70) await run.frames(1);
    }
    const picture = run.picture();
    for (const step of [70, 69, 10, 45, 21, 20, 19, 1, 60, 5, 70]) {
      await run.hold(step);
      await run.show(scene());
      await run.frames(1);
      expect([step, run.recording.lastStep, run.world.hash()]).toEqual([step, 70, hashes[step]]);
    }
    expect(run.picture()).toEqual(picture);
    await run.hold(15);
    await run.hold();
    await run.frames(105);
    await straight.frames(120);
    expect(run.picture()).toEqual(straight.picture());
    expect(run.world.hash()).toBe(straight.world.hash());

    await run.hold(10);
    run.recording.endHere();
    await run.hold();
    await run.frames(40);
    expect([run.world.stepCount, run.recording.lastStep]).toEqual([50, 50]);
  });
});

test('a model that came late is hidden before it came', async () => {
  const { Wait, finish } = loading();
  const run = await record(
    <>
      <Floor />
      <Suspense>
        <Wait>
          <Box position={[0, 2, 0]} />
        </Wait>
      </Suspense>
    </>,
  );
  await run.frames(10);
  await finish();
  await run.frames(10);
  for (const [step, count] of [
    [5, 1],
    [15, 2],
  ]) {
    await run.hold(step);
    expect([run.picture().length, run.world.bodies.length]).toEqual([count, count]);
  }
});

test.each(['fixed', 'kinematic'] as const)(
  'a nested %s body keeps its place through jumps and playback',
  async (type) => {
    const run = await record(
      <Box position={[0, 9, 0]} angularVelocity={[0, 1, 0]}>
        <Sphere bodyRef={body} type={type} sensor position={[2, 0, 0]} />
      </Box>,
    );
    await run.frames(10);
    for (const step of [60, 5, 40]) {
      await run.hold(step);
      expectAt(body.current.object.position, [2, 0, 0]);
      expectAt(body.current.getPosition(), drawnAt(body.current));
    }
    await run.hold();
    for (let step = 41; step < 70; step++) {
      await run.frames(1);
      expectAt(body.current.object.position, [2, 0, 0]);
    }
  },
);

describe('onSettle', () => {
  const scene = (
    <>
      <Floor />
      <Box bodyRef={body} position={[0, 1, 0]} />
    </>
  );

  test('is not called again for a rest that is looked back at', async () => {
    const onSettle = vi.fn();
    const run = await record(scene, { onSettle });
    await run.frames(120);
    body.current.applyImpulse([0, 5, 0]);
    await run.frames(10);
    await run.hold(119);
    run.recording.endHere();
    await run.frames(2);
    expect(onSettle).toHaveBeenCalledOnce();
  });

  test('cannot keep "settled" from the first rest', async () => {
    const onSettle = vi.fn(() => body.current.applyImpulse([0, 2, 0]));
    const run = await record(scene, { onSettle });
    await run.hold('settled');
    expect(onSettle).toHaveBeenCalledOnce();
  });

  test('comes at its own step in a jump past the end', async () => {
    const onSettle = ({ bodies }: PhysicsWorld) => bodies[1].applyImpulse([0, 2, 0]);
    const [played, jumped] = [await record(scene, { onSettle }), await record(scene, { onSettle })];
    await played.frames(250);
    await jumped.hold(250);
    expect(jumped.world.hash()).toBe(played.world.hash());
  });
});

describe("the app's own jumps in time", () => {
  test.each(['restore', 'applySave', 'step'])('%s starts a new future', async (call) => {
    const run = await record(<Tumbling />);
    const { world } = run;
    await run.frames(20);
    const [snapshot, save] = [world.snapshot(), saveWorld(world)];
    await run.frames(40);
    await run.hold(40);
    await act(() =>
      ({
        restore: () => world.restore(snapshot),
        applySave: () => applySave(world, save),
        step: () => world.step(5),
      })[call]!(),
    );
    await run.frames(1);
    expect(run.recording.lastStep).toBe(call === 'step' ? 45 : 20);
    for (const step of [80, 10, 30]) {
      await run.hold(step);
      expect(world.hash()).toBe(await hashAfter(step));
    }
  });

  test.each([200, 'settled'] as const)('a scene that loops cannot hang a jump to %s', async (target) => {
    let steps = 0;
    function Loop() {
      const start = useRef<Snapshot>(null);
      useBeforeStep((world) => (start.current ??= world.snapshot()));
      useAfterStep((world) => ++steps < 5000 && world.stepCount === 30 && world.restore(start.current!));
      return <Box />;
    }
    const run = await record(<Loop />);
    await run.hold(target);
    expect([steps, takeMessages().length]).toEqual(target === 200 ? [200, 0] : [3600, 1]);
  });
});

test('a recording that only watches leaves atStep as it is', async () => {
  function Nudge() {
    useAfterStep(({ bodies }) => bodies[1].setPosition({ ...bodies[1].getPosition(), z: 0.1 }));
    useBeforeStep(({ bodies }) => bodies[1].setPosition({ ...bodies[1].getPosition(), z: 0 }));
    return <Tumbling />;
  }
  const [run, bare] = [await record(<Nudge />), await mountWorld(<Nudge />)];
  await run.frames(17);
  for (const atStep of [40, 50, 60, 90, 35]) {
    await run.replay(atStep);
    await bare.show(<Nudge />, { atStep });
    await bare.frames(2);
    expect(run.world.hash()).toBe(bare.world.hash());
  }
});

test.each([0.3, 2.5])('time is played back at a timeScale of %f', async (timeScale) => {
  const run = await record(<Tumbling />, { timeScale });
  await run.frames(40);
  await run.hold(2);
  await run.hold();
  await run.frames(60);
  expect(Math.abs(run.world.stepCount - 2 - 60 * timeScale)).toBeLessThan(3);
  expect(run.world.hash()).toBe(await hashAfter(run.world.stepCount));
});

test('a recording that only watches swallows no events', async () => {
  const onEnter = vi.fn();
  function Door() {
    const mesh = useRef<Mesh>(null);
    useFrame(() => void (isShut && mesh.current!.position.setX(0)), 0.5);
    return <Box ref={mesh} type="kinematic" sensor position={[5, 0, 0]} onIntersectionEnter={onEnter} />;
  }
  let isShut = false;
  const run = await record(
    <>
      <Door />
      <Box />
    </>,
    { timeScale: 0 },
  );
  await run.frames(3);
  isShut = true;
  await run.frames(3);
  expect(onEnter).toHaveBeenCalledOnce();
});

test('a recording that begins late goes back as far as its beginning', async () => {
  const recording = filledRef<Recording>();
  const scene = (isRecorded: boolean) => (
    <>
      {isRecorded && <Record ref={recording} />}
      <Tumbling />
    </>
  );
  const app = await mountWorld(scene(false));
  await app.frames(20);
  await app.show(scene(true));
  for (let i = 0; i < 20; i++) await app.frames(1);
  recording.current.takeCharge();
  expect(() => recording.current.prepareToShow(5)).toThrow('now starts at 20');
  await app.show(scene(true), { atStep: 5 });
  await app.frames(1);
  expect(app.world.hash()).toBe(await hashAfter(20));
});
