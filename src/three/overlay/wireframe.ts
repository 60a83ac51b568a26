import type { Shape } from '../../engine/index.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { operationsOf } from '../../engine/shapes/operations.js';

const cache = new WeakMap<Shape, number[]>();

/** A shape's outline in its own frame, as x y z of each line's two ends. A half space's is in metres. */
export function wireframeOf(shape: Shape): number[] {
  let lines = cache.get(shape);
  if (!lines) cache.set(shape, (lines = outline(shape)));
  return lines;
}

function outline(shape: Shape): number[] {
  const lines: number[] = [];
  if (shape.kind !== 'compound') {
    operationsOf(shape).outline(shape, lines);
    return lines;
  }
  const point = new Vec3();
  for (const leaf of shape.leaves) {
    const part = wireframeOf(leaf.shape);
    for (let i = 0; i < part.length; i += 3) {
      const { x, y, z } = leaf.transform.apply(point, point.load(part, i));
      lines.push(x, y, z);
    }
  }
  return lines;
}
