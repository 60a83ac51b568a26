import { Vec3 } from '../../math/vec3.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { SupportPoint, type ConvexPair } from './convex-pair.js';
import type { Collision } from '../collision.js';
import type { Separation } from '../separation.js';

const clearance = new Vec3();
const extreme = new SupportPoint();

/** Fills `clearance` with how far a point is outside each pair of the box's faces. */
function measureFrom(half: Vec3, { x, y, z }: Vec3): Vec3 {
  return clearance.set(Math.abs(x) - half.x, Math.abs(y) - half.y, Math.abs(z) - half.z);
}

/** The axis of the greatest clearance, on the side where `point` is. */
function outermostFace(point: Vec3, out: Vec3): Vec3 {
  const { x, y, z } = clearance;
  if (y >= x && y >= z) return out.set(0, point.y < 0 ? -1 : 1, 0);
  return x >= z ? out.set(point.x < 0 ? -1 : 1, 0, 0) : out.set(0, 0, point.z < 0 ? -1 : 1);
}

/**
 * Whether the ball that holds a shape lies over one face of a box and clear of its edges, with its `centre` outside.
 * If so, `normal` is that face's. Both are in the box's frame.
 */
export function findFaceUnderBall(box: ConvexShape, centre: Vec3, shape: ConvexShape, normal: Vec3): boolean {
  const { x, y, z } = measureFrom(box.bounds.max, centre);
  const radius = shape.outerRadius;
  const axesWithBallBetweenFaces = +(x + radius < 0) + +(y + radius < 0) + +(z + radius < 0);
  const isOutside = x > 0 || y > 0 || z > 0;
  if (axesWithBallBetweenFaces !== 2 || !isOutside) return false;
  outermostFace(centre, normal);
  return true;
}

/** How the box A stands to the centre of the sphere B. Returns whether a face is nearest, not an edge or corner. */
export function separateBoxAndCentre({ a, transform }: ConvexPair, out: Separation): boolean {
  const { normal, pointA, pointB } = out;
  const { x, y, z } = measureFrom(a.bounds.max, pointB.copy(transform.position));
  const isOnFace = +(x > 0) + +(y > 0) + +(z > 0) < 2;
  if (isOnFace) {
    outermostFace(pointB, normal);
    out.distance = Math.max(x, y, z);
  } else {
    normal.x = Math.max(x, 0) * Math.sign(pointB.x);
    normal.y = Math.max(y, 0) * Math.sign(pointB.y);
    normal.z = Math.max(z, 0) * Math.sign(pointB.z);
    out.distance = normal.length();
    normal.scale(1 / out.distance);
  }
  pointA.copy(pointB).addScaled(normal, -out.distance);
  return isOnFace;
}

/**
 * For speed: most things stand on a floor or lean on a wall, which takes one support point and no GJK. Take the face
 * of the box A that B's centre is over, and B's lowest point. If that point is farther from the face's edges than it is
 * deep, no other direction is a shorter way out. Returns whether that is so, or B is beyond the margin of that face.
 */
export function separateOverBoxFace(pair: ConvexPair, { margin, slop }: Collision, out: Separation): boolean {
  const { normal, pointA, pointB } = out;
  const half = pair.a.bounds.max;
  measureFrom(half, pair.transform.apply(pointB, pair.b.mass.center));
  const { point, onA } = pair.support(outermostFace(pointB, normal), extreme);
  out.distance = -point.dot(normal);
  if (out.distance - pair.convexRadius > margin) return true;

  pointA.copy(pointB.difference(onA, point)).addScaled(normal, -out.distance);
  const { x, y, z } = measureFrom(half, pointA);
  const outside = Math.max(normal.x ? -Infinity : x, normal.y ? -Infinity : y, normal.z ? -Infinity : z);
  return outside < Math.min(out.distance, -slop) && out.distance > -pair.a.innerRadius;
}
