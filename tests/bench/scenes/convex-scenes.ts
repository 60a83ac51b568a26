/** Stacks and heaps of metre-sized convex bodies. */
import { bin } from './bin.js';
import { anyShape, hull } from './random-shapes.js';
import { box, dynamic, floor, sphere, times, type SceneBody } from './scene.js';
import { timedScene, type TimedScene } from './timed-scene.js';

const staysPut = ({ position }: SceneBody, end: number[], within: number): boolean =>
  Math.hypot(...end.map((value, axis) => value - position[axis])) < within;

function pyramid(rows: number): TimedScene {
  const boxes = times(rows, (row) =>
    times(rows - row, (i) => dynamic(box(1), [i - (rows - 1 - row) / 2, row + 0.5, 0])),
  );
  return timedScene([floor(100), ...boxes.flat()], 50, {
    isSound: (start, [, y]) => Math.abs(y - start.position[1]) < 0.5,
  });
}

/** Boxes stand in a field until the engine puts them to sleep, while 50 balls roll away from them. */
export function sleepingField(sleepers: number): TimedScene {
  const boxes = times(sleepers, (i) =>
    dynamic(box(1), [2 * (i % 100) - 99, 0.5, -2 * Math.floor(i / 100) - 2]),
  );
  const balls = times(50, (i) => dynamic(sphere(0.5), [2 * i - 49, 0.5, 2], { velocity: [0, 0, 5] }));
  return timedScene([floor(420), ...boxes, ...balls], 210, {
    canSleep: true,
    isSound: (start, end) => end[1] > 0 && staysPut(start, end, 0.1) === (start.shape.kind === 'box'),
  });
}

/** Boxes, spheres and hulls in a heap of the same depth, however many. */
export const mixedHeap = (count: number): TimedScene =>
  bin(4, count, Math.round(Math.sqrt(count / 10)), 1.8, anyShape);

export const CONVEX_SCENES = {
  pyramid: () => pyramid(30),
  boxes: () => bin(1, 1000, 10, 1.8, () => box(1)),
  spheres: () => bin(2, 2000, 13, 1.2, () => sphere(0.5)),
  hulls: () => bin(3, 500, 8, 1.6, hull),
  mixed: () => mixedHeap(1000),
  asleep: () => sleepingField(5000),
};
