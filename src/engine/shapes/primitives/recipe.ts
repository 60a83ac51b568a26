/** A primitive as the call that makes it. Following its recipe gives a shape with the same bits. */
import type { PrimitiveShape } from '../shape.js';
import { box } from './box.js';
import { capsule } from './capsule.js';
import { cone, cylinder } from './cylinder.js';
import { sphere } from './sphere.js';

export const MAKERS = {
  box: ([width, height, depth, radius]: readonly number[]) => box([width, height, depth], { radius }),
  sphere: ([radius]: readonly number[]) => sphere(radius),
  capsule: ([radius, length]: readonly number[]) => capsule(radius, length),
  cylinder: ([radius, height, radiusTop, edgeRadius]: readonly number[]) =>
    cylinder(radius, height, { radiusTop, edgeRadius }),
  cone: ([radius, height]: readonly number[]) => cone(radius, height),
};

export interface Recipe {
  readonly kind: keyof typeof MAKERS;
  /** All are lengths. */
  readonly sizes: readonly number[];
}

export function recipeOf(shape: PrimitiveShape): Recipe {
  const { kind, convexRadius, bottomRadius, topRadius } = shape;
  const { x, y, z } = shape.bounds.max;
  switch (kind) {
    case 'box':
    case 'roundedBox':
      return { kind: 'box', sizes: [2 * x, 2 * y, 2 * z, convexRadius] };
    case 'sphere':
      return { kind, sizes: [convexRadius] };
    case 'capsule':
      return { kind, sizes: [convexRadius, 2 * shape.core.vertices[4]] };
    case 'cylinder':
      return { kind, sizes: [bottomRadius, 2 * y, topRadius, 0] };
    case 'roundedCylinder':
      return { kind: 'cylinder', sizes: [x, 2 * y, x, convexRadius] };
    case 'cone':
      return { kind, sizes: [bottomRadius, 2 * y] };
  }
}
