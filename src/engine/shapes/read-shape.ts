import { refuse } from '../math/input.js';
import type { Shape } from './shape.js';

/** A shape that has been through JSON has lost the methods of its bounds, and is refused too. */
export function readShape(name: string, value: unknown): Shape {
  const shape = value as Partial<Shape> | null | undefined;
  if (shape?.bounds?.include) return shape as Shape;
  return refuse(name, 'a shape, such as box([1, 1, 1]) or convexHull(points) returns', value);
}
