import { seededRandom, type Random } from '../../../src/engine/math/random.js';
import {
  box,
  dynamic,
  fixed,
  floor,
  positionIn,
  sphere,
  times,
  type Quadruple,
  type Scene,
  type SceneBody,
  type SceneShape,
} from './scene.js';

export interface SpeedScene extends Scene {
  /** Whether a body ended somewhere believable. Time spent on a wrong answer is marked as such. */
  isSound(start: SceneBody, end: number[]): boolean;
}

const STEPS = 300;

const staysPut = ({ position }: SceneBody, end: number[], within: number): boolean =>
  Math.hypot(...end.map((value, axis) => value - position[axis])) < within;

export function endsSoundly(scene: SpeedScene, frame: Float32Array): boolean {
  return scene.bodies.every((body, i) => body.type === 'fixed' || scene.isSound(body, positionIn(frame, i)));
}

/** A unit vector, any as likely as another. With four dimensions it is a rotation. */
function randomUnit(random: Random, dimensions: number): number[] {
  for (;;) {
    const point = times(dimensions, () => random(-1, 1));
    const length = Math.hypot(...point);
    if (length > 0.1 && length <= 1) return point.map((value) => value / length);
  }
}

/** 16 to 32 points spread over an ellipsoid, so that each is a vertex. */
function hull(random: Random): SceneShape {
  const count = Math.floor(random(16, 33));
  const radii = times(3, () => random(0.45, 0.7));
  const directions: number[][] = [];
  while (directions.length < count) {
    const [x, y, z] = randomUnit(random, 3);
    if (directions.every(([u, v, w]) => x * u + y * v + z * w < 0.93)) directions.push([x, y, z]);
  }
  return {
    kind: 'hull',
    points: directions.flatMap((unit) => unit.map((value, axis) => value * radii[axis])),
  };
}

const anyShape = (random: Random, index: number): SceneShape =>
  index % 3 === 0 ? box(1) : index % 3 === 1 ? sphere(0.5) : hull(random);

/** Bodies at random angles fall from a lattice, `side` to an edge, into a walled bin. */
function bin(
  seed: number,
  count: number,
  side: number,
  spacing: number,
  shapeOf: typeof anyShape,
): SpeedScene {
  const random = seededRandom(seed);
  const half = (side * spacing) / 2 + 0.25;
  const length = 2 * half + 4;
  const walls = [-half - 1, half + 1].flatMap((at) => [
    fixed(box(2, 40, length), [at, 20, 0]),
    fixed(box(length, 40, 2), [0, 20, at]),
  ]);
  const slot = (index: number): number => ((index % side) - (side - 1) / 2) * spacing + random(-0.03, 0.03);
  const falling = times(count, (i) => {
    const [x, y, z] = [slot(i), 1 + Math.floor(i / side ** 2) * spacing, slot(Math.floor(i / side))];
    return dynamic(shapeOf(random, i), [x, y, z], { quaternion: randomUnit(random, 4) as Quadruple });
  });
  return {
    bodies: [floor(length), ...walls, ...falling],
    steps: STEPS,
    canSleep: false,
    isSound: (_, [x, y, z]) => y > 0 && Math.abs(x) < half && Math.abs(z) < half,
  };
}

function pyramid(rows: number): SpeedScene {
  const boxes = times(rows, (row) =>
    times(rows - row, (i) => dynamic(box(1), [i - (rows - 1 - row) / 2, row + 0.5, 0])),
  );
  return {
    bodies: [floor(100), ...boxes.flat()],
    steps: STEPS,
    canSleep: false,
    isSound: (start, [, y]) => Math.abs(y - start.position[1]) < 0.5,
  };
}

/** Boxes stand in a field until the engine puts them to sleep, while 50 balls roll away from them. */
export function sleepingField(sleepers: number): SpeedScene {
  const boxes = times(sleepers, (i) =>
    dynamic(box(1), [2 * (i % 100) - 99, 0.5, -2 * Math.floor(i / 100) - 2]),
  );
  const balls = times(50, (i) => dynamic(sphere(0.5), [2 * i - 49, 0.5, 2], { velocity: [0, 0, 5] }));
  return {
    bodies: [floor(420), ...boxes, ...balls],
    steps: STEPS,
    canSleep: true,
    isSound: (start, end) => end[1] > 0 && staysPut(start, end, 0.1) === (start.shape.kind === 'box'),
  };
}

/** Boxes, spheres and hulls in a heap of the same depth, however many. */
export const mixedHeap = (count: number): SpeedScene =>
  bin(4, count, Math.round(Math.sqrt(count / 10)), 1.8, anyShape);

export const SPEED_SCENES = {
  pyramid: () => pyramid(30),
  boxes: () => bin(1, 1000, 10, 1.8, () => box(1)),
  spheres: () => bin(2, 2000, 13, 1.2, () => sphere(0.5)),
  hulls: () => bin(3, 500, 8, 1.6, hull),
  mixed: () => mixedHeap(1000),
  asleep: () => sleepingField(5000),
};

export type SpeedSceneName = keyof typeof SPEED_SCENES;
