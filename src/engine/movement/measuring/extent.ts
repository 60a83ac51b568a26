/** Exactly how far a placed shape reaches, where the broadphase's boxes are only a bound. */
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { farthestVertex } from '../../shapes/mesh/farthest-vertex.js';
import { hasTriangles } from '../../shapes/mesh/read-triangles.js';
import { operationsOf } from '../../shapes/operations.js';
import type { HalfSpaceShape, Shape } from '../../shapes/shape.js';
import type { RigidBody } from '../../world/bodies/body-types.js';

/** Unit vectors whose product is within this of 0 or 1 are square or parallel, but for rounding. */
export const ROUNDING = 1e-12;

/** A shape where it stands. */
export interface Placed {
  readonly shape: Shape;
  readonly transform: Transform;
}

export function placed(body: RigidBody): Placed {
  return { shape: body.shape, transform: body.readTransform(new Transform()) };
}

/** The way that a half space's surface faces. */
export function facingOf({ xz, yz, zz }: Transform): Vec3 {
  return new Vec3().set(xz, yz, zz);
}

/** The point that lies farthest along a unit axis. */
export function farthestPoint(shape: Exclude<Shape, HalfSpaceShape>, transform: Transform, axis: Vec3): Vec3 {
  const local = transform.rotateInverse(new Vec3(), axis);
  let point = new Vec3();
  if (hasTriangles(shape)) farthestVertex(shape, local, point);
  else if (shape.kind === 'compound') {
    point = shape.leaves
      .map((leaf) => farthestPoint(leaf.shape, leaf.transform, local))
      .reduce((best, next) => (next.dot(local) > best.dot(local) ? next : best));
  } else {
    operationsOf(shape).support(shape, local, point, 0);
    point.addScaled(local, shape.convexRadius);
  }
  return transform.apply(point, point);
}

function reachAlong({ shape, transform }: Placed, axis: Vec3): number {
  if (shape.kind !== 'halfSpace') return farthestPoint(shape, transform, axis).dot(axis);
  return facingOf(transform).dot(axis) > 1 - ROUNDING ? transform.position.dot(axis) : Infinity;
}

/** How low and how high a shape reaches along a unit axis. */
export function spanOf(solid: Placed, axis: Vec3): [low: number, high: number] {
  return [0 - reachAlong(solid, new Vec3().sub(axis)), reachAlong(solid, axis)];
}

/** The stretch of an axis that two shapes share. If they share none, `low` is above `high`. */
export function sharedSpan(a: Placed, b: Placed, axis: Vec3): [low: number, high: number] {
  const [[lowA, highA], [lowB, highB]] = [spanOf(a, axis), spanOf(b, axis)];
  return [Math.max(lowA, lowB), Math.min(highA, highB)];
}
