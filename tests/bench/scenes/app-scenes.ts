/** What apps hold besides: meshes, compounds, round and small things, kinematic bodies, rays and spawning. */
import { seededRandom } from '../../../src/engine/math/random.js';
import { bin } from './bin.js';
import { CONVEX_SCENES } from './convex-scenes.js';
import { anyShape, randomDirection, randomRotation } from './random-shapes.js';
import {
  box,
  dynamic,
  fixed,
  floor,
  part,
  times,
  type SceneBody,
  type SceneRay,
  type SceneShape,
  type Triple,
} from './scene.js';
import { timedScene, type TimedScene } from './timed-scene.js';

const VALLEY_WIDTH = 80;
const VALLEY_CELLS = 128;

/** A rippled hollow of 32,768 triangles, all above y = 1. */
function valley(): SceneBody {
  const side = VALLEY_CELLS + 1;
  const positions = times(side * side, (vertex) => {
    const [u, v] = [Math.floor(vertex / side), vertex % side].map((line) => line / VALLEY_CELLS - 0.5);
    const [x, z] = [u * VALLEY_WIDTH, v * VALLEY_WIDTH];
    const ripple = 0.6 * Math.sin(0.7 * x) * Math.cos(0.5 * z);
    return [x, 2 + 12 * (u * u + v * v) + ripple, z];
  });
  const indices = times(VALLEY_CELLS ** 2, (cell) => {
    const corner = cell + Math.floor(cell / VALLEY_CELLS);
    return [0, 1, side, 1, side + 1, side].map((offset) => corner + offset);
  });
  return fixed({ kind: 'mesh', positions: positions.flat(), indices: indices.flat() }, [0, 0, 0]);
}

/** The place of one of a row of `count` things, which is centred on 0 and starts again when it is full. */
const inRow = (index: number, count: number, spacing: number): number =>
  ((Math.floor(index) % count) - (count - 1) / 2) * spacing;

function terrain(): TimedScene {
  const random = seededRandom(5);
  const falling = times(600, (i) => {
    const position: Triple = [inRow(i, 20, 2.2), 7 + 2 * Math.floor(i / 400), inRow(i / 20, 20, 2.2)];
    return dynamic(anyShape(random, i), position, { quaternion: randomRotation(random) });
  });
  return timedScene([valley(), ...falling], VALLEY_WIDTH / 2);
}

function chairs(): TimedScene {
  const seat = part(box(0.8, 0.1, 0.8), [0, 0, 0]);
  const back = part(box(0.8, 0.7, 0.1), [0, 0.4, -0.35]);
  const legs = [-0.35, 0.35].flatMap((x) => [-0.35, 0.35].map((z) => part(box(0.1, 0.7, 0.1), [x, -0.4, z])));
  const chair: SceneShape = { kind: 'compound', parts: [seat, back, ...legs] };
  return bin(6, 250, 5, 2, () => chair);
}

function cans(): TimedScene {
  const can: SceneShape = { kind: 'cylinder', radius: 0.4, length: 1.2 };
  return bin(7, 600, 8, 1.6, () => can);
}

function dice(): TimedScene {
  const size = 0.04;
  const scene = bin(8, 1000, 10, 1.8, () => box(size), size);
  return { ...scene, bodies: scene.bodies.map((body) => ({ ...body, density: 1000 })) };
}

/** One small body, far from the heap, must not make the heap dearer. */
function crumb(): TimedScene {
  const heap = CONVEX_SCENES.boxes();
  const small = dynamic(box(0.02), [40, 0.01, 0]);
  return {
    ...heap,
    bodies: [...heap.bodies, fixed(box(2), [40, -1, 0]), small],
    isSound: (start, end) => (start === small ? end[1] > 0 : heap.isSound(start, end)),
  };
}

function drum(): TimedScene {
  const radius = 10.5;
  const staves = times(12, (i) => {
    const angle = (2 * Math.PI * i) / 12;
    const position: Triple = [radius * Math.cos(angle), radius * Math.sin(angle), 0];
    return part(box(1, 6.2, 12), position, [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)]);
  });
  const lids = [-6, 6].map((z) => part(box(22, 22, 1), [0, 0, z]));
  const shell = dynamic({ kind: 'compound', parts: [...staves, ...lids] }, [0, 12, 0], {
    type: 'kinematic',
    spin: [0, 0, 0.6],
  });
  const load = times(800, (i) =>
    dynamic(box(0.9), [inRow(i, 10, 1), 6 + Math.floor(i / 100), inRow(i / 10, 10, 1)]),
  );
  return timedScene([shell, ...load], radius + 0.5);
}

function rays(): TimedScene {
  const random = seededRandom(9);
  const things = times(1000, (i) =>
    fixed(anyShape(random, i), [random(-30, 30), random(5, 12), random(-30, 30)], {
      quaternion: randomRotation(random),
    }),
  );
  const downwards = times(2000, (): SceneRay => {
    const [x, z] = [random(-0.5, 0.5), random(-0.5, 0.5)];
    const size = Math.hypot(x, 1, z);
    return {
      origin: [random(-25, 25), 20, random(-25, 25)],
      direction: [x / size, -1 / size, z / size],
      length: 40,
    };
  });
  return timedScene([valley(), ...things], VALLEY_WIDTH / 2, { rays: downwards, steps: 100 });
}

function fountain(): TimedScene {
  const random = seededRandom(10);
  const shapes = times(3, (i) => anyShape(random, i));
  const thrown = times(1000, (i) =>
    dynamic(shapes[i % 3], [inRow(i, 32, 2), random(1.5, 3), inRow(i / 32, 32, 2)], {
      quaternion: randomRotation(random),
      velocity: randomDirection(random),
    }),
  );
  return timedScene([floor(200), ...thrown], 100, { respawns: 10 });
}

export const APP_SCENES = { terrain, chairs, cans, dice, crumb, drum, rays, fountain };
