import { _roots } from '@react-three/fiber';
import { StrictMode, type ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import type { RigidBody } from 'react-three-bodies';
import { Vector3 } from 'three';
import { expect, onTestFinished, vi } from 'vitest';
import { WorldDriver } from '../../../src/three/driver/world-driver.js';
import '../../../stories/look/look.css';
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
  /** Draws again, as captions need to find their places. */
  draw(): Promise<void>;
}

const labelOf = (element: Element): string => element.ariaLabel ?? element.textContent;

/** The name of what has the keyboard. */
export const focused = (): string => labelOf(document.activeElement!);

/** Mounts a story that has a `<Shop>` round it. */
export async function openShop(story: ReactElement): Promise<ShopPage> {
  const host = document.body.appendChild(document.createElement('div'));
  const app = createRoot(host);
  const drivers = vi.spyOn(WorldDriver.prototype, 'configure').mock.contexts as WorldDriver[];
  onTestFinished(() => (app.unmount(), host.remove()));
  app.render(<StrictMode>{story}</StrictMode>);
  const rootOf = () => _roots.get(host.querySelector('canvas')!)?.store.getState();
  await expect.poll(() => rootOf()?.gl, { timeout: 20_000, interval: 1 }).toBeTruthy();
  const { scene, gl, invalidate } = rootOf()!;
  const render = gl.render;
  // The story's own test looks at the picture. Here it would only be slow.
  gl.render = (_, camera) => (scene.updateMatrixWorld(), camera.updateMatrixWorld());
  await expect.poll(() => host.querySelector('canvas [tabindex]'), { timeout: 20_000 }).toBeTruthy();
  await frames();

  function button(label: string): Pixel {
    const found = [...host.querySelectorAll('button')].find((it) => labelOf(it).startsWith(label))!;
    const { left, top, width, height } = found.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }

  return {
    host,
    button,
    called: (name) => drivers.at(-1)!.world.bodies.filter((body) => body.name === name),
    pixel(...point) {
      const { x, y } = new Vector3(...point).project(rootOf()!.camera);
      const { left, top, width, height } = gl.domElement.getBoundingClientRect();
      return { x: left + ((1 + x) * width) / 2, y: top + ((1 - y) * height) / 2 };
    },
    async click(label, pointer = mouse) {
      await drag(pointer, button(label));
      await frames(4);
    },
    async bring(name, to, pointer = mouse) {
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
    },
    text: (selector) => host.querySelector(selector)?.textContent,
  };
}
