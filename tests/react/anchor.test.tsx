import { StrictMode } from 'react';
import { Body, type BodyProps, Box, box, InstancedBodies, Joint, sphere } from 'react-three-bodies';
import { expect, test } from 'vitest';
import { drawnAt, expectAt, filledRef, mountWorld, takeMessages } from './mount.js';

const [anchor, crate] = [filledRef(), filledRef()];
const cube = (
  <mesh>
    <boxGeometry />
  </mesh>
);
const DOWN = [0, -1, 0];

test.each([
  ['no children', undefined],
  ['a mesh', cube],
])('an anchor with %s holds a joint, and nothing hits or finds it', async (_, children) => {
  const { world, frames } = await mountWorld(
    <StrictMode>
      <Body bodyRef={anchor} type="fixed" collider={false} position={[0, 1, 0]}>
        {children}
      </Body>
      <Box bodyRef={crate} position={[0, 3, 0]} />
      <Joint type="rope" a={anchor} b={crate} length={3} collide />
    </StrictMode>,
  );
  // Longer than a body waits for a mesh before it warns.
  await frames(240);
  expect(world.bodies).toHaveLength(2);
  expectAt(crate.current.getPosition(), [0, -2, 0], 0.01);
  expect(world.raycast([0, 9, 0], DOWN)?.body).toBe(crate.current);
});

test('a dynamic anchor weighs 1 at any scale, and carries what it draws', async () => {
  const { frames } = await mountWorld(
    <Body bodyRef={anchor} collider={false} scale={3}>
      {cube}
    </Body>,
  );
  await frames(60);
  expect(anchor.current.mass).toBe(1);
  expect(drawnAt(anchor.current).y).toBeLessThan(-4);
});

test('the same body loses and gains a collider, and a shape wins over collider={false}', async () => {
  const scene = (props: BodyProps) => (
    <Body bodyRef={anchor} type="fixed" {...props}>
      {cube}
    </Body>
  );
  const app = await mountWorld(scene({}));
  const body = anchor.current;
  const top = async (props: BodyProps) => {
    await app.show(scene(props));
    return app.world.raycast([0, 9, 0], DOWN)?.point.y;
  };
  expect(await top({ collider: false })).toBeUndefined();
  expect(await top({})).toBeCloseTo(0.5);
  expect(await top({ collider: false, shape: box([4, 4, 4]) })).toBeCloseTo(2);
  expect(await top({ collider: false })).toBeUndefined();
  // The very ball that stands in for an anchor's shape.
  expect(await top({ shape: sphere(body.shape.outerRadius) })).toBeCloseTo(body.shape.outerRadius);
  expect(anchor.current).toBe(body);
});

test('instances can be anchors', async () => {
  const { world, frames } = await mountWorld(
    <InstancedBodies instances={[{ key: 0 }, { key: 1 }]} type="fixed" collider={false}>
      <boxGeometry />
    </InstancedBodies>,
  );
  await frames(1);
  expect(world.bodies).toHaveLength(2);
  expect(world.raycast([0, 9, 0], DOWN)).toBeNull();
});

test('an empty body is told how to be an anchor', async () => {
  await (await mountWorld(<Body type="fixed" />)).frames(2);
  expect(takeMessages()).toEqual([expect.stringContaining('collider={false}')]);
});
