import type { ReactNode } from 'react';
import { Body, box, Box, Collider, type PhysicsWorld } from 'react-three-bodies';
import { OrthographicCamera, PerspectiveCamera, Ray, Raycaster, Vector2, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { bodyUnder } from '../../../src/storybook/body-under.js';
import { Floor, mountWorld, NO_GRAVITY } from '../../react/mount.js';
import { record } from './record.js';

const fromAbove = (world: PhysicsWorld) =>
  bodyUnder(new Ray(new Vector3(0, 20, 0), new Vector3(0, -1, 0)), world)?.name;
const lid = { name: 'lid', type: 'fixed', position: [0, 5, 0] } as const;

test.each<[string, ReactNode, string]>([
  ['a solid body', <Box {...lid} />, 'lid'],
  ['a sensor that is drawn', <Box {...lid} sensor />, 'lid'],
  ['a hidden body', <Box {...lid} visible={false} />, 'crate'],
  ['a bare collider', <Collider name="lid" shape={box([1, 1, 1])} position={[0, 5, 0]} />, 'crate'],
  [
    'a body with a hidden mesh',
    <Body {...lid} shape={box([1, 1, 1])}>
      <mesh visible={false} />
    </Body>,
    'crate',
  ],
  [
    'a hidden material',
    <Box {...lid}>
      <meshBasicMaterial visible={false} />
    </Box>,
    'crate',
  ],
  [
    'a zone',
    <Box {...lid} sensor>
      <meshBasicMaterial transparent opacity={0.2} />
    </Box>,
    'crate',
  ],
  [
    'a sensor part',
    <Box {...lid} position={[3, 5, 0]}>
      <Collider sensor shape={box([1, 1, 1])} position={[-3, 0, 0]} />
    </Box>,
    'crate',
  ],
])('a click on a crate, with %s before it', async (_, cover, picked) => {
  const { world, frames } = await mountWorld(
    <>
      <Box name="crate" />
      {cover}
    </>,
    NO_GRAVITY,
  );
  await frames(1);
  expect(fromAbove(world)).toBe(picked);
});

test('a bare collider is picked where there is nothing else', async () => {
  const { world } = await mountWorld(<Collider name="ground" shape={box([9, 1, 9])} />);
  expect(fromAbove(world)).toBe('ground');
});

test('a body whose component has gone is picked at the steps when it was there', async () => {
  const scene = (hasLid: boolean) => (
    <>
      <Floor />
      {hasLid && <Box {...lid} />}
    </>
  );
  const run = await record(scene(true));
  await run.frames(5);
  await run.show(scene(false));
  await run.frames(5);
  for (const [step, name] of [
    [2, 'lid'],
    [8, 'floor'],
  ] as const) {
    await run.hold(step);
    expect(fromAbove(run.world)).toBe(name);
  }
});

test.each([new PerspectiveCamera(35, 1, 200, 5e5), new OrthographicCamera(-2e3, 2e3, 2e3, -2e3, 200, 5e5)])(
  'a $type picks in millimetres',
  async (camera) => {
    const { world } = await mountWorld(<Box name="crate" args={[600, 600, 600]} position={[1000, 0, 0]} />, {
      unitsPerMeter: 1000,
    });
    camera.position.set(5000, 4000, 8000);
    camera.lookAt(0, 0, 0);
    camera.updateMatrixWorld();
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2().copy(new Vector3(1000, 0, 0).project(camera)), camera);
    expect(bodyUnder(caster.ray, world)?.name).toBe('crate');
  },
);
