/** The names of the parts that meet, as events carry them. A part with no name adds no key. */
import { shapeDistance } from '../../collision/distance/shape-distance.js';
import { Separation } from '../../collision/separation.js';
import type { Transform } from '../../math/transform.js';
import { hasPartOptions, optionsOfPart } from '../../shapes/part-options.js';
import type { Shape } from '../../shapes/shape.js';

/** Of the older body and of the younger. */
export interface PartNames {
  readonly part?: string;
  readonly otherPart?: string;
}

const separation = new Separation();

export function partNames(part: string | undefined, otherPart: string | undefined): PartNames {
  return { ...(part !== undefined && { part }), ...(otherPart !== undefined && { otherPart }) };
}

export function namesOf(a: Shape, partA: number, b: Shape, partB: number): PartNames {
  return partNames(optionsOfPart(a, partA).name, optionsOfPart(b, partB).name);
}

function isDivided(shape: Shape): boolean {
  return shape.kind === 'compound' && hasPartOptions(shape) && shape.leaves.length > 1;
}

/** For two shapes that have no manifold, as a sensor has none. */
export function nearestParts(a: Shape, placeA: Transform, b: Shape, placeB: Transform): PartNames {
  separation.partA = separation.partB = 0;
  if (isDivided(a) || isDivided(b)) shapeDistance(a, placeA, b, placeB, separation);
  return namesOf(a, separation.partA, b, separation.partB);
}
