import { NONCONVEX_ALGORITHMS, type NonconvexAlgorithms } from './nonconvex-algorithms.js';
import { buildCompound, type CompoundPartInput } from './shapes/compound.js';
import {
  buildDecomposed,
  type DecomposedShape,
  type DecomposeOptions,
} from './shapes/decompose/decompose.js';
import { buildMesh, type MeshOptions } from './shapes/mesh/triangle-mesh.js';
import type { PointsInput } from './shapes/points.js';
import { buildHalfSpace } from './shapes/primitives.js';
import type { CompoundShape, HalfSpaceShape, MeshShape, Shape } from './shapes/shape.js';

/** On the prototype, the algorithms stay out of `JSON.stringify` and `postMessage`. */
class NonconvexShape {
  get algorithms(): NonconvexAlgorithms {
    return NONCONVEX_ALGORITHMS;
  }
}

function equip<Kind extends Shape>(shape: Kind): Kind {
  return Object.assign(new NonconvexShape(), shape);
}

/** All that lies behind three's `PlaneGeometry`, at z ≤ 0, without end. For fixed bodies only. */
export function halfSpace(): HalfSpaceShape {
  return equip(buildHalfSpace());
}

/** One rigid shape made of several. They may overlap, and where they do, both count towards volume and mass. */
export function compound(parts: readonly CompoundPartInput[]): CompoundShape {
  return equip(buildCompound(parts));
}

/**
 * A shape made of the triangles themselves, for fixed and kinematic bodies. It is solid inside where it is
 * closed. `positions` are in world units; without `indices`, each three in a row are a triangle.
 */
export function triangleMesh(
  positions: PointsInput,
  indices?: ArrayLike<number> | null,
  options: MeshOptions = {},
): MeshShape {
  return equip(buildMesh(positions, indices, options));
}

/**
 * Covers a concave mesh with hulls, so that a dynamic body can have its shape. The mesh need not be watertight.
 * `positions` are in world units; without `indices`, each three in a row are a triangle.
 */
export function decompose(
  positions: PointsInput,
  indices?: ArrayLike<number> | null,
  options: DecomposeOptions = {},
): DecomposedShape {
  return equip(buildDecomposed(positions, indices, options));
}
