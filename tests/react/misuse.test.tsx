import type { ReactNode } from 'react';
import { renderToString } from 'react-dom/server';
import {
  Body,
  Box,
  ConvexHull,
  Grabbable,
  InstancedBodies,
  Plane,
  useBeforeStep,
  World,
} from 'react-three-bodies';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { drawnAt, expectAt, filledRef, Floor, mount, mountWorld, takeMessages } from './mount.js';

const body = filledRef();

function fail(): never {
  throw new Error('oops');
}

function FailingHook() {
  useBeforeStep(fail);
  return null;
}

test('a body outside <World>, and a <World> outside <Canvas>, say where they belong', async () => {
  await expect(mount(<Box />)).rejects.toThrow('<Box> must be inside a <World>');
  await expect(mount(<Grabbable />)).rejects.toThrow('<Grabbable> must be inside a <World>');
  expect(() => renderToString(<World />)).toThrow('<World> must be inside the <Canvas>');
});

test.each([{ atStep: -1 }, { atStep: 1.5 }, { timeScale: -1 }, { substeps: 0 }])(
  '<World> refuses %o',
  async (props) => {
    await expect(mount(<World {...props} />)).rejects.toThrow(Object.keys(props)[0]);
  },
);

test.each([{ plane: 'zx' as never }, { maxForce: -1 }, { frequency: 0 }])(
  '<Grabbable> refuses %o',
  async (props) => {
    await expect(mountWorld(<Grabbable {...props} />)).rejects.toThrow(
      `<Grabbable> ${Object.keys(props)[0]} must be`,
    );
  },
);

const knot = (
  <mesh>
    <torusKnotGeometry />
  </mesh>
);

test.each<[string, ReactNode, RegExp]>([
  ['a <Body> with nothing in it', <Body />, /<Body> has no mesh/],
  [
    'a <Body> whose mesh never comes',
    <Body name="chair">
      <group />
    </Body>,
    /<Body> 'chair' has no mesh/,
  ],
  ['instances with no geometry', <InstancedBodies instances={[{ key: 0 }]} />, /no geometry/],
  ['a zero scale', <Box scale={[1, 0, 1]} />, /<Box> has a scale of 0/],
  [
    'a zero scale on a parent',
    <group scale={0}>
      <Body>{knot}</Body>
    </group>,
    /<Body> has a scale of 0/,
  ],
  ['a dynamic triangle mesh', <Body collider="mesh">{knot}</Body>, /<Body>.*(dynamic|fixed)/],
  ['a bad option', <Box friction={-1} />, /<Box>.*friction.*-1/],
  ['a bad position', <Box position={[0, NaN, 0]} />, /<Box>.*position.*NaN/],
  ['an infinite plane mirrored along z', <Plane infinite scale={[1, 1, -1]} />, /<Plane>.*z scale.*-1/],
  ['too few points', <ConvexHull points={[0, 0, 0]} />, /<ConvexHull>.*points/],
  ["another library's type", <Box type={'Static' as never} />, /type.*'fixed'.*'Static'/],
  [
    "another library's prop",
    <Box {...({ isTrigger: true } as object)} />,
    /<Box> has no isTrigger prop. Use sensor/,
  ],
  [
    'a handler that throws',
    <Box position={[0, 1, 0]} onContactForce={fail} />,
    /onContactForce of <Box>.*oops/,
  ],
  ['a step hook that throws', <FailingHook />, /useBeforeStep.*oops/],
])('%s gives one clear message, and the world runs on', async (_, mistake, message) => {
  const app = await mountWorld(
    <>
      <Floor />
      {mistake}
      <Box bodyRef={body} position={[5, 3, 0]} />
    </>,
  );
  await app.frames(200);
  expect(takeMessages()).toEqual([expect.stringMatching(message)]);
  expect(drawnAt(body.current).y).toBeCloseTo(0.5, 2);
});

test('a listener on the world that throws is logged, and frames are still drawn', async () => {
  const app = await mountWorld(
    <>
      <Floor />
      <Box bodyRef={body} position={[0, 1, 0]} />
    </>,
  );
  app.world.on('contactForce', fail);
  await app.frames(90);
  expect(takeMessages()).toEqual([expect.stringMatching(/listener.*oops/)]);
  expect(drawnAt(body.current).y).toBeCloseTo(0.5, 2);
});

test.each([
  [0, 1],
  [1, 0],
])('a body keeps its pose while its parent is scaled by %d and itself by %d', async (outer, own) => {
  const scene = (parentScale: number, scale: number) => (
    <group position={[1, 0, 0]} scale={parentScale}>
      <Box
        bodyRef={body}
        position={[0, 2, 0]}
        scale={scale}
        angularVelocity={[1, 2, 0]}
        linearVelocity={[0, 0, 1]}
      />
    </group>
  );
  const app = await mountWorld(scene(1, 1));
  await app.frames(20);
  await app.show(scene(outer, own));
  await app.frames(20);
  await app.show(scene(1, 1));
  await app.frames(20);
  const steady = body.current;
  await (await mountWorld(scene(1, 1))).frames(60);
  expectAt(drawnAt(steady), drawnAt(body.current));
  expectAt(steady.getQuaternion(), body.current.getQuaternion());
  expect(takeMessages()).toEqual([expect.stringContaining('scale of 0')]);
});

test('a body is made once its scale grows from 0, and keeps its collider through a bad render', async () => {
  const app = await mountWorld(<Box bodyRef={body} scale={0} position={[1, 2, 3]} />);
  expect(body.current).toBeNull();
  await app.show(<Box bodyRef={body} scale={2} position={[1, 2, 3]} />);
  await app.show(<Box bodyRef={body} scale={2} position={[1, 2, 3]} args={[-1, 1, 1]} />);
  expect([body.current.mass, body.current.getPosition()]).toEqual([8, { x: 1, y: 2, z: 3 }]);
  expect(takeMessages()).toHaveLength(2);
});

test('a misspelt <World> prop, a hole among instances and args that are no array are each named', async () => {
  const instances = [{ key: 'a' }, null as never];
  const app = await mountWorld(
    <InstancedBodies instances={instances}>
      <boxGeometry />
    </InstancedBodies>,
    { gravty: [0, 0, 0] } as never,
  );
  expect(takeMessages().sort()).toEqual([
    expect.stringMatching(/'gravty' is ignored/),
    expect.stringMatching(/instances\[1\]/),
  ]);
  expect(app.world.bodies).toHaveLength(1);
  await expect(mountWorld(<Box args={0.5 as never} />)).rejects.toThrow('args must be an array');
});

test('the same position as a Vector3 in place of a tuple moves nothing', async () => {
  const app = await mountWorld(<Box bodyRef={body} position={[0, 5, 0]} />);
  await app.frames(30);
  const before = body.current.getPosition();
  await app.show(<Box bodyRef={body} position={new Vector3(0, 5, 0)} />);
  expect(body.current.getPosition()).toEqual(before);
});

test('a mesh that other code keeps at NaN is reported once, and its body falls on', async () => {
  const app = await mountWorld(<Box bodyRef={body} />);
  for (let frame = 0; frame < 30; frame++) {
    body.current.object.position.x = NaN;
    await app.frames(1);
  }
  expect(takeMessages()).toEqual([expect.stringMatching(/<Box>.*position.*NaN/)]);
  expectAt(body.current.getPosition(), [0, (-9.81 * 0.5 ** 2) / 2, 0], 0.02);
});
