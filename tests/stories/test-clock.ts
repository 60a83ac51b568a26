/**
 * Puts a test in charge of time. The page's own frames go on, but no time passes in them, so a slow machine
 * changes nothing. `pass` plays frames of a sixtieth of a second, as fast as they can be computed.
 */
import { _roots, type RootState } from '@react-three/fiber';
import type { Camera, Mesh, Object3D, WebGLRenderer } from 'three';
import { afterEach, beforeEach, vi } from 'vitest';

export const FRAME = 1 / 60;

const { requestAnimationFrame: requestRealFrame } = window;
const requests = new Map<number, FrameRequestCallback>();
const painters = new WeakMap<WebGLRenderer, WebGLRenderer['render']>();
let delta = 0;

/** Does all that drawing does but to paint, which software WebGL is slow at. stories.test judges the pictures. */
function renderBlind(scene: Object3D, camera: Camera): void {
  scene.updateMatrixWorld();
  camera.updateMatrixWorld();
  scene.traverseVisible((object) => {
    if ((object as Mesh).isMesh) Reflect.apply(object.onBeforeRender, object, [null, scene, camera]);
  });
}

function answer(id: number): void {
  const callback = requests.get(id);
  requests.delete(id);
  for (const { store } of _roots.values()) {
    const { gl, clock } = store.getState();
    if (gl && !painters.has(gl)) {
      painters.set(gl, gl.render);
      gl.render = renderBlind;
    }
    clock.getDelta = () => delta;
  }
  callback?.(performance.now());
}

/** Lets React render. A timer would wait for 4 ms. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** Lets this many seconds pass in every canvas. */
export async function pass(seconds: number): Promise<void> {
  for (let frame = 0; frame < Math.round(seconds / FRAME); frame++) {
    delta = FRAME;
    for (const id of [...requests.keys()]) answer(id);
    delta = 0;
    await nextTask();
  }
}

/** Lets time pass until `check` no longer throws. It fails if that takes longer than `seconds`. */
export async function soon(check: () => void, seconds = 20): Promise<void> {
  for (let time = 0; time < seconds; time += 2 * FRAME) {
    try {
      return check();
    } catch {
      await pass(2 * FRAME);
    }
  }
  check();
}

/** Paints a canvas after all, and gives its RGBA pixels. */
export function paint({ gl, scene, camera }: RootState): Uint8ClampedArray {
  painters.get(gl)!.call(gl, scene, camera);
  const { width, height } = gl.domElement;
  const context = new OffscreenCanvas(width, height).getContext('2d')!;
  context.drawImage(gl.domElement, 0, 0);
  return context.getImageData(0, 0, width, height).data;
}

/** For each test of a file. */
export function useTestClock(): void {
  beforeEach(() => {
    vi.stubGlobal('cancelAnimationFrame', (id: number) => requests.delete(id));
    vi.stubGlobal('requestAnimationFrame', (callback: FrameRequestCallback) => {
      const id: number = requestRealFrame(() => answer(id));
      requests.set(id, callback);
      return id;
    });
  });
  afterEach(() => void vi.unstubAllGlobals());
}
