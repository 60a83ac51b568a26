/**
 * For speed, the commonest contact of all: a thing on a floor, a shelf or a wall, clear of its edges. That face is then as
 * good as an endless plane, and the manifold is the shape's corners that are near it. Nothing is searched or clipped.
 */
import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { operationsOf } from '../../shapes/operations.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { type Collision, type Manifold, MAX_POINTS } from '../collision.js';
import { findFaceUnderBall } from '../convex/box-face.js';

/** With more corners than this, climbing to the lowest is quicker than measuring all. */
const MOST_CORNERS = 32;
/** No clipper gives such ids, so when a pair changes method its impulses go to the nearest points. */
const FIRST_ID = 0x3ffff000;

const centre = new Vec3();
const normal = new Vec3();
const up = new Vec3();
const corner = new Vec3();
/** The corners that are within the margin. One more than a manifold holds shows that there are too many. */
const near = new Int32Array(MAX_POINTS + 1);
const separations = new Float64Array(MAX_POINTS + 1);

function hasFewCorners(shape: ConvexShape): boolean {
  return shape.core.vertices.length <= 3 * MOST_CORNERS && !operationsOf(shape).isCurved;
}

/** Adds at most one manifold. Returns false, and leaves the pair to the general methods, if it is not of this kind. */
export function collideCornersWithBox(
  box: ConvexShape,
  boxPlace: Transform,
  shape: ConvexShape,
  place: Transform,
  collision: Collision,
): boolean {
  const { margin, slop } = collision;
  // A pair with next to no thickness needs a skin.
  if (box.outerRadius < shape.outerRadius || box.innerRadius + shape.innerRadius < slop) return false;
  boxPlace.applyInverse(centre, place.apply(centre, shape.mass.center));
  if (!findFaceUnderBall(box, centre, shape, normal) || !hasFewCorners(shape)) return false;

  const { x, y, z } = box.bounds.max;
  const level = Math.abs(normal.x * x + normal.y * y + normal.z * z) + shape.convexRadius;
  place.rotateInverse(up, boxPlace.rotate(normal, normal));
  const height = corner.difference(place.position, boxPlace.position).dot(normal) - level;
  const { vertices } = shape.core;
  let count = 0;
  let lowest = Infinity;
  for (let at = 0; at < vertices.length; at += 3) {
    const separation = height + up.x * vertices[at] + up.y * vertices[at + 1] + up.z * vertices[at + 2];
    if (separation < lowest) lowest = separation;
    // For speed each is written, and counted only if it is near: a branch would go either way.
    near[count] = at;
    separations[count] = separation;
    count += +(separation <= margin);
    if (count > MAX_POINTS) return false;
  }
  // From so deep, the shortest way out may be on the far side.
  if (lowest < -box.innerRadius) return false;
  collision.gap = Math.min(collision.gap, Math.max(lowest, 0));
  if (count > 0) addCorners(shape, place, count, collision);
  return true;
}

/** Has four points go round, as a clipper leaves them. Solved in a zigzag, a die that lands flat drifts twice as far. */
function goRound({ points }: Manifold): void {
  let opposite = 1;
  let farthest = 0;
  for (let i = 1; i < MAX_POINTS; i++) {
    const { x, y, z } = corner.difference(points[i].position, points[0].position);
    const square = x * x + y * y + z * z;
    if (square <= farthest) continue;
    farthest = square;
    opposite = i;
  }
  const third = points[2];
  points[2] = points[opposite];
  points[opposite] = third;
}

function addCorners(shape: ConvexShape, place: Transform, count: number, collision: Collision): void {
  const manifold = collision.addManifold();
  manifold.normal.copy(normal);
  manifold.pointCount = count;
  for (let i = 0; i < count; i++) {
    const point = manifold.points[i];
    place.apply(point.position, corner.load(shape.core.vertices, near[i]));
    point.position.addScaled(normal, -shape.convexRadius - separations[i] / 2);
    point.separation = separations[i];
    point.id = FIRST_ID + near[i];
  }
  if (count === MAX_POINTS) goRound(manifold);
}
