import { _roots } from '@react-three/fiber';
import { StrictMode, type ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import type { RigidBody } from 'react-three-bodies';
import { Vector3 } from 'three';
import { expect, onTestFinished, vi } from 'vitest';
import { WorldDriver } from '../../../src/three/driver/world-driver.js';
import '../../../stories/look/look.css';
import { expectAccessible } from '../accessibility.js';
import { expectLegible } from '../legibility.js';
import { expectQuietConsole, loadFonts, middleOf, resizeTo, type Screen } from '../screens.js';
import { drag, frames, mouse, type Pixel, type Pointer } from './input.js';

export interface ShopPage {
  host: HTMLElement;
  /** The bodies with a name, oldest first. */
  called(name: string): RigidBody[];
  pixel(...point: number[]): Pixel;
  /** The middle of the button whose label starts with this. */
  button(label: string): Pixel;
  click(label: string, pointer?: Pointer): Promise<void>;
  /** Drags a product from the catalogue to a pixel. */
  bring(name: string, to: Pixel, pointer?: Pointer): Promise<void>;
  text(selector: string): string | undefined;
  /** Of each match that is not hidden. */
  texts(selector: string): string[];
  /** Renders it with other props, as Storybook's controls do. */
  update(story: ReactElement): Promise<void>;
  /** Checks the page as it now is with axe, and that all its text can be read. */
  expectUsable(): Promise<void>;
  close(): void;
  /** Draws again, as captions need to find their places. */
  draw(): Promise<void>;
}

const labelOf = (element: Element): string => element.ariaLabel ?? element.textContent;

/** The name of what has the keyboard. */
export const focused = (): string => labelOf(document.activeElement!);

/** Mounts a configurator's story. Clicks and drags are by the screen's pointer, or with no screen by the mouse. */
export async function openShop(story: ReactElement, screen?: Screen): Promise<ShopPage> {
  await Promise.all([screen && resizeTo(screen), loadFonts()]);
  expectQuietConsole();
  const usualPointer = screen?.pointer ?? mouse;
  const host = document.body.appendChild(document.createElement('div'));
  const app = createRoot(host);
  const drivers = vi.spyOn(WorldDriver.prototype, 'configure').mock.contexts as WorldDriver[];
  const close = (): void => (app.unmount(), host.remove());
  onTestFinished(close);
  app.render(<StrictMode>{story}</StrictMode>);
  const rootOf = () => _roots.get(host.querySelector('canvas')!)?.store.getState();
  await expect.poll(() => rootOf()?.gl, { timeout: 20_000, interval: 1 }).toBeTruthy();
  const { scene, gl, invalidate } = rootOf()!;
  const render = gl.render;
  // The story's own test looks at the picture. Here it would only be slow.
  const skip: typeof render = (_, camera) => (scene.updateMatrixWorld(), camera.updateMatrixWorld());
  gl.render = skip;
  await expect.poll(() => host.querySelector('canvas [tabindex]'), { timeout: 20_000 }).toBeTruthy();
  await frames();

  function button(label: string): Pixel {
    return middleOf([...host.querySelectorAll('button')].find((it) => labelOf(it).startsWith(label))!);
  }

  return {
    host,
    button,
    close,
    called: (name) => drivers.at(-1)!.world.bodies.filter((body) => body.name === name),
    pixel(...point) {
      const { x, y } = new Vector3(...point).project(rootOf()!.camera);
      const { left, top, width, height } = gl.domElement.getBoundingClientRect();
      return { x: left + ((1 + x) * width) / 2, y: top + ((1 - y) * height) / 2 };
    },
    async click(label, pointer = usualPointer) {
      await drag(pointer, button(label));
      await frames(4);
    },
    async bring(name, to, pointer = usualPointer) {
      const from = button(`Add ${name}`);
      await pointer.down(from);
      await frames();
      // Sideways first, or a finger would scroll the catalogue.
      for (const pixel of [{ ...from, x: from.x + 30 }, to]) await pointer.move(pixel);
      await pointer.up();
      await frames();
    },
    async draw() {
      gl.render = render;
      invalidate();
      await frames(4);
      gl.render = skip;
    },
    text: (selector) => host.querySelector(selector)?.textContent,
    texts: (selector) =>
      [...host.querySelectorAll<HTMLElement>(selector)]
        .filter((it) => !it.hidden)
        .map((it) => it.textContent),
    async update(next) {
      app.render(<StrictMode>{next}</StrictMode>);
      await frames(4);
    },
    async expectUsable() {
      expectLegible(host);
      await expectAccessible(host);
    },
  };
}
