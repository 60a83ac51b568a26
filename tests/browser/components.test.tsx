import { Canvas, type CanvasProps, type RootState, useFrame } from '@react-three/fiber';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { Box, Debug, InstancedBodies, type PhysicsWorld, World } from 'react-three-bodies';
import { expect, onTestFinished, test, vi } from 'vitest';

const PATIENCE = { timeout: 30_000 };
const floor = <Box type="fixed" args={[10, 1, 10]} position={[0, -0.5, 0]} />;

function openCanvas(props: CanvasProps = {}) {
  const container = document.body.appendChild(document.createElement('div'));
  container.style.cssText = 'width: 200px; height: 150px';
  const root = createRoot(container);
  onTestFinished(() => {
    root.unmount();
    container.remove();
  });
  const canvas = {
    container,
    state: undefined as RootState | undefined,
    show: (children: ReactNode) =>
      root.render(
        <Canvas
          dpr={1}
          camera={{ position: [0, 2, 5] }}
          onCreated={(state) => (canvas.state = state)}
          {...props}
        >
          {children}
        </Canvas>,
      ),
    /** Counts the pixels that pass a test. */
    count(passes: (red: number, green: number, blue: number) => boolean): number {
      const { gl, scene, camera } = canvas.state!;
      const context = gl.getContext();
      const pixels = new Uint8Array(4 * 200 * 150);
      gl.render(scene, camera);
      context.readPixels(0, 0, 200, 150, context.RGBA, context.UNSIGNED_BYTE, pixels);
      return pixels.filter((red, i) => i % 4 === 0 && passes(red, pixels[i + 1], pixels[i + 2])).length;
    },
  };
  return canvas;
}

test('R9: a real canvas on demand stops drawing when all sleeps, and starts again at an impulse', async () => {
  let frames = 0;
  let world!: PhysicsWorld;
  const onSettle = vi.fn();
  function Counter() {
    useFrame(() => frames++);
    return null;
  }
  openCanvas({ frameloop: 'demand' }).show(
    <World onReady={(ready) => (world = ready)} onSettle={onSettle}>
      {floor}
      <Box position={[0, 0.6, 0]} />
      <Counter />
    </World>,
  );
  await vi.waitFor(() => expect(onSettle).toHaveBeenCalledOnce(), PATIENCE);
  const screenRefreshes = async (count: number) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  };
  await screenRefreshes(3);
  const drawn = frames;
  await screenRefreshes(20);
  expect(frames).toBe(drawn);
  world.bodies[1].applyImpulse([0, 1, 0]);
  await vi.waitFor(() => expect(onSettle).toHaveBeenCalledTimes(2), PATIENCE);
});

test('the overlay shows contacts through a body, and takes its panel and buffers away with it', async () => {
  const canvas = openCanvas();
  const scene = (debug: boolean) => (
    <World atStep="settled">
      {debug && <Debug contacts colliders stats />}
      {floor}
      <Box position={[0, 0.5, 0]} />
    </World>
  );
  const panel = () => canvas.container.querySelector('pre');
  const yellow = () => canvas.count((red, green, blue) => red > 200 && green > 180 && blue < 80);
  canvas.show(scene(true));
  await vi.waitFor(() => expect(panel()?.textContent).toMatch(/awake +0\n.*\ncontacts +1/), PATIENCE);
  expect(yellow()).toBeGreaterThan(4 * 12);
  expect(canvas.count((red, green, blue) => blue > 100 && blue > 2 * red)).toBeGreaterThan(50);

  canvas.show(scene(false));
  await vi.waitFor(() => expect(panel()).toBeNull(), PATIENCE);
  expect(yellow()).toBe(0);
  expect(canvas.state!.gl.info.memory.geometries).toBe(2);
});

test('instances that are added later are drawn, in their colours', async () => {
  const canvas = openCanvas();
  const scene = (colors: (string | undefined)[]) => (
    <World paused>
      <InstancedBodies
        instances={colors.map((color, key) => ({ key, color, position: [1.5 * key - 1.5, 0, 0] }))}
      >
        <boxGeometry />
        <meshBasicMaterial toneMapped={false} />
      </InstancedBodies>
    </World>
  );
  const white = () => canvas.count((red, green) => red > 200 && green > 200);
  canvas.show(scene([undefined]));
  await vi.waitFor(() => expect(white()).toBeGreaterThan(200), PATIENCE);
  const before = white();
  canvas.show(scene([undefined, 'red', 'blue']));
  await vi.waitFor(
    () => expect(canvas.count((red, _, blue) => blue > 200 && red < 50)).toBeGreaterThan(200),
    PATIENCE,
  );
  expect(white()).toBe(before);
});
