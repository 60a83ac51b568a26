import type { Shape } from './shape.js';

/** Nested lists that are equal for two shapes just when they are the same solid. */
export function definitionOf(shape: Shape): unknown[] {
  switch (shape.kind) {
    case 'halfSpace':
      return [shape.kind];
    case 'mesh':
      return [shape.kind, shape.volume, shape.vertices, shape.triangles];
    case 'heightField': {
      const { columns, width, depth, heightScale, heights } = shape.grid;
      return [shape.kind, columns, width, depth, heightScale, heights];
    }
    case 'compound':
      return shape.parts.map(({ shape: part, position, quaternion, ...options }) => [
        definitionOf(part),
        { ...position },
        { ...quaternion },
        options,
      ]);
    default:
      return [shape.kind, shape.volume, { ...shape.bounds.max }, shape.topRadius, shape.core.vertices];
  }
}
