import { StrictMode } from 'react';
import { Box, type BoxProps, Sphere } from 'react-three-bodies';
import { BoxGeometry, type BufferGeometry, type Mesh } from 'three';
import { expect, test, vi } from 'vitest';
import { filledRef, mountWorld, type WorldApp } from './mount.js';

const geometryOf = (app: WorldApp, name: string) => (app.scene.getObjectByName(name) as Mesh).geometry;

function watchDisposal(geometry: BufferGeometry) {
  const listener = vi.fn();
  geometry.addEventListener('dispose', listener);
  return listener;
}

test('equal components share a geometry, which lasts until the last of them goes', async () => {
  const boxes = (...names: string[]) => (
    <StrictMode>
      {names.map((name) => (
        <group key={name}>
          <Box name={name} args={[1, 2, 3]}>
            <meshBasicMaterial />
          </Box>
          <Sphere />
        </group>
      ))}
    </StrictMode>
  );
  const app = await mountWorld(boxes('a', 'b'));
  const geometry = geometryOf(app, 'a');
  const disposal = watchDisposal(geometry);
  expect(geometryOf(app, 'b')).toBe(geometry);
  expect(geometry).toMatchObject({ type: 'BoxGeometry', parameters: { width: 1, height: 2, depth: 3 } });

  await app.show(boxes('b'));
  expect(disposal).not.toHaveBeenCalled();
  await app.show(null);
  expect(disposal).toHaveBeenCalledOnce();
});

test('new args give one component a new geometry, and leave the other its own', async () => {
  const boxes = (width: number) => (
    <>
      <Box name="steady" args={[1, 1, 1]} />
      <Box name="growing" args={[width, 1, 1]} />
    </>
  );
  const app = await mountWorld(boxes(1));
  await app.show(boxes(2));
  const second = geometryOf(app, 'growing');
  const disposal = watchDisposal(second);
  expect([geometryOf(app, 'steady'), second]).toMatchObject(
    [1, 2].map((width) => ({ parameters: { width } })),
  );

  await app.show(boxes(2));
  expect(geometryOf(app, 'growing')).toBe(second);
  await app.show(boxes(3));
  expect(disposal).toHaveBeenCalledOnce();
});

test.each<[string, BoxProps]>([
  ['a ref', { ref: filledRef<Mesh>() }],
  ['onUpdate', { onUpdate: () => {} }],
  ['a dashed prop', { 'geometry-name': 'mine' } as BoxProps],
  ['a child that is no material', { children: <group /> }],
])('a component with %s has a geometry of its own', async (_, props) => {
  const app = await mountWorld(
    <>
      <Box name="before" />
      <Box name="own" {...props} />
      <Box name="after" />
    </>,
  );
  expect(geometryOf(app, 'own')).not.toBe(geometryOf(app, 'before'));
  expect(geometryOf(app, 'after')).toBe(geometryOf(app, 'before'));
});

test('as in drei, dashed props reach the geometry, and args win over a given one', async () => {
  const app = await mountWorld(
    <Box name="box" args={[2, 2, 2]} geometry={new BoxGeometry()} geometry-name="mine" />,
  );
  expect(geometryOf(app, 'box')).toMatchObject({ name: 'mine', parameters: { width: 2 } });
});
