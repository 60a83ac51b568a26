import { seededRandom, type Random } from '../../../src/engine/math/random.js';
import { randomRotation } from './random-shapes.js';
import { box, dynamic, fixed, times, type SceneShape, type Triple } from './scene.js';
import { timedScene, type TimedScene } from './timed-scene.js';

/** Bodies at random angles fall from a lattice, `side` to an edge, into a walled bin. `unit` scales all but their shapes. */
export function bin(
  seed: number,
  count: number,
  side: number,
  spacing: number,
  shapeOf: (random: Random, index: number) => SceneShape,
  unit = 1,
): TimedScene {
  const random = seededRandom(seed);
  const half = (side * spacing) / 2 + 0.25;
  const length = 2 * half + 4;
  const scaled = (x: number, y: number, z: number): Triple => [unit * x, unit * y, unit * z];
  const ground = fixed(box(...scaled(length, 2, length)), scaled(0, -1, 0));
  const walls = [-half - 1, half + 1].flatMap((at) => [
    fixed(box(...scaled(2, 40, length)), scaled(at, 20, 0)),
    fixed(box(...scaled(length, 40, 2)), scaled(0, 20, at)),
  ]);
  const slot = (index: number): number => ((index % side) - (side - 1) / 2) * spacing + random(-0.03, 0.03);
  const falling = times(count, (i) => {
    const position = scaled(slot(i), 1 + Math.floor(i / side ** 2) * spacing, slot(Math.floor(i / side)));
    return dynamic(shapeOf(random, i), position, { quaternion: randomRotation(random) });
  });
  return timedScene([ground, ...walls, ...falling], unit * half);
}
