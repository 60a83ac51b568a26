import Renderer from '@react-three/test-renderer';
import { Component, type ReactNode, StrictMode, Suspense, useMemo } from 'react';
import {
  Body,
  type ColliderKind,
  type FitOptions,
  saveShape,
  shapeFromObject,
  shapeFromObjectAsync,
  useShape,
} from 'react-three-bodies';
import { BoxGeometry, Group, Mesh, type Object3D, SphereGeometry, TorusKnotGeometry } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { finish, type Job, sorted } from '../../../src/engine/shapes/job.js';
import { Memo } from '../../../src/three/fit/memo.js';
import { runInSlices } from '../../../src/three/fit/slices.js';
import { mountWorld, takeMessages } from '../../react/mount.js';

/** Each call has new geometries, so nothing is cached. */
function product(segments = 100): Group {
  const bowl = new Mesh(new SphereGeometry(1, 24, 12, 0, 2 * Math.PI, 0, 2)).translateX(3);
  return new Group().add(
    new Mesh(new TorusKnotGeometry(1, 0.3, segments, 12)),
    bowl,
    new Mesh(new BoxGeometry()),
  );
}

/** A clock that moves on with each look at it, so that a slice is a few steps on any machine. */
function hurryClock(): void {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (now += 0.25));
}

describe('shapeFromObjectAsync', () => {
  it('gives the bytes of the plain call for every kind, with all the fits taking turns', async () => {
    const fits: [ColliderKind, FitOptions?][] = [
      ['auto'],
      ['auto', { type: 'fixed' }],
      ['box'],
      ['sphere'],
      ['hull'],
      ['mesh'],
      ['mesh', { solid: true }],
      ['parts', { maxParts: 4, tolerance: 0.05 }],
    ];
    const plain = fits.map(([kind, options]) => saveShape(shapeFromObject(product(), kind, options)));
    hurryClock();
    const shares = fits.map((): number[] => []);
    const shapes = await Promise.all(
      fits.map(([kind, options], i) =>
        shapeFromObjectAsync(product(), kind, { ...options, onProgress: (share) => shares[i].push(share) }),
      ),
    );
    shapes.forEach((shape, i) => expect(Buffer.compare(saveShape(shape), plain[i]), fits[i][0]).toBe(0));
    for (const list of shares) {
      expect(list.length).toBeGreaterThan(3);
      expect(list).toEqual([...new Set(list)].sort((a, b) => a - b));
      expect(list.at(-1)).toBe(1);
    }
  });

  it('fits the object as it stood at the call', async () => {
    const model = product();
    const copy = model.clone();
    const promise = shapeFromObjectAsync(model, 'box');
    model.children[0].translateY(50);
    model.scale.setScalar(3);
    expect(await promise).toBe(shapeFromObject(copy, 'box'));
  });

  it('goes on for a clone when another aborts, and can be finished by a plain call', async () => {
    hurryClock();
    const model = product();
    const controller = new AbortController();
    const onProgress = vi.fn((share: number) => share > 0.2 && controller.abort('enough'));
    const aborted = shapeFromObjectAsync(model, 'mesh', { signal: controller.signal, onProgress });
    const kept = shapeFromObjectAsync(model.clone(), 'mesh');
    await expect(aborted).rejects.toBe('enough');
    onProgress.mockClear();
    const shape = shapeFromObject(model, 'mesh');
    expect(await kept).toBe(shape);
    expect(onProgress).not.toHaveBeenCalled();
  });

  it.each<[Object3D, ColliderKind, object, RegExp]>([
    [new Group(), 'auto', {}, /no mesh/],
    [new Mesh(new BoxGeometry(NaN)), 'auto', {}, /finite/],
    [product(3), 'trimesh' as never, {}, /collider.*'trimesh'/],
    [product(3), 'box', { signal: 1 }, /signal.*AbortSignal/],
    [product(3), 'box', { onProgress: 1 }, /onProgress.*function/],
    [product(3), 'box', { signal: AbortSignal.abort() }, /abort/],
    [product(3), 'box', { onProgress: () => JSON.parse('') }, /JSON/],
  ])('rejects for bad input (%#)', async (object, kind, options, message) => {
    await expect(shapeFromObjectAsync(object, kind, options)).rejects.toThrow(message);
  });
});

describe('jobs', () => {
  function* count(steps: number, log: number[] = []): Job<number> {
    for (let i = 0; i < steps; i++) yield void log.push(i);
    return steps;
  }

  it('share one slice, however many there are', async () => {
    hurryClock();
    const logs = Array.from({ length: 30 }, (): number[] => []);
    const all = Promise.all(logs.map((log) => runInSlices(count(100, log), {})));
    await new Promise(setImmediate);
    expect(logs.flat().length).toBeLessThanOrEqual(16);
    for (let i = 0; i < 30; i++) await new Promise(setImmediate);
    expect(logs.every((log) => log.length > 0 && log.length < 100)).toBe(true);
    await all;
  });

  it('are done once for all who wait, and dropped when the last gives up', () => {
    const [memo, log] = [new Memo(), [] as number[]];
    const wait = () => memo.remember(['key'], () => count(4, log));
    const [first, second] = [wait(), wait()];
    first.next();
    second.next();
    first.return(0);
    second.next();
    second.return(0);
    expect([finish(wait()), finish(wait())]).toEqual([4, 4]);
    expect(log).toEqual([0, 1, 2, 0, 1, 2, 3]);
  });

  it('sort a long list as sort does', () => {
    const list = Array.from({ length: 9001 }, (_, i) => (i * 7919) % 9001);
    const compare = (a: number, b: number): number => (a % 50) - (b % 50);
    expect(finish(sorted(list, compare))).toEqual([...list].sort(compare));
  });
});

describe('useShape', () => {
  class Boundary extends Component<{ children: ReactNode; errors: unknown[] }> {
    override state = { hasFailed: false };
    static getDerivedStateFromError = () => ({ hasFailed: true });
    override componentDidCatch(error: unknown): void {
      this.props.errors.push(error);
    }
    override render(): ReactNode {
      return this.state.hasFailed ? null : this.props.children;
    }
  }

  function Product({ model, scale }: { model: Object3D; scale?: number }): ReactNode {
    const clone = useMemo(() => model.clone(), [model]);
    return (
      <Body type="fixed" scale={scale} shape={useShape(clone, 'mesh', { solid: true })}>
        <primitive object={clone} />
      </Body>
    );
  }

  async function until(isDone: () => boolean): Promise<void> {
    for (let i = 0; i < 2000 && !isDone(); i++) await Renderer.act(() => new Promise<void>(setImmediate));
    expect(isDone()).toBe(true);
  }

  it('suspends once, though each try makes a new clone, and then keeps its shape', async () => {
    const model = product();
    const scene = (scale: number) => (
      <StrictMode>
        <Suspense>
          <Product model={model} scale={scale} />
          <Product model={model} />
        </Suspense>
      </StrictMode>
    );
    const { world, show } = await mountWorld(scene(1));
    await until(() => world.bodies.length === 2);
    await show(scene(2));
    await show(scene(3));
    for (const { shape } of world.bodies) expect(shape).toBe(shapeFromObject(model, 'mesh', { solid: true }));
  });

  it.each([
    [/finite/, new Mesh(new BoxGeometry(NaN))],
    [/no mesh/, new Group()],
  ])('takes a bad model to the error boundary: %s', async (message, model) => {
    const errors: unknown[] = [];
    await mountWorld(
      <Boundary errors={errors}>
        <Suspense>
          <Product model={model} />
        </Suspense>
      </Boundary>,
    );
    await until(() => errors.length > 0);
    expect(errors.map(String)).toEqual([expect.stringMatching(message)]);
    takeMessages();
  });
});
