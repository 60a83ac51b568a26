import Renderer from '@react-three/test-renderer';
import type { ReactElement } from 'react';
import {
  Box,
  Clearance,
  Draggable,
  useDragState,
  useOverlaps,
  World,
  type Overlap,
} from 'react-three-bodies';
import { expect, test, vi } from 'vitest';
import * as measure from '../../../src/engine/movement/placement/measure.js';
import { filledRef, Floor, mount, mountWorld, takeMessages } from '../mount.js';

vi.mock('../../../src/engine/movement/placement/measure.js', { spy: true });

const [a, b] = [filledRef(), filledRef()];

function Reader(): null {
  useDragState();
  return null;
}

test('Draggable and Clearance mount and run with no DOM', async () => {
  const { world, frames } = await mountWorld(
    <>
      <Floor bodyRef={a} />
      <Draggable>
        <Box bodyRef={b} position={[0, 2, 0]}>
          <Reader />
        </Box>
      </Draggable>
      <Clearance a={a} b={b} />
    </>,
  );
  await frames(90);
  expect(world.bodies).toHaveLength(2);
  expect(b.current.getPosition().y).toBeCloseTo(0.5, 2);
});

test('pointer events from a test renderer with no DOM leave a Draggable where it is', async () => {
  const root = await Renderer.create(
    <World>
      <Draggable>
        <Box bodyRef={b} type="kinematic" />
      </Draggable>
    </World>,
  );
  const [group] = root.scene.children;
  for (const data of [{}, { object: b.current.object, button: 0 }]) {
    for (const name of ['pointerMove', 'pointerDown', 'pointerOut']) await root.fireEvent(group, name, data);
  }
  expect(b.current.getPosition()).toEqual({ x: 0, y: 0, z: 0 });
  await root.unmount();
});

test('Clearance takes a ref that starts as undefined', async () => {
  const late = { current: undefined as never };
  const { scene, frames } = await mountWorld(
    <>
      <Clearance a={a} b={late} />
      <Floor bodyRef={a} />
      <Box bodyRef={late} position={[0, 2, 0]} />
    </>,
  );
  scene.children[0].visible = false;
  await frames(1);
  expect(scene.children[0].visible).toBe(true);
});

test.each<[ReactElement, RegExp]>([
  [
    <Draggable mode={'slide' as never} />,
    /<Draggable> mode must be one of 'block', 'highlight', 'push', 'hop', but got 'slide'/,
  ],
  [<Draggable plane={'zx' as never} />, /plane must be one of .* but got 'zx'/],
  [<Draggable grid={-1} />, /grid must be .* but got -1/],
  [<Draggable turnStep={NaN} />, /turnStep must be .* but got NaN/],
  [<Clearance a={a} b={b} unit={'ft' as never} />, /<Clearance> unit must be one of .* but got 'ft'/],
  [<Clearance a={a} b={undefined as never} />, /<Clearance> b must be a body's ref.* but got undefined/],
  [<Reader />, /useDragState must be inside <Draggable>/],
])('misuse is named: %#', async (element, message) => {
  await expect(mountWorld(element)).rejects.toThrow(message);
  takeMessages();
});

test('Draggable outside a World says so', async () => {
  await expect(mount(<Draggable />)).rejects.toThrow(/<Draggable> must be inside a <World>/);
  takeMessages();
});

test('an object ref in place of a body ref is named, and the world runs on', async () => {
  const mesh = filledRef<never>();
  const { world, frames } = await mountWorld(
    <>
      <Box ref={mesh} />
      <Floor bodyRef={b} />
      <Clearance a={mesh} b={b} />
    </>,
  );
  await frames(3);
  expect(takeMessages()).toEqual([expect.stringMatching(/<Clearance>.*bodyRef/)]);
  expect(world.stepCount).toBe(3);
});

test('two bodies in one Draggable get a warning', async () => {
  const { frames } = await mountWorld(
    <Draggable>
      <Box />
      <Box position={[3, 0, 0]} />
    </Draggable>,
  );
  await frames(1);
  expect(takeMessages()).toEqual([expect.stringMatching(/<Draggable> moves one body/)]);
});

test('useOverlaps measures again only for changes near its body, and misses none of those', async () => {
  let overlaps: readonly Overlap[] = [];
  const Watcher = (): null => ((overlaps = useOverlaps(a)), null);
  const far = filledRef();
  const scene = (width: number, collidesWith?: string[]): ReactElement => (
    <>
      <Watcher />
      <Box bodyRef={a} type="fixed" />
      <Box bodyRef={b} type="fixed" args={[width, 1, 1]} position={[1, 0, 0]} collidesWith={collidesWith} />
      <Box bodyRef={far} position={[9, 0, 0]} />
    </>
  );
  const { frames, show } = await mountWorld(scene(1));
  await frames(1);
  expect(measure.overlapsOf).toHaveBeenCalled();
  vi.mocked(measure.overlapsOf).mockClear();
  await frames(10);
  expect(far.current.getPosition().y).toBeLessThan(0);
  expect(measure.overlapsOf).not.toHaveBeenCalled();

  await show(scene(1.2));
  await frames(1);
  expect(overlaps.map(({ depth }) => depth)).toEqual([expect.closeTo(0.1, 6)]);
  await show(scene(1.2, ['nothing']));
  await frames(1);
  expect(overlaps).toEqual([]);
});
