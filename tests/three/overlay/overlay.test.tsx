import type { ReactNode } from 'react';
import {
  Body,
  Box,
  box,
  Capsule,
  compound,
  Cone,
  ConvexHull,
  Cylinder,
  Debug,
  type DebugProps,
  Joint,
  Plane,
  signedDistance,
  Sphere,
  sphere,
} from 'react-three-bodies';
import { Box3, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { drawnPoints, layersOf } from './drawn.js';
import { filledRef, Floor, hashAfter, mountWorld, Tumbling } from '../../react/mount.js';

const ALL: DebugProps = {
  contacts: true,
  colliders: true,
  bounds: true,
  pairs: true,
  tree: true,
  velocities: true,
  joints: true,
  stats: true,
};
const body = filledRef();

test('a resting box has a dot at each corner, also under a transformed parent', async () => {
  const app = await mountWorld(
    <>
      <Floor />
      <Box position={[0, 0.5, 0]} />
      <group position={[9, 9, 9]} scale={3} rotation-x={1}>
        <Debug contacts />
      </group>
    </>,
  );
  await app.frames(90);
  const dots = drawnPoints(app.scene, 'Points');
  expect(dots).toHaveLength(4);
  for (const { x, y, z } of dots)
    expect(Math.hypot(Math.abs(x) - 0.5, y, Math.abs(z) - 0.5)).toBeLessThan(0.01);
});

const pose = { bodyRef: body, position: [1, 2, 3], rotation: [0.4, 0.5, 0.6], type: 'fixed' } as const;

test.each<[string, ReactNode]>([
  ['box', <Box {...pose} args={[1, 2, 3]} />],
  ['sphere', <Sphere {...pose} />],
  ['capsule', <Capsule {...pose} args={[0.5, 2]} />],
  ['cylinder', <Cylinder {...pose} args={[0.5, 1, 2]} />],
  ['cone', <Cone {...pose} />],
  ['plane', <Plane {...pose} />],
  ['half space', <Plane {...pose} infinite />],
  [
    'hull',
    <ConvexHull {...pose}>
      <icosahedronGeometry />
    </ConvexHull>,
  ],
  [
    'mesh',
    <Body {...pose} collider="mesh">
      <mesh>
        <torusGeometry args={[1, 0.4, 5, 8]} />
      </mesh>
    </Body>,
  ],
  [
    'compound',
    <Body
      {...pose}
      shape={compound([{ shape: sphere(0.5), position: [2, 0, 0] }, { shape: box([1, 1, 1]) }])}
    />,
  ],
])("a %s's wireframe lies on its surface", async (_, element) => {
  const app = await mountWorld(
    <>
      {element}
      <Debug colliders />
    </>,
  );
  await app.frames(1);
  const { current } = body;
  const bodyPose = { position: current.getPosition(), quaternion: current.getQuaternion() };
  const points = drawnPoints(app.scene);
  expect(points.length).toBeGreaterThanOrEqual(8);
  for (const position of points) {
    expect(signedDistance(current.shape, bodyPose, sphere(0.01), { position }).distance).toBeCloseTo(
      -0.01,
      2,
    );
  }
});

test.each(['contacts', 'colliders', 'bounds', 'pairs', 'tree', 'velocities', 'joints'])(
  'the %s switch draws something',
  async (name) => {
    const scene = (
      <>
        <Tumbling />
        <Box bodyRef={body} position={[5, 3, 0]} />
        <Joint type="hinge" a={body} />
      </>
    );
    const app = await mountWorld(
      <>
        {scene}
        <Debug {...{ [name]: true }} />
      </>,
    );
    await app.frames(40);
    expect(drawnPoints(app.scene).length).toBeGreaterThan(0);
    await app.show(
      <>
        {scene}
        <Debug {...{ [name]: false }} />
      </>,
    );
    expect(app.scene.getObjectByName('Debug')).toBeUndefined();
  },
);

test('hundreds of contacts take a few draw calls, and no ray or measurement meets them', async () => {
  const boxes = Array.from({ length: 100 }, (_, i) => (
    <Box key={i} position={[(i % 10) * 1.5 - 7, 0.5, Math.floor(i / 10) * 1.5 - 7]} />
  ));
  const app = await mountWorld(
    <>
      <Floor />
      {boxes}
      <Debug {...ALL} />
    </>,
  );
  await app.frames(5);
  const overlay = app.scene.getObjectByName('Debug')!;
  expect(drawnPoints(app.scene, 'Points')).toHaveLength(400);
  expect(layersOf(app.scene).length).toBeLessThanOrEqual(6);
  expect(new Raycaster(new Vector3(0, 9, 0), new Vector3(0, -1, 0)).intersectObject(overlay)).toEqual([]);
  expect(new Box3().setFromObject(overlay).isEmpty()).toBe(true);
});

test('the overlay follows a paused world', async () => {
  const scene = (x: number) => (
    <>
      <Floor position={[x, -0.5, 0]} />
      <Box position={[0, 0.5, 0]} />
    </>
  );
  const app = await mountWorld(scene(0), { paused: true, debug: true });
  await app.frames(1);
  expect(drawnPoints(app.scene, 'Points')).toHaveLength(4);
  await app.show(scene(30));
  await app.frames(1);
  expect(drawnPoints(app.scene, 'Points')).toHaveLength(0);
  expect(new Box3().setFromPoints(drawnPoints(app.scene)).max.x).toBe(40);
});

test('the overlay leaves the motion the same to the bit', async () => {
  const app = await mountWorld(
    <>
      <Tumbling />
      <Debug {...ALL} />
    </>,
  );
  await app.frames(90);
  expect(app.world.hash()).toBe(await hashAfter(90));
});

test('a sensor part is drawn with its body, and a disabled body is not drawn', async () => {
  const lamp = compound([
    { shape: box([1, 1, 1]) },
    { shape: box([1, 1, 1]), position: [0, 5, 0], sensor: true },
  ]);
  const scene = (enabled: boolean) => (
    <>
      <Body type="fixed" shape={lamp} enabled={enabled} />
      <Body type="kinematic" shape={lamp} position={[3, 0, 0]} enabled={enabled} />
      <Debug colliders />
    </>
  );
  const app = await mountWorld(scene(true));
  await app.frames(2);
  const high = drawnPoints(app.scene).filter(({ y }) => y > 4);
  expect(new Box3().setFromPoints(high).getSize(new Vector3()).round().toArray()).toEqual([4, 1, 1]);
  await app.show(scene(false));
  await app.frames(2);
  expect(drawnPoints(app.scene)).toEqual([]);
});
