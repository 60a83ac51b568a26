import { StrictMode, Suspense, useLayoutEffect } from 'react';
import {
  Body,
  Box,
  Collider,
  InstancedBodies,
  Sphere,
  boundsOf,
  box,
  halfSpace,
  sphere,
} from 'react-three-bodies';
import type { Group } from 'three';
import { expect, test } from 'vitest';
import { Floor, NO_GRAVITY, expectAt, filledRef, loading, mountWorld, takeMessages } from './mount.js';

const CUBE = box([1, 1, 1]);
const DOWN = [0, -1, 0];

test('colliders make one body, which is whole by the layout effects above it', async () => {
  const body = filledRef();
  let mass = 0;
  function Hammer() {
    useLayoutEffect(() => void (mass = body.current.mass));
    return (
      <Body bodyRef={body} scale={2}>
        <Collider name="head" shape={CUBE} density={5} />
        <group position-x={1}>
          <Collider name="handle" shape={box([1, 0.5, 0.5])} rotation-z={Math.PI / 2} />
        </group>
      </Body>
    );
  }
  const { world, frames } = await mountWorld(
    <StrictMode>
      <Hammer />
    </StrictMode>,
    NO_GRAVITY,
  );
  await frames(200);
  expect(mass).toBeCloseTo(8 * 5.25, 9);
  expect(world.bodies).toHaveLength(1);
  expect(world.raycast([2, 5, 0], DOWN)).toMatchObject({ part: 'handle', distance: expect.closeTo(4, 9) });
});

test('a part comes, moves and goes without a render of its body, beside the fitted meshes', async () => {
  const [body, part] = [filledRef(), filledRef<Group>()];
  const { Wait, finish } = loading();
  const scene = (isThere: boolean) => (
    <Box bodyRef={body} type="fixed">
      <Suspense>
        <Wait>{isThere && <Collider ref={part} shape={sphere(0.5)} position={[0, 2, 0]} />}</Wait>
      </Suspense>
    </Box>
  );
  const app = await mountWorld(scene(true));
  expect(boundsOf(body.current).max.y).toBe(0.5);
  await finish();
  expect(boundsOf(body.current).max.y).toBe(2.5);
  part.current.position.y = 4;
  await app.frames(1);
  expect(boundsOf(body.current).max.y).toBe(4.5);
  await app.show(scene(false));
  await app.frames(1);
  expect(body.current.shape.kind).toBe('box');
});

test('it belongs to the nearest body, and its meshes are only drawn', async () => {
  const [outer, inner] = [filledRef(), filledRef()];
  await mountWorld(
    <Body bodyRef={outer} type="fixed">
      <Collider shape={CUBE}>
        <mesh>
          <boxGeometry args={[9, 9, 9]} />
        </mesh>
      </Collider>
      <Body bodyRef={inner} type="fixed" collider={false}>
        <Collider shape={sphere(3)} />
      </Body>
    </Body>,
  );
  expect([outer.current.shape, inner.current.shape]).toEqual([CUBE, sphere(3)]);
});

test('by itself it is a fixed body, with its options and events', async () => {
  const ball = filledRef();
  const log: unknown[] = [];
  const scene = (y: number) => (
    <>
      <Sphere
        bodyRef={ball}
        args={[0.1]}
        position={[0, 3, 0]}
        onCollisionEnter={(it) => log.push(it.otherPart)}
      />
      <Collider shape={CUBE} position={[0, 2, 0]} sensor onIntersectionExit={() => log.push('passed')} />
      <Collider shape={CUBE} name="table" position={[0, y, 0]} scale={[4, 0.2, 4]} />
      <Collider shape={halfSpace()} name="ground" position-y={-3} rotation-x={-Math.PI / 2} />
    </>
  );
  const app = await mountWorld(scene(0));
  await app.frames(120);
  expect(log).toEqual(['passed', 'table']);
  expectAt(ball.current.getPosition(), [0, 0.2, 0], 2e-3);
  await app.show(scene(-9));
  await app.frames(120);
  expectAt(ball.current.getPosition(), [0, -2.9, 0], 2e-3);
  await app.show(null);
  expect(app.world.bodies).toEqual([]);
});

test("each sensor's handler hears of its own part, and a sensor alone waits for the model", async () => {
  const log: string[] = [];
  const { Wait, finish } = loading();
  const { world, frames } = await mountWorld(
    <>
      <Floor />
      <Body position={[0, 1, 0]} onIntersectionEnter={() => log.push('body')}>
        <Suspense>
          <Wait>
            <mesh>
              <boxGeometry />
            </mesh>
          </Wait>
        </Suspense>
        <Collider
          sensor
          shape={sphere(0.1)}
          position={[0, -0.5, 0]}
          onIntersectionEnter={() => log.push('foot')}
        />
        <Collider
          sensor
          shape={sphere(0.1)}
          position={[0, 0.5, 0]}
          onIntersectionEnter={() => log.push('head')}
        />
      </Body>
    </>,
  );
  await frames(30);
  expect(world.bodies).toHaveLength(1);
  await finish();
  await frames(60);
  expect(log.sort()).toEqual(['body', 'foot']);
});

test('bad props are named, and leave the part as it was', async () => {
  const body = filledRef();
  const scene = (props: object) => (
    <Body bodyRef={body}>
      <Collider shape={CUBE} {...props} />
    </Body>
  );
  const app = await mountWorld(scene({}));
  await app.show(scene({ friction: -1 }));
  await app.show(scene({ shape: [1, 1, 1] }));
  expect(takeMessages()).toEqual([
    expect.stringMatching(/<Collider>.friction must/),
    expect.stringMatching(/shape must/),
  ]);
  expect(body.current.shape).toBe(CUBE);
});

test('a shape follows the scale only with scaleShape', async () => {
  const { world } = await mountWorld(
    <>
      <Body shape={CUBE} scaleShape scale={[1, 2, 3]} />
      <InstancedBodies
        shape={CUBE}
        scaleShape
        instances={[
          { key: 0, scale: 2 },
          { key: 1, scale: 2, scaleShape: false },
          { key: 2, scale: 2, shape: box([1, 1, 2]) },
        ]}
      />
    </>,
  );
  expect(world.bodies.map(({ mass }) => mass)).toEqual([6, 8, 1, 16]);
});

test('a restitution above 1 warns, unless a rule says what it means', async () => {
  await mountWorld(
    <>
      <Box name="a" restitution={2} />
      <Box restitution={2} restitutionRule="average" />
    </>,
  );
  expect(takeMessages()).toEqual([expect.stringMatching(/<Box> 'a' has a restitution above 1/)]);
});
