import type { Shape } from './shape.js';

/** Nested lists that are equal for two shapes just when they are the same solid. */
function definitionOf(shape: Shape): unknown[] {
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

function isSame(a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object') return false;
  const [first, second] = [a, b].map((it) => ('length' in it! ? it : Object.entries(it!)) as unknown[]);
  return first.length === second.length && first.every((item, i) => isSame(item, second[i]));
}

/** Whether two shapes are the same solid, as they are when a render makes one anew from equal arguments. */
export function sameShape(a: Shape, b: Shape): boolean {
  if (a === b) return true;
  return a.kind === b?.kind && a.volume === b.volume && isSame(definitionOf(a), definitionOf(b));
}
