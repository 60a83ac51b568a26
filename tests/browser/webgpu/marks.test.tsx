import { useRef } from 'react';
import {
  Box,
  type BoxProps,
  Clearance,
  Debug,
  Draggable,
  Joint,
  type RigidBody,
  World,
} from 'react-three-bodies';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { comparePictures } from '../../stories/compare-pictures.js';
import { countPixels, MOST_LINE_WEIGHT, mountBoth, mountCanvas, WIDTH } from './canvases.js';

const Crate = (props: BoxProps) => (
  <Box {...props}>
    <meshBasicMaterial color="#eee" />
  </Box>
);
const floor = <Crate type="fixed" args={[6, 1, 6]} position={[0, -0.5, 0]} />;

const CAMERAS = {
  perspective: { camera: { position: [3, 4, 6] as const, fov: 50 } },
  orthographic: { orthographic: true, camera: { position: [3, 4, 6] as const, zoom: 36 }, dpr: 1.5 },
};
const isDot = (r: number, g: number, b: number) => r > 245 && Math.abs(g - 210) < 12 && b < 60;
const isArrow = (r: number, g: number, b: number) => r < 20 && g > 110 && b > g + 20;
const isAwakeWire = (r: number, g: number, b: number) => r < 60 && g > 160 && b < 120;

test.for(['perspective', 'orthographic'] as const)(
  'every layer of the overlay is drawn as under WebGL: %s',
  async (name) => {
    const both = await mountBoth(CAMERAS[name]);
    const scene = (count: number) => (
      <World>
        {floor}
        {Array.from({ length: count }, (_, i) => (
          <Crate key={i} args={[0.5, 0.5, 0.5]} position={[(i % 6) - 2.5, 0.25, Math.floor(i / 6) - 2.5]} />
        ))}
        <Crate args={[2, 2, 2]} position={[2, 0, 4.1]} linearVelocity={[-9, 0, 0]} />
        <Pendulum />
        <Debug contacts colliders bounds pairs tree velocities joints />
      </World>
    );
    // The second scene outgrows every buffer of the first.
    for (const count of [2, 36, 1]) {
      await both.show(scene(count));
      for (const { getState } of both.canvases) getState().camera.rotateZ(0.1);
      const pictures = await both.expectSame(`${count} boxes`);
      for (const isMark of [isDot, isArrow, isAwakeWire]) {
        const [expected, drawn] = pictures.map((picture) => countPixels(picture, isMark));
        expect.soft(expected, isMark.name).toBeGreaterThan(isMark === isArrow ? 50 : 20 * count);
        const weight = isMark === isAwakeWire ? MOST_LINE_WEIGHT : 1;
        expect.soft(drawn / expected, isMark.name).toBeGreaterThan(0.85);
        expect.soft(drawn / expected, isMark.name).toBeLessThan(Math.max(1.15, weight));
      }
    }
  },
);

function Pendulum() {
  const bob = useRef<RigidBody>(null);
  return (
    <>
      <Crate bodyRef={bob} position={[1, 2, 0]} linearVelocity={[0, -3, 0]} />
      <Joint type="hinge" a={bob} anchor={[-1, 0, 0]} axis={[0, 0, 1]} limits={[-1, 1]} />
    </>
  );
}

test.for(['WebGL', 'WebGPU'] as const)(
  'under an orthographic camera a wireframe is exact, and is not lost in its faces: %s',
  async (renderer) => {
    // The camera sees one edge, 5000 pixels from the middle of its lens: 0.3% would be 15 pixels.
    const view = { left: 49, right: 52.2, top: 1.2, bottom: -1.2, position: [0, 0, 9] as const };
    const { show, play } = await mountCanvas(renderer, { orthographic: true, camera: view });
    await show(
      <World paused>
        <Crate args={[100.01, 9, 1]} />
        <Debug colliders />
      </World>,
    );
    const { data } = await play();
    const columns = new Set<number>();
    for (let i = 0; i < data.length; i += 4)
      if (isAwakeWire(data[i], data[i + 1], data[i + 2])) columns.add((i / 4) % WIDTH);
    expect([...columns]).toEqual([100]);
  },
);

test('a dimension line and its label are drawn as under WebGL', async () => {
  const both = await mountBoth(CAMERAS.perspective);
  function Gap({ x }: { x: number }) {
    const [a, b] = [useRef<RigidBody>(null), useRef<RigidBody>(null)];
    return (
      <World paused>
        <Crate bodyRef={a} position={[-2, 0, 0]} />
        <Crate bodyRef={b} position={[x, 0, 0]} />
        <Clearance a={a} b={b} min={2} color="blue" brokenColor="blue" />
      </World>
    );
  }
  for (const x of [2, 0.5]) {
    await both.show(<Gap x={x} />);
    for (const picture of await both.expectSame(`at ${x}`))
      expect(countPixels(picture, (r) => r < 9)).toBeGreaterThan(100);
    const labels = both.canvases.map(({ canvas }) =>
      canvas.parentElement!.querySelector('[data-clearance]')!,
    );
    expect(labels[0].checkVisibility({ visibilityProperty: true })).toBe(true);
    expect(labels[1].outerHTML).toBe(labels[0].outerHTML);
  }
});

test('the ring and the outlines of what refuses a turn are drawn as under WebGL', async () => {
  const pictures = [];
  for (const { show, play } of (await mountBoth(CAMERAS.perspective)).canvases) {
    await show(
      <World paused>
        {[-1, 1].map((x) => (
          <Crate key={x} type="fixed" args={[1, 1, 4]} position={[x, 0, 0]} />
        ))}
        <Draggable turnStep={Math.PI / 4} autoFocus>
          <Crate type="kinematic" args={[1, 1, 2]} position={[0, 0, 0]} />
        </Draggable>
      </World>,
    );
    await play();
    await userEvent.keyboard('r');
    pictures.push(await play());
    expect(countPixels(pictures.at(-1)!, (r, g) => r > 200 && g < 60)).toBeGreaterThan(500);
  }
  expect(comparePictures(pictures[0], pictures[1]).message).toBeNull();
});
