import type { Random } from '../../../src/engine/math/random.js';
import { box, sphere, times, type Quadruple, type SceneShape, type Triple } from './scene.js';

/** A unit vector, any as likely as another. With four dimensions it is a rotation. */
function randomUnit(random: Random, dimensions: number): number[] {
  for (;;) {
    const point = times(dimensions, () => random(-1, 1));
    const length = Math.hypot(...point);
    if (length > 0.1 && length <= 1) return point.map((value) => value / length);
  }
}

export const randomDirection = (random: Random): Triple => randomUnit(random, 3) as Triple;
export const randomRotation = (random: Random): Quadruple => randomUnit(random, 4) as Quadruple;

/** 16 to 32 points spread over an ellipsoid, so that each is a vertex. */
export function hull(random: Random): SceneShape {
  const count = Math.floor(random(16, 33));
  const radii = times(3, () => random(0.45, 0.7));
  const directions: number[][] = [];
  while (directions.length < count) {
    const [x, y, z] = randomDirection(random);
    if (directions.every(([u, v, w]) => x * u + y * v + z * w < 0.93)) directions.push([x, y, z]);
  }
  return {
    kind: 'hull',
    points: directions.flatMap((unit) => unit.map((value, axis) => value * radii[axis])),
  };
}

export const anyShape = (random: Random, index: number): SceneShape =>
  index % 3 === 0 ? box(1) : index % 3 === 1 ? sphere(0.5) : hull(random);
