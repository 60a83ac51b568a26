/** The one table of what each kind of shape does. A compound has no row: it is its parts, which `PartWalk` finds. */
import type { Aabb } from '../math/aabb.js';
import type { Transform } from '../math/transform.js';
import { transformedBounds } from './bounds.js';
import { HULL } from './hull/hull-operations.js';
import { MESH } from './mesh/mesh-operations.js';
import type { ConvexOperations, ShapeOperations } from './operation-types.js';
import { BOX, ROUNDED_BOX } from './primitives/box.js';
import { CAPSULE } from './primitives/capsule.js';
import { FRUSTUM } from './primitives/cylinder.js';
import { HALF_SPACE } from './primitives/half-space.js';
import { SPHERE } from './primitives/sphere.js';
import type { ConvexShape, Shape, SimpleShape } from './shape.js';

export function operationsOf(shape: ConvexShape): ConvexOperations;
export function operationsOf(shape: SimpleShape): ShapeOperations<SimpleShape>;
export function operationsOf(shape: ConvexShape | SimpleShape): ShapeOperations<never> {
  // For speed it is a switch: V8 is slow to look up a key that keeps changing.
  switch (shape.kind) {
    case 'box':
      return BOX;
    case 'sphere':
      return SPHERE;
    case 'hull':
      return HULL;
    case 'capsule':
      return CAPSULE;
    case 'cylinder':
    case 'cone':
    case 'roundedCylinder':
      return FRUSTUM;
    case 'roundedBox':
      return ROUNDED_BOX;
    case 'mesh':
    case 'heightField':
      return MESH;
    case 'halfSpace':
      return HALF_SPACE;
  }
}

/** A box around a placed shape: the tightest for primitives and small hulls. */
export function boundsOf(shape: Shape | ConvexShape, transform: Transform, out: Aabb): Aabb {
  if (shape.kind === 'compound') return transformedBounds(shape, transform, out);
  return operationsOf(shape as SimpleShape).bounds(shape as SimpleShape, transform, out);
}
