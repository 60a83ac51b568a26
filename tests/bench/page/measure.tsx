import { advance, createRoot, extend } from '@react-three/fiber';
import { BoxGeometry, Group, InstancedMesh, Mesh, MeshStandardMaterial, Object3D } from 'three';
import { TIME_STEP } from '../scenes/scene.js';
import { timeBrief, timeEach } from '../statistics.js';
import { KITS, type KitName, type Probe } from './kits.js';
import { LAYOUTS, type Layout, type LayoutName } from './layouts.js';

/** In milliseconds. */
export interface FrameTimes {
  mount: number;
  frame: number;
}

const LANDING_FRAMES = 90;
const TIMED_FRAMES = 90;
const MOUNT_TIMEOUT_MS = 60_000;
/** Lets the browser finish closing the last page and compiling this one, which would compete with the mount. */
const QUIET_MS = 700;

/** With a renderer that draws nothing, a frame is the step, the interpolation and the writes to three. */
const NO_RENDERER = { render(): void {}, setSize(): void {}, setPixelRatio(): void {} };

/** Lets React work. A timer would wait 4 ms longer than it must. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve));
}

async function run(
  kitName: KitName,
  layout: Layout,
  time: (work: () => void) => number,
): Promise<FrameTimes> {
  const root = createRoot(document.createElement('canvas'));
  await root.configure({
    gl: NO_RENDERER,
    frameloop: 'never',
    size: { width: 800, height: 500, top: 0, left: 0 },
  });
  const Kit = KITS[kitName];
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
    if (performance.now() - start > MOUNT_TIMEOUT_MS)
      throw new Error(`The scene for ${kitName} did not mount.`);
    await nextTask();
  }
  // Work that a library puts off until its first step belongs to mounting.
  for (let tries = 0; probe.steps === 0 && tries < 3; tries++) drawFrame();
  const mount = performance.now() - start;

  timeEach(LANDING_FRAMES, drawFrame);
  await nextTask();
  probe.steps = frames = 0;
  const frame = time(drawFrame);
  if (Math.abs(probe.steps - frames) > 1)
    throw new Error(`${kitName} took ${probe.steps} steps in ${frames} frames.`);
  root.unmount();
  return { mount, frame };
}

export async function measure(kitName: KitName, layoutName: LayoutName): Promise<FrameTimes> {
  extend({ BoxGeometry, Group, InstancedMesh, Mesh, MeshStandardMaterial, Object3D });
  // A small scene goes first, so that loading and starting an engine is not counted as mounting.
  await run(kitName, { components: [[0, 1, 0]], instances: [[2, 1, 0]], instancesSleep: true }, () => 0);
  await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  const layout = LAYOUTS[layoutName];

  return run(kitName, layout, layout.instancesSleep ? timeBrief : (work) => timeEach(TIMED_FRAMES, work));
}
