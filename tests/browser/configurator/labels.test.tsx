import { Center, PerspectiveCamera, Stage, View } from '@react-three/drei';
import { Canvas, type CanvasProps, type RootState } from '@react-three/fiber';
import { type ReactElement, type ReactNode, StrictMode, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import { Clearance, type ClearanceProps, Debug, type RigidBody, World } from 'react-three-bodies';
import { Vector3 } from 'three';
import { describe, expect, onTestFinished, test } from 'vitest';
import { frames } from './input.js';
import { Crate, expectAt, mount, type Triple } from './scene.js';

const shown = (): HTMLElement[] =>
  [...document.querySelectorAll<HTMLElement>('[data-clearance]')].filter((it) =>
    it.checkVisibility({ visibilityProperty: true }),
  );

function centreOf(element: Element): { x: number; y: number } {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Two small cubes with a gap along x, whose middle is `at`. */
function Gap({
  at,
  length,
  ...props
}: { at: Triple; length: number } & Partial<ClearanceProps>): ReactElement {
  const [a, b] = [useRef<RigidBody>(null), useRef<RigidBody>(null)];
  const [x, y, z] = at;
  return (
    <>
      <Crate bodyRef={a} scale={0.02} position={[x - length / 2 - 0.01, y, z]} />
      <Crate bodyRef={b} scale={0.02} position={[x + length / 2 + 0.01, y, z]} />
      <Clearance a={a} b={b} plane="xz" {...props} />
    </>
  );
}

function expectReadable(elements: Element[]): void {
  const canvas = document.querySelector('canvas')!.getBoundingClientRect();
  const boxes = elements.map((it) => it.getBoundingClientRect());
  boxes.forEach((box, i) => {
    const inset = Math.min(
      box.left - canvas.left,
      box.top - canvas.top,
      canvas.right - box.right,
      canvas.bottom - box.bottom,
    );
    expect(inset).toBeGreaterThanOrEqual(0);
    for (const other of boxes.slice(0, i)) {
      const apart = Math.max(
        box.left - other.right,
        other.left - box.right,
        box.top - other.bottom,
        other.top - box.bottom,
      );
      expect(apart).toBeGreaterThanOrEqual(0);
    }
  });
}

describe('K9: labels', () => {
  test('three clearances, two broken rules and a warning of the page can all be read, from any side', async () => {
    const lengths = [1.5, 0.09, 0.6, 0.2, 0.3];
    const { root, pixel } = await mount(
      lengths.map((length, i) => (
        <Gap key={i} at={[0.1 * i, 0, 0.05 * i]} length={length} min={i > 2 ? 0.9 : 0} />
      )),
    );
    const warning = document.body.appendChild(document.createElement('div'));
    onTestFinished(() => warning.remove());
    warning.dataset.clearanceAvoid = '';
    warning.style.cssText = `position:absolute;left:${pixel(0, 0, 0).x - 30}px;top:${pixel(0, 0, 0).y - 25}px;width:90px;height:20px`;
    for (const angle of [0, 1, 2, 3]) {
      root().camera.position.set(7 * Math.sin(angle), 9, 7 * Math.cos(angle));
      root().camera.lookAt(0, 0, 0);
      root().invalidate();
      await frames();
      expect(shown().map((it) => it.textContent)).toEqual([
        '150 cm',
        '9 cm',
        '60 cm',
        '20 cm (min 90 cm)',
        '30 cm (min 90 cm)',
      ]);
      expectReadable([warning, ...shown()]);
      const middle = pixel(0, 0, 0);
      for (const { x, y } of shown().map(centreOf))
        expect(Math.hypot(x - middle.x, y - middle.y)).toBeLessThan(100);
    }
  });

  test('a crowd in a corner stays inside the canvas, and a line out of sight has no label', async () => {
    const crowd = Array.from({ length: 20 }, (_, i) => (
      <Gap key={i} at={[5.9, 3.9, -0.1 * i]} length={0.1} />
    ));
    const { pixel } = await mount(
      <>
        {crowd}
        <Gap at={[-10, -2, 0]} length={10} />
        <Gap at={[9, 0, 0]} length={2} />
      </>,
      { orthographic: true, camera: [0, 0, 9] },
    );
    expect(shown().map((it) => it.textContent)).toEqual([...crowd.map(() => '10 cm'), '1000 cm']);
    expectReadable(shown());
    expect(centreOf(shown()[20]).y).toBeCloseTo(pixel(0, -2, 0).y - 16, 0);
  });

  test('of two on one long line, the second moves along it', async () => {
    const { pixel } = await mount(
      [6, 7].map((length) => <Gap key={length} at={[0, 0, 0]} length={length} />),
    );
    expectReadable(shown());
    expect(shown().map((it) => centreOf(it).y)).toEqual(Array(2).fill(Math.round(pixel(0, 0, 0).y)));
  });
});

test('the line, its label and the overlay are hidden with a group around them, and leave nothing behind', async () => {
  const scene = (visible: boolean): ReactElement => (
    <group visible={visible}>
      <Gap at={[0, 0, 0]} length={1} />
      <Debug />
    </group>
  );
  const { root, render } = await mount(scene(true));
  const state = (): unknown[] => [shown().length, root().gl.info.render.calls > 0];
  expect(state()).toEqual([1, true]);
  await render(scene(false));
  expect(state()).toEqual([0, false]);
  await render(null);
  expect(root().scene.children).toHaveLength(1);
  expect(document.querySelector('canvas')!.parentElement!.children).toHaveLength(1);
});

/** A canvas of 480 by 320 pixels, 30 from the left and 20 from the top. */
async function mountCanvas(children: ReactNode, props: CanvasProps = {}): Promise<RootState> {
  const host = document.body.appendChild(document.createElement('div'));
  host.style.cssText = 'position:absolute;left:30px;top:20px;width:480px;height:320px';
  const page = createRoot(host);
  onTestFinished(() => {
    page.unmount();
    host.remove();
  });
  const root = await new Promise<RootState>((onCreated) =>
    page.render(
      <StrictMode>
        <Canvas dpr={0.25} onCreated={onCreated} {...props}>
          {children}
        </Canvas>
      </StrictMode>,
    ),
  );
  await frames(6);
  return root;
}

describe.for(['Center', 'Stage'])("E4: inside drei's <%s>", (name) => {
  test.for(['debug', 'Clearance'])('%s does not shift the scene', async (mark) => {
    const content = (key: number, isMarked: boolean): ReactElement => {
      const world = (
        <World paused debug={isMarked && mark === 'debug'}>
          <Crate name="left" bodyRef={a} position={[10, 4, 7]} />
          <Crate bodyRef={b} position={[13, 4, 7]} />
          {isMarked && mark === 'Clearance' && <Clearance a={a} b={b} />}
        </World>
      );
      // A new `cacheKey` has it measure again, now that the marks are drawn.
      if (name === 'Center') return <Center cacheKey={key}>{world}</Center>;
      return (
        <Stage environment={null} shadows={false} adjustCamera={false} center={{ cacheKey: key }}>
          {world}
        </Stage>
      );
    };
    const [a, b] = [{ current: null as RigidBody | null }, { current: null as RigidBody | null }];
    const { render, root } = await mount(content(0, false));
    const place = (): Triple =>
      root().scene.getObjectByName('left')!.getWorldPosition(new Vector3()).toArray();
    const unmarked = place();
    expect(unmarked[0]).toBeCloseTo(-1.5, 6);
    for (const key of [1, 2]) {
      await render(content(key, true));
      expectAt(place(), unmarked);
      expectAt(a.current!.getPosition(), unmarked);
    }
    expect(root().scene.getObjectByName(mark === 'debug' ? 'Debug' : mark)!.visible).toBe(true);
  });
});

describe('E5: the label', () => {
  test("is on its line in drei's <View>, follows the view, and goes when that leaves the canvas", async () => {
    const track = document.body.appendChild(document.createElement('div'));
    onTestFinished(() => track.remove());
    track.style.cssText = 'position:absolute;left:230px;top:120px;width:240px;height:160px';
    await mountCanvas(
      <View track={{ current: track }}>
        <PerspectiveCamera makeDefault fov={90} position={[0, 0, 2]} />
        <World paused>
          <Gap at={[0.5, 1, 0]} length={4} />
        </World>
      </View>,
    );
    await expect.poll(shown).toHaveLength(1);
    // At that distance a unit is a quarter of the view's height.
    expect(centreOf(shown()[0])).toEqual({ x: 370, y: 160 });
    track.style.top = '50px';
    await frames();
    expect(centreOf(shown()[0])).toEqual({ x: 370, y: 90 });
    track.style.top = '900px';
    await frames(4);
    expect(shown()).toEqual([]);
  });

  test.for([false, true])(
    'is hidden behind the camera, with reversedDepthBuffer %s',
    async (reversedDepthBuffer) => {
      const { camera } = await mountCanvas(
        <World paused>
          <Gap at={[0, 0, 0]} length={4} />
          <Gap at={[0, 0, 10]} length={3} />
        </World>,
        { gl: { reversedDepthBuffer }, camera: { position: [0, 0, 5] } },
      );
      expect(camera.reversedDepth).toBe(reversedDepthBuffer);
      expect(shown().map((it) => [it.textContent, centreOf(it)])).toEqual([['400 cm', { x: 270, y: 180 }]]);
    },
  );
});
