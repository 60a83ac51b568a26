import type { CompoundPart, CompoundShape, Shape } from './shape.js';

/** Nested lists that are equal for two shapes just when they are the same solid. */
function definitionOf(shape: Exclude<Shape, CompoundShape>): unknown[] {
  switch (shape.kind) {
    case 'halfSpace':
      return [shape.kind];
    case 'mesh':
      return [shape.kind, shape.volume, shape.vertices, shape.triangles];
    case 'heightField': {
      const { columns, width, depth, heightScale, heights } = shape.grid;
      return [shape.kind, columns, width, depth, heightScale, heights];
    }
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

function isSamePart({ shape: a, ...placeA }: CompoundPart, { shape: b, ...placeB }: CompoundPart): boolean {
  return isSame(placeA, placeB) && sameShape(a, b);
}

/** Whether two shapes are the same solid, as they are when a render makes one anew from equal arguments. */
export function sameShape(a: Shape, b: Shape): boolean {
  if (a === b) return true;
  if (a.kind !== b?.kind || a.volume !== b.volume) return false;
  if (a.kind !== 'compound') return isSame(definitionOf(a), definitionOf(b as typeof a));
  const { parts } = b as CompoundShape;
  return a.parts.length === parts.length && a.parts.every((part, i) => isSamePart(part, parts[i]));
}
