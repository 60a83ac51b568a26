import { useFrame } from '@react-three/fiber';
import { Activity, type ReactNode, StrictMode, useRef } from 'react';
import {
  Body,
  Box,
  Capsule,
  type CapsuleProps,
  type Character,
  type CharacterOptions,
  Collider,
  type RigidBody,
  capsule,
  sphere,
  useBeforeStep,
  useCharacter,
} from 'react-three-bodies';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { drawnAt, expectAt, filledRef, Floor, mountWorld, takeMessages } from './mount.js';

const body = filledRef();
const handles = new Set<Character>();
const character = (): Character => [...handles].at(-1)!;

function Legs({ options, children }: { options?: CharacterOptions; children?: ReactNode }): ReactNode {
  handles.add(useCharacter(body, options));
  return children;
}

function Figure(props: CapsuleProps): ReactNode {
  return <Capsule bodyRef={body} type="kinematic" args={[0.3, 1.2]} position={[0, 0.9, 0]} {...props} />;
}

function Scene({ options, children = <Figure /> }: Parameters<typeof Legs>[0]): ReactNode {
  return (
    <>
      <Floor />
      <Legs options={options} />
      {children}
    </>
  );
}

test('options are live in StrictMode, and one that is left out goes back to its default', async () => {
  const scene = (options?: CharacterOptions) => (
    <StrictMode>
      <Scene options={options} />
      <Box type="fixed" args={[1, 0.2, 4]} position={[1.5, 0.1, 0]} />
    </StrictMode>
  );
  const { show, frames } = await mountWorld(scene({ stepHeight: 0.05 }));
  const handle = character();
  handle.move([1, 0, 0]);
  await frames(90);
  expect(body.current.getPosition().x).toBeLessThan(0.8);
  await show(scene());
  expect(handle.grounded).toBe(true);
  await frames(45);
  expect(body.current.getPosition().y).toBeCloseTo(1.1, 4);
  expect(character()).toBe(handle);
});

test('it waits for its body, goes on with a new one, and leaves the body when it unmounts', async () => {
  const { show, frames } = await mountWorld(<Scene>{null}</Scene>);
  const handle = character();
  handle.move([0, 0, 2]);
  expect([handle.grounded, handle.ground, handle.jump(3)]).toEqual([false, null, false]);
  expectAt(handle.getVelocity(), [0, 0, 0]);
  const scene = (key: number, walks = true) => (
    <>
      <Floor />
      {walks && <Legs />}
      <Figure key={key} />
    </>
  );
  for (const key of [1, 2]) {
    await show(<Scene>{<Figure key={key} />}</Scene>);
    await frames(30);
    expectAt(body.current.getPosition(), [0, 0.9, 1], 1e-6);
    expect(handle.ground?.body.name).toBe('floor');
  }
  await show(scene(3));
  character().move([2, 0, 0]);
  await frames(30);
  await show(scene(3, false));
  await frames(30);
  expectAt(body.current.getPosition(), [1, 0.9, 0], 1e-6);
});

test('an <Activity> stops it while it is hidden', async () => {
  const scene = (mode: 'visible' | 'hidden') => (
    <>
      <Floor />
      <Activity mode={mode}>
        <Legs>
          <Figure />
        </Legs>
      </Activity>
    </>
  );
  const { show, frames } = await mountWorld(scene('visible'));
  character().move([2, 0, 0]);
  for (const mode of ['visible', 'hidden', 'visible'] as const) {
    await show(scene(mode));
    await frames(30);
  }
  expectAt(body.current.getPosition(), [2, 0.9, 0], 1e-6);
});

test('a new position teleports it, and colliders give it a shape and sensors', async () => {
  const met: unknown[] = [];
  const scene = (x: number) => (
    <Scene>
      <Body
        bodyRef={body}
        type="kinematic"
        position={[x, 0, 0]}
        onIntersectionEnter={({ part }) => met.push(part)}
      >
        <Collider shape={capsule(0.3, 1.2)} position={[0, 0.9, 0]} />
        <Collider shape={sphere(1)} sensor name="reach" position={[0, 1.5, 0]} />
      </Body>
      <Box type="fixed" args={[0.1, 4, 9]} position={[2, 2, 0]} />
    </Scene>
  );
  const { show, frames } = await mountWorld(scene(0));
  character().move([2, 0, 0]);
  await frames(60);
  expectAt(body.current.getPosition(), [1.65, 0, 0], 1e-6);
  expect(met).toEqual(['reach']);
  await show(scene(5));
  await frames(30);
  expectAt(body.current.getPosition(), [6, 0, 0], 1e-6);
});

describe.each([30, 60, 75, 144])('at %i frames a second', (rate) => {
  const UP = new Vector3(0, 1, 0);
  const turns = {
    'not turned': () => {},
    'turned by moveTo': (it: RigidBody, angle: number) =>
      it.moveTo(undefined, new Quaternion().setFromAxisAngle(UP, angle)),
    'turned by its object': (it: RigidBody, angle: number) =>
      it.object.quaternion.setFromAxisAngle(UP, angle),
  };

  test.each(Object.entries(turns))('it is drawn evenly on a lift, %s', async (name, turn) => {
    const lift = filledRef();
    const seen: Vector3[] = [];
    function Player(): ReactNode {
      const handle = useCharacter(body);
      const time = useRef(0);
      useFrame((_, delta) => {
        handle.move([2, 0, 0]);
        turn(body.current, (time.current += delta));
      });
      return <Figure />;
    }
    const { frames } = await mountWorld(
      <>
        <Floor bodyRef={lift} type="kinematic" linearVelocity={[0, 1, 1]} />
        <Player />
      </>,
    );
    await frames(rate / 3, 1 / rate);
    for (let i = 0; i < 30; i++) {
      await frames(1, 1 / rate);
      seen.push(drawnAt(body.current));
      expect(seen[i].y - drawnAt(lift.current).y).toBeCloseTo(1.4, 5);
      if (i > 0)
        expectAt(
          seen[i]
            .clone()
            .sub(seen[i - 1])
            .multiplyScalar(rate),
          [2, 1, 1],
          1e-4,
        );
    }
    const angle = 2 * Math.asin(body.current.object.quaternion.y);
    expect(angle).toBeCloseTo(name === 'not turned' ? 0 : 1 / 3 + 30 / rate, 0.8);
  });
});

test('a standing character lets an on-demand canvas stop, and a move asks for a frame', async () => {
  const { world, frames } = await mountWorld(<Scene />);
  await frames(5);
  character().move([0, 0, 0]);
  expect(world.internals.isMoving).toBe(false);
  character().move([1, 0, 0]);
  expect(world.internals.isMoving).toBe(true);
});

test('atStep replays it to the bit, in any order', async () => {
  function Scripted(): ReactNode {
    const handle = useCharacter(body);
    useBeforeStep(({ stepCount }) => {
      handle.move([stepCount < 50 ? 2 : -1, 0, 0]);
      if (stepCount === 70) handle.jump(4);
    });
    return <Figure />;
  }
  const scene = (
    <>
      <Floor />
      <Scripted />
      <Box position={[1.5, 0.5, 0.2]} mass={5} />
    </>
  );
  const { world, show, frames } = await mountWorld(scene);
  await frames(90);
  const hash = world.hash();
  for (const atStep of [10, 140, 90]) {
    await show(scene, { atStep });
    await frames(1);
  }
  expect(world.hash()).toBe(hash);
});

test('mistakes are logged once, and it starts when they are put right', async () => {
  const { show, frames } = await mountWorld(
    <Scene options={{ maxSlope: 50 }}>
      <Figure type="fixed" />
    </Scene>,
  );
  await frames(3);
  expect(takeMessages()).toEqual([
    expect.stringMatching(/useCharacter.*maxSlope.*radians/),
    expect.stringMatching(/useCharacter.*'kinematic'/),
  ]);
  await show(
    <Scene>
      <Figure />
    </Scene>,
  );
  await frames(3);
  expect(character().grounded).toBe(true);
});
