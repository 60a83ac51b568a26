import { advance, createRoot, extend } from '@react-three/fiber';
import { BoxGeometry, Group, InstancedMesh, Mesh, MeshStandardMaterial, Object3D } from 'three';
import { TIME_STEP } from '../scenes/scene.js';
import type { KitComponent, Probe } from './kits/kit.js';
import type { Layout } from './layouts.js';

export interface MountedScene {
  /** Milliseconds from `render` to the end of the first simulated frame. */
  mountTime: number;
  drawFrame(): void;
  /** Throws unless the frames since mounting took one step each. */
  unmount(): void;
}

const MOUNT_TIMEOUT_MS = 60_000;

/** With a renderer that draws nothing, a frame is the step, the interpolation and the writes to three. */
const NO_RENDERER = { render(): void {}, setSize(): void {}, setPixelRatio(): void {} };

/** Lets React work. A timer would wait 4 ms longer than it must. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve));
}

export async function mount(Kit: KitComponent, layout: Layout): Promise<MountedScene> {
  extend({ BoxGeometry, Group, InstancedMesh, Mesh, MeshStandardMaterial, Object3D });
  const root = createRoot(document.createElement('canvas'));
  await root.configure({
    gl: NO_RENDERER,
    frameloop: 'never',
    size: { width: 800, height: 500, top: 0, left: 0 },
  });
  const probe: Probe = { steps: 0, countBodies: () => 0 };
  // Frames fall midway between steps, so each takes one step and has to interpolate.
  let clock = TIME_STEP / 2;
  let frames = 0;
  const drawFrame = (): void => {
    frames++;
    advance((clock += TIME_STEP));
  };

  const start = performance.now();
  root.render(<Kit layout={layout} probe={probe} />);
  while (probe.countBodies() < 1 + layout.components.length + layout.instances.length) {
    if (performance.now() - start > MOUNT_TIMEOUT_MS) throw new Error('The scene did not mount.');
    await nextTask();
  }
  // Work that a library puts off until its first step belongs to mounting.
  for (let tries = 0; probe.steps === 0 && tries < 3; tries++) drawFrame();
  const mountTime = performance.now() - start;

  probe.steps = frames = 0;
  function unmount(): void {
    if (Math.abs(probe.steps - frames) > 1) throw new Error(`${frames} frames took ${probe.steps} steps.`);
    root.unmount();
  }
  return { mountTime, drawFrame, unmount };
}
