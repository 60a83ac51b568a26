/** The screens that a story is tried on, and what every such trial checks. */
import { expect, onTestFinished, vi } from 'vitest';
import { page } from 'vitest/browser';
import { finger, mouse, type Pixel, type Pointer } from './configurator/input.js';

export interface Screen {
  name: string;
  width: number;
  height: number;
  pointer: Pointer;
}

export const DESKTOP: Screen = { name: 'desktop', width: 1280, height: 720, pointer: mouse };
export const PHONE: Screen = { name: 'phone', width: 390, height: 700, pointer: finger };
export const SCREENS = [DESKTOP, PHONE];
/** What Storybook's two panels leave of the desktop. */
export const BETWEEN_PANELS: Screen = {
  name: 'story between panels',
  width: 630,
  height: 680,
  pointer: mouse,
};
export const PHONE_ON_ITS_SIDE: Screen = {
  name: 'phone on its side',
  width: 700,
  height: 340,
  pointer: finger,
};

/** Until the test ends. */
export async function resizeTo({ width, height }: Screen): Promise<void> {
  const before = [innerWidth, innerHeight] as const;
  onTestFinished(() => page.viewport(...before));
  await page.viewport(width, height);
}

/** Text has its true size only in its own font, which is otherwise loaded on first use. */
export const loadFonts = () => Promise.all([...document.fonts].map((font) => font.load()));

export function middleOf(element: Element): Pixel {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Messages that other packages print whatever we do. */
const NOT_OURS = /THREE\.Clock|KHR_parallel_shader_compile/;

/** Fails the test if it logs an error or a warning. */
export function expectQuietConsole(): void {
  const spies = [vi.spyOn(console, 'error'), vi.spyOn(console, 'warn')];
  onTestFinished(() => {
    const messages = spies.flatMap(({ mock }) => mock.calls.map((parts) => parts.join(' ')));
    for (const spy of spies) spy.mockRestore();
    expect(
      messages.filter((message) => !NOT_OURS.test(message)),
      'the console',
    ).toEqual([]);
  });
}
