/** Opens a story, and looks at it and uses it as a visitor would. */
import { _roots, type RootState } from '@react-three/fiber';
import type { ComponentType } from 'react';
import { flushSync } from 'react-dom';
import { createRoot, type Root } from 'react-dom/client';
import type { PhysicsWorld, RigidBody } from 'react-three-bodies';
import { Vector3, type Vector3Like } from 'three';
import { afterEach, expect, vi } from 'vitest';
import { page as screen } from 'vitest/browser';
import { WorldDriver } from '../../src/three/driver/world-driver.js';
import { finger, frames, mouse, pace, type Pixel, type Pointer } from '../browser/configurator/input.js';
import { allStories, useStoryPage } from './story-page.js';
import { FRAME, pass, soon, useTestClock } from './test-clock.js';

export interface Device {
  name: string;
  size: [width: number, height: number];
  pointer: Pointer;
}

export const DESKTOP: Device = { name: 'desktop', size: [1280, 720], pointer: mouse };
export const PHONE: Device = { name: 'phone', size: [390, 760], pointer: finger };
export const DEVICES = [DESKTOP, PHONE];

/** For what takes real time, such as loading. */
export const PATIENT = { timeout: 60_000, interval: 10 };

let page: { element: HTMLElement };
let drivers: WorldDriver[] = [];
let shown: { root: Root; Story: ComponentType<object> } | undefined;
let pointer: Pointer = mouse;

/** Call this at the top of a file of visits. A console error or warning fails a test. */
export function useVisits(): { element: HTMLElement } {
  pace.framesPerEvent = 1;
  useTestClock();
  page = useStoryPage();
  afterEach(async () => {
    await mouse.up();
    await finger.up();
    shown?.root.unmount();
    shown = undefined;
  });
  return page;
}

export const find = (selector: string): HTMLElement => page.element.querySelector(selector)!;
export const status = (): string => find('[role=status]').textContent;
export const view = (): RootState => _roots.get(find('canvas') as HTMLCanvasElement)!.store.getState();
export const world = (): PhysicsWorld => drivers.at(-1)!.world;
export const pieces = (): RigidBody[] => world().bodies.filter(({ type }) => type === 'dynamic');
export const named = (name: string): RigidBody => world().bodies.find((body) => body.name === name)!;
export const at = (body: RigidBody): Vector3 => body.getPosition(new Vector3());
export const speedOf = (body: RigidBody): number => body.getLinearVelocity(new Vector3()).length();
export const button = (name: string) => screen.getByRole('button', { name, exact: true });

/** Opens a story at step 0, without its `play` function. */
export async function visit(id: string, device = DESKTOP, args = {}): Promise<void> {
  await screen.viewport(...device.size);
  pointer = device.pointer;
  drivers = vi.spyOn(WorldDriver.prototype, 'configure').mock.contexts as WorldDriver[];
  page.element.classList.add('with-toolbar');
  const Story = allStories().find(({ story }) => story.id === id)!.story as ComponentType<object>;
  shown = { root: createRoot(page.element), Story };
  await setControls(args);
}

/** As Storybook's controls do. Those that are not given go back to their defaults. */
export async function setControls(args: object): Promise<void> {
  const { root, Story } = shown!;
  const rendered = drivers.length;
  flushSync(() => root.render(<Story {...args} />));
  await expect.poll(() => drivers.length, PATIENT).toBeGreaterThan(rendered);
  await frames();
}

/** Changes the window's size under the open story. */
export async function moveTo(device: Device): Promise<void> {
  if (innerWidth === device.size[0]) return;
  const { width } = view().size;
  await screen.viewport(...device.size);
  pointer = device.pointer;
  await expect.poll(() => view().size.width, PATIENT).not.toBe(width);
  await frames();
}

/** Lets time pass until every dynamic body sleeps. */
export async function asleep(seconds = 40): Promise<void> {
  await pass(4 * FRAME);
  const awake = () => pieces().filter((body) => !body.sleeping);
  await soon(() => expect(awake().length, 'bodies awake').toBe(0), seconds);
  await pass(4 * FRAME);
}

/** Where a point of the scene is drawn. */
export function pixel(point: Vector3Like): Pixel {
  const { x, y } = new Vector3().copy(point).project(view().camera);
  const { left, top, width, height } = find('canvas').getBoundingClientRect();
  return { x: left + ((1 + x) * width) / 2, y: top + ((1 - y) * height) / 2 };
}

export function middleOf(element: Element): Pixel {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

export const shifted = ({ x, y }: Pixel, right: number, down: number): Pixel => ({
  x: x + right,
  y: y + down,
});

/** The device's mouse or finger. */
export const hand = {
  async press(on: Pixel): Promise<void> {
    await pointer.down(on);
    await pass(FRAME);
  },

  /** Moves to each pixel in turn, and takes `seconds` for them all. */
  async move(path: Pixel[], seconds: number): Promise<void> {
    for (const to of path) {
      await pointer.move(to);
      await pass(seconds / path.length);
    }
  },

  async lift(): Promise<void> {
    await pointer.up();
    await pass(FRAME);
  },

  /** Presses on the first pixel, takes `seconds` over the others, and lets go. */
  async drag([from, ...path]: Pixel[], seconds = 0.2): Promise<void> {
    await hand.press(from);
    await hand.move(path, seconds);
    await hand.lift();
  },

  /** A click or a tap, on a pixel or on the button of this name. */
  async click(on: Pixel | string): Promise<void> {
    const element = typeof on === 'string' ? button(on).element() : undefined;
    element?.scrollIntoView({ block: 'nearest' });
    await hand.drag([element ? middleOf(element) : (on as Pixel)]);
    await frames();
  },
};
