import { StrictMode } from 'react';
import { Box, type BoxProps, Sphere } from 'react-three-bodies';
import {
  BoxGeometry,
  type BufferGeometry,
  type Mesh,
  MeshBasicMaterial,
  type MeshStandardMaterial,
} from 'three';
import { expect, test, vi } from 'vitest';
import { filledRef, mountWorld, type WorldApp } from './mount.js';

const meshOf = (app: WorldApp, name: string) =>
  app.scene.getObjectByName(name) as Mesh<BufferGeometry, MeshStandardMaterial>;
const geometryOf = (app: WorldApp, name: string) => meshOf(app, name).geometry;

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

/** Shows two boxes with each set of props in turn. */
async function showInTurn(...turns: [BoxProps, BoxProps][]) {
  const body = filledRef();
  const boxes = ([a, b]: [BoxProps, BoxProps]) => (
    <>
      <Box name="a" bodyRef={body} {...a} />
      <Box name="b" position={[3, 0, 0]} {...b} />
    </>
  );
  const app = await mountWorld(boxes(turns[0]));
  const first = body.current;
  await app.frames(10);
  const height = first.getPosition().y;
  for (const turn of turns.slice(1)) await app.show(boxes(turn));
  const [a, b] = [meshOf(app, 'a'), meshOf(app, 'b')];
  expect([body.current === first, first.object === a, first.getPosition().y]).toEqual([true, true, height]);
  return [a, b];
}

test('what is added to one component later, or taken from it, does not reach the other', async () => {
  const colours = <bufferAttribute attach="geometry-attributes-color" args={[new Float32Array(72), 3]} />;
  const painted = await showInTurn([{}, {}], [{ children: colours }, {}]);
  expect(painted.map(({ geometry }) => geometry.hasAttribute('color'))).toEqual([true, false]);

  const rounded = await showInTurn([{}, {}], [{ children: <sphereGeometry /> }, {}]);
  expect(rounded.map(({ geometry }) => geometry.type)).toEqual(['SphereGeometry', 'BoxGeometry']);

  const [, other] = await showInTurn([{ 'geometry-drawRange-count': 6 } as BoxProps, {}], [{}, {}]);
  expect(other.geometry.drawRange.count).toBe(Infinity);
});

test('a mesh whose material goes gets a lit one of its own', async () => {
  const child = { children: <meshBasicMaterial /> };
  const red = { 'material-color': 'red' } as BoxProps;
  const depth = { children: <meshDepthMaterial attach="customDepthMaterial" /> };
  const given = { material: new MeshBasicMaterial() };
  for (const before of [child, depth, given]) {
    const meshes = await showInTurn([before, before], [red, {}]);
    expect(meshes.map(({ material }) => [material.type, material.color.getHexString()])).toEqual([
      ['MeshStandardMaterial', 'ff0000'],
      ['MeshStandardMaterial', 'ffffff'],
    ]);
  }
  const [a] = await showInTurn([child, {}], [{}, {}], [child, {}]);
  expect(a.material.type).toBe('MeshBasicMaterial');
});

test('a child that comes and goes on a condition leaves the mesh as it is', async () => {
  const box = (isLit: boolean) => <Box name="a">{isLit && <pointLight />}</Box>;
  const app = await mountWorld(box(false));
  const mesh = meshOf(app, 'a');
  await app.show(box(true));
  await app.show(box(false));
  expect(meshOf(app, 'a')).toBe(mesh);
});
