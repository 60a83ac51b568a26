import type { ConvexShape, Shape } from './shape.js';

/** Lists that are equal, however deep, for two shapes just when they are the same solid. */
export function definitionOf(shape: Shape): unknown[] {
  const { kind, volume, algorithms, topRadius, core } = shape as ConvexShape;
  return [kind, volume, algorithms?.define(shape) ?? [topRadius, core.vertices]];
}

/** What tells a compound, mesh or half space from another of its kind. */
export function defineNonconvex(shape: Shape): unknown[] {
  if (shape.kind === 'mesh') return [shape.vertices, shape.triangles];
  if (shape.kind !== 'compound') return [];
  return shape.parts.map((part) => [definitionOf(part.shape), { ...part.position }, { ...part.quaternion }]);
}
