/** One scene on two canvases, under `WebGLRenderer` and `WebGPURenderer`, with frames played by hand. */
import { advance, createRoot, events, extend, flushSync, type RenderProps } from '@react-three/fiber';
import type { ReactNode } from 'react';
import * as THREE from 'three';
import { WebGPURenderer } from 'three/webgpu';
import { expect, onTestFinished, vi } from 'vitest';
import { comparePictures, type Picture } from '../../stories/compare-pictures.js';

extend(THREE as never);

export const [WIDTH, HEIGHT] = [320, 240];

type Options = RenderProps<HTMLCanvasElement>;

/** `WebGPURenderer` has its WebGL back end, which needs no launch flags, except in `tests/install/webgpu.check.ts`. */
const forceWebGL = import.meta.env.MODE !== 'WebGPU';
/** WebGL lights one pixel for each column of a slanting line. WebGPU lights a strip one pixel wide, which is more. */
export const MOST_LINE_WEIGHT = forceWebGL ? 1 : Math.SQRT2;

export async function mountCanvas(renderer: 'WebGL' | 'WebGPU', options: Options = {}) {
  const host = document.body.appendChild(document.createElement('div'));
  host.style.cssText = 'position:relative;float:left';
  const canvas = host.appendChild(document.createElement('canvas'));
  const parameters = { canvas, antialias: false };
  const gl =
    renderer === 'WebGL'
      ? new THREE.WebGLRenderer(parameters)
      : new WebGPURenderer({ ...parameters, forceWebGL });
  if ('init' in gl) {
    await gl.init();
    expect('isWebGPUBackend' in gl.backend).toBe(!forceWebGL);
  }
  const root = createRoot(canvas);
  const size = { width: WIDTH, height: HEIGHT, top: 0, left: 0 };
  await root.configure({
    gl,
    size,
    events,
    dpr: 1,
    flat: true,
    shadows: 'basic',
    frameloop: 'never',
    ...options,
  });
  const { getState } = root.render(null);
  getState().scene.background = new THREE.Color('white');
  onTestFinished(() => {
    root.unmount();
    host.remove();
  });

  return {
    canvas,
    getState,
    async show(content: ReactNode) {
      const mounted = new Promise((resolve) => {
        root.render(
          <>
            {content}
            <group ref={(group) => void (group && resolve(null))} />
          </>,
        );
      });
      await mounted;
    },
    /** Plays three frames and returns the last. three 0.185 misses a change between an object's first two. */
    async play(): Promise<Picture> {
      for (let i = 0; i < 3; i++) {
        // `WebGPURenderer` draws shadows once for each of the page's frames.
        await new Promise(requestAnimationFrame);
        flushSync(() => advance(getState().clock.elapsedTime + 1 / 60, true, getState()));
      }
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext('2d')!;
      copy.drawImage(canvas, 0, 0);
      return { metadata: { width, height }, data: copy.getImageData(0, 0, width, height).data };
    },
  };
}

export function countPixels(
  { data }: Picture,
  isWanted: (r: number, g: number, b: number) => boolean,
): number {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) if (isWanted(data[i], data[i + 1], data[i + 2])) count++;
  return count;
}

/** At half the size, lines that differ only by `MOST_LINE_WEIGHT` are within the comparison's tolerance. */
function halved({ metadata: { width, height }, data }: Picture): Picture {
  const half = new Uint8ClampedArray(data.length / 4).map((_, i) => {
    const [x, y] = [(i >> 2) % (width / 2), Math.floor(i / 2 / width)];
    const at = 8 * (y * width + x) + (i % 4);
    return (data[at] + data[at + 4] + data[at + 4 * width] + data[at + 4 * width + 4]) / 4;
  });
  return { metadata: { width: width / 2, height: height / 2 }, data: half };
}

/** The test fails on anything that a renderer logs. */
export async function mountBoth(options?: Options) {
  const logs = [vi.spyOn(console, 'warn'), vi.spyOn(console, 'error')];
  const canvases = [await mountCanvas('WebGL', options), await mountCanvas('WebGPU', options)];
  onTestFinished(() => {
    const messages = logs.flatMap((log) => log.mock.calls.map(String));
    for (const log of logs) log.mockRestore();
    // Fiber causes this one.
    expect(messages.filter((message) => !/THREE\.Clock/.test(message))).toEqual([]);
  });
  return {
    canvases,
    async show(content: ReactNode) {
      for (const canvas of canvases) await canvas.show(content);
    },
    /** Plays frames on both, and returns their pictures. */
    async expectSame(when: string): Promise<Picture[]> {
      const pictures = await Promise.all(canvases.map((canvas) => canvas.play()));
      const [expected, drawn] = forceWebGL ? pictures : pictures.map(halved);
      expect.soft(comparePictures(expected, drawn).message, when).toBeNull();
      return pictures;
    },
  };
}
