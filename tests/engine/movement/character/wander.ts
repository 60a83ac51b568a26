/** A character that walks and jumps at random through a cluttered room, judged by distances to the room's solids. */
import { Quaternion, Vector3 } from 'three';
import {
  type Shape,
  box,
  createWorld,
  cylinder,
  heightField,
  signedDistance,
} from 'react-three-bodies/engine';
import { type Random, seededRandom } from '../../../../src/engine/math/random.js';
import { about, positionOf, randomShape, randomTurn, turnOf } from '../../world/scenes.js';
import { type Block, FIGURES, type FigureName, Walk, addBlocks } from './rig.js';

export const ROOMS = ['boxes', 'mesh', 'curves'] as const;
type Room = (typeof ROOMS)[number];

interface Solid {
  shape: Shape;
  position: number[];
  quaternion?: Quaternion | number[];
}

const HALF = 4;
const UP = [0, 1, 0];
/** In metres. */
const MAX_DEPTH = 5e-4;

function clutter(random: Random): Block[] {
  const spot = (y: number) => [random(-HALF, HALF), y, random(-HALF, HALF)];
  const heading = () => about(UP, random() < 0.3 ? 0 : random(0, 7));
  const kinds: (() => Block[])[] = [
    () => [[[random(0.3, 2), 2 * random(0.02, 0.6), random(0.3, 2)], spot(0), heading()]],
    () => [[[random(1, 4), 6, random(0.01, 0.3)], spot(2), heading()]],
    () => [[[4, 0.2, random(1, 3)], spot(0), heading().multiply(about([0, 0, 1], random(0.1, 1.4)))]],
    () => [
      [[3, 0.2, random(0.2, 2)], spot(random(1, 2.4)), heading().multiply(about([0, 0, 1], random(0, 0.6)))],
    ],
    () => [[[1, random(0.2, 1), 1], spot(random(0, 1)), new Quaternion(...randomTurn(random)).normalize()]],
    () => {
      const [foot, turn, rise] = [new Vector3(...spot(0)), heading(), random(0.1, 0.34)];
      return [0, 1, 2, 3].map((i) => [
        [0.3, rise * (i + 1), 1.2],
        new Vector3(0.3 * i, (rise * (i + 1)) / 2, 0).applyQuaternion(turn).add(foot).toArray(),
        turn,
      ]);
    },
  ];
  const walls = [0, 1, 2, 3].map((i): Block => {
    const turn = about(UP, (i * Math.PI) / 2);
    return [[0.05, 40, 10], new Vector3(HALF, 19, 0).applyQuaternion(turn).toArray(), turn];
  });
  const floor: Block = [
    [10, 1, 10],
    [0, -0.5, 0],
  ];
  return [floor, ...walls, ...[...kinds, ...kinds].flatMap((kind) => kind())];
}

/** Bumpy terrain, with rounded and curved things on it. */
function curves(random: Random): Solid[] {
  const heights = Float32Array.from({ length: 121 }, () => random(0, 0.7));
  const spot = () => [random(-HALF, HALF), random(0, 0.6), random(-HALF, HALF)];
  return [
    { shape: heightField(heights, { columns: 11, size: [10, 10] }), position: [0, -0.1, 0] },
    ...[0, 1, 2].flatMap(() => [
      {
        shape: box([1.5, 0.6, 1], { radius: random(0.01, 0.25) }),
        position: spot(),
        quaternion: about(UP, random(0, 7)),
      },
      { shape: cylinder(0.6, 0.5, { edgeRadius: random(0.01, 0.2) }), position: spot() },
      {
        shape: randomShape(random, Math.floor(random(1, 6)), 1.5),
        position: spot(),
        quaternion: randomTurn(random),
      },
    ]),
  ];
}

/** Returns the first fault, or null. */
export function wander(
  seed: number,
  room: Room,
  steps: number,
  watch?: (walk: Walk, step: number, wish: Vector3) => void,
): string | null {
  const random = seededRandom(seed);
  const world = createWorld();
  const blocks = clutter(random).slice(0, room === 'curves' ? 9 : undefined);
  const curved = room === 'curves' ? curves(random) : [];
  addBlocks(world, room === 'mesh' ? 'mesh' : 'boxes', blocks, 2);
  for (const solid of curved) world.createBody({ type: 'fixed', ...solid });
  const solids: Solid[] = [
    ...blocks.map(([size, position, quaternion]) => ({ shape: box(size), position, quaternion })),
    ...curved,
  ];
  const figures = Object.keys(FIGURES) as FigureName[];
  const walk = new Walk(world, figures[seed % figures.length], [random(-3, 3), 5.5, random(-3, 3)]);
  const { body, character } = walk;
  body.setQuaternion(about(UP, random() < 0.5 ? 0 : random(0, 7)));

  const clearance = (position: Vector3): number => {
    const pose = { position, quaternion: turnOf(body) };
    const near = solids.filter(
      (it) => position.distanceTo(new Vector3(...it.position)) < it.shape.outerRadius + 1.5,
    );
    return Math.min(...near.map((it) => signedDistance(body.shape, pose, it.shape, it).distance));
  };
  const wish = new Vector3();
  let [hanging, stalled] = [0, 0];
  for (let step = 0; step < steps; step++) {
    if (random() < 0.04)
      wish.set(random() < 0.1 ? 0 : random(0.3, 3) ** 2, 0, 0).applyQuaternion(about(UP, random(0, 7)));
    if (random() < 0.01) character.jump(random(2, 6));
    const [from, wasGrounded] = [positionOf(body), character.grounded];
    watch?.(walk, step, wish);
    character.move(wish);
    world.step();
    const to = positionOf(body);
    const where = `at step ${step}, ${to
      .toArray()
      .map((value) => value.toFixed(4))
      .join(' ')}`;
    if (clearance(to) < -MAX_DEPTH) return `${-clearance(to)} m inside something ${where}`;
    if (Math.max(Math.abs(to.x), Math.abs(to.z)) > HALF || to.y < 0) return `out of the room ${where}`;

    const stride = wish.clone().divideScalar(60);
    const moved = to.clone().sub(from);
    const isSlow = wasGrounded && moved.dot(stride) < 0.5 * stride.lengthSq();
    const isClear = (share: number) => clearance(from.clone().addScaledVector(stride, share)) > -1e-7;
    stalled = isSlow && [0.25, 0.5, 0.75, 1].every(isClear) ? stalled + 1 : 0;
    // One stride may clip a corner between those samples.
    if (stalled > 1) return `stuck in the open ${where}`;
    if (wasGrounded && wish.lengthSq() === 0 && moved.length() > 1e-3) return `moved unasked ${where}`;
    if (Math.hypot(moved.x, moved.z) > stride.length() + 0.3) return `thrown ${where}`;
    hanging = !character.grounded && moved.length() < 1e-4 ? hanging + 1 : 0;
    if (hanging > 10) return `hanging with no ground ${where}`;
  }
  return null;
}
