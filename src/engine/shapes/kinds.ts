import { refuse } from '../math/input.js';
import type { HullShape, PrimitiveShape, Shape } from './shape.js';

export function isConvex(shape: Shape): shape is PrimitiveShape | HullShape {
  const { kind } = shape;
  return kind !== 'mesh' && kind !== 'compound' && kind !== 'halfSpace';
}

/** A shape that has been through JSON has lost the methods of its bounds, and is refused too. */
export function readShape(name: string, value: unknown): Shape {
  const shape = value as Partial<Shape> | null | undefined;
  if (shape?.bounds?.include) return shape as Shape;
  return refuse(name, 'a shape, such as box([1, 1, 1]) or convexHull(points) returns', value);
}
