/** What a page can measure. All times are in milliseconds. */
import { timeBrief, timeEach } from '../statistics.js';
import type { KitComponent } from './kits/kit.js';
import { LAYOUTS, type LayoutName } from './layouts.js';
import { mount, nextTask } from './mount.js';

const LANDING_FRAMES = 90;
const TIMED_FRAMES = 90;
const FRAMES_A_SECOND = 60;
/** Lets the browser finish closing the last page and compiling this one, which would compete with the mount. */
const QUIET_MS = 700;

export interface FrameTimes {
  mount: number;
  frame: number;
}

/** A mount and a frame, once the engine has started. */
export async function frameTimes(kit: KitComponent, layoutName: LayoutName): Promise<FrameTimes> {
  // A small scene goes first, so that loading and starting an engine is not counted as mounting.
  const small = await mount(kit, { components: [[0, 1, 0]], instances: [[2, 1, 0]], instancesSleep: true });
  timeEach(LANDING_FRAMES, small.drawFrame);
  await nextTask();
  small.unmount();
  await new Promise((resolve) => setTimeout(resolve, QUIET_MS));

  const layout = LAYOUTS[layoutName];
  const { mountTime, drawFrame, unmount } = await mount(kit, layout);
  timeEach(LANDING_FRAMES, drawFrame);
  await nextTask();
  const frame = layout.instancesSleep ? timeBrief(drawFrame) : timeEach(TIMED_FRAMES, drawFrame);
  unmount();
  return { mount: mountTime, frame };
}

export interface FirstSecond {
  /** From the start of navigation to the end of the first simulated frame. */
  firstFrame: number;
  /** Of the frames that follow it. */
  total: number;
  longest: number;
}

/** A visit to a page: nothing has been loaded, started or compiled. */
export async function firstSecond(kit: KitComponent, layoutName: LayoutName): Promise<FirstSecond> {
  const { drawFrame, unmount } = await mount(kit, LAYOUTS[layoutName]);
  const firstFrame = performance.now();
  const frames: number[] = [];
  while (frames.length < FRAMES_A_SECOND) {
    await new Promise(requestAnimationFrame);
    frames.push(timeEach(1, drawFrame));
  }
  unmount();
  return { firstFrame, total: frames.reduce((sum, time) => sum + time), longest: Math.max(...frames) };
}
