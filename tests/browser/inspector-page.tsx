import { _roots } from '@react-three/fiber';
import { StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { waitForStep } from 'react-three-bodies/storybook';
import { Vector3 } from 'three';
import { expect, onTestFinished } from 'vitest';
import type { InspectorProps } from '../../stories/inspector/inspector.js';
import meta from '../../stories/inspector/inspector.stories.js';
import '../../stories/look/look.css';
import { drag, frames, type Pixel } from './configurator/input.js';
import { expectQuietConsole, loadFonts, middleOf, resizeTo, type Screen } from './screens.js';

/** Mounts the inspector as its stories do, with these args over theirs. */
export async function openInspector(screen: Screen, args: Partial<InspectorProps> = {}) {
  await Promise.all([resizeTo(screen), loadFonts()]);
  expectQuietConsole();
  const host = document.body.appendChild(document.createElement('div'));
  const app = createRoot(host);
  onTestFinished(() => (app.unmount(), host.remove()));
  const rootOf = () => _roots.get(host.querySelector('canvas')!)?.store.getState();

  /** As a change of Storybook's controls does, this starts it again. */
  const show = (args: Partial<InspectorProps>): void =>
    flushSync(() => app.render(<StrictMode>{meta.render({ ...meta.args, ...args })}</StrictMode>));
  show(args);

  const button = (name: string) =>
    [...host.querySelectorAll('button')].find((it) => it.textContent === name)!;
  return {
    host,
    show,
    button,
    caption: () => host.querySelector('[role=status]')!.textContent,
    /** Waits for the solids, which a pointer needs. */
    async ready(): Promise<void> {
      await expect.poll(() => rootOf()?.gl, { timeout: 20_000, interval: 1 }).toBeTruthy();
      const { gl, scene } = rootOf()!;
      // The stories' own tests look at the picture. Here it would only be slow.
      gl.render = () => scene.updateMatrixWorld();
      await waitForStep(0);
    },
    async press(name: string): Promise<void> {
      await drag(screen.pointer, middleOf(button(name)));
      await frames();
    },
    /** Where the canvas has the middle of A or B, and how many pixels a world unit takes there. */
    solid(side: 0 | 1): Pixel & { scale: number } {
      const meshes = rootOf()!.scene.getObjectsByProperty('isMesh', true);
      const { x, y } = meshes[side].getWorldPosition(new Vector3());
      const middle = middleOf(host.querySelector('canvas')!);
      return { x: middle.x + x, y: middle.y - y, scale: meshes[side].getWorldScale(new Vector3()).x };
    },
  };
}
