import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { ENDLESS } from '../../shapes/limits.js';
import { convexDistance } from '../convex/convex-distance.js';
import type { Separation } from '../separation.js';
import type { ShapeCursor } from './shape-cursor.js';

/** Two normals, nine products of edges, and six outward directions of edges for triangles in one plane. */
export const TRIANGLE_AXES = 17;
/** Triangles nearer than this share of their size have no trustworthy direction between their nearest points. */
const GRAZING = 1e-9;

export const NO_SHIFT = new Vec3();
const axis = new Vec3();
const edge = new Vec3();
const best = new Vec3();
const parting = new Vec3();
const shifted = new Transform();

/** One of the axes that may separate two triangles, not normalised. */
export function triangleAxis(a: ShapeCursor, b: ShapeCursor, i: number, out: Vec3): Vec3 {
  if (i < 2) return out.copy(i ? a.normal : b.normal);
  if (i < 11) return out.cross(a.edge(i % 3, out), b.edge(((i - 2) / 3) | 0, edge));
  const side = i < 14 ? a : b;
  return out.cross(side.normal, side.edge(i % 3, edge));
}

/**
 * The widest gap between two triangles along any of their axes, with A shifted: their signed distance if they
 * meet, and otherwise no more than it. Gives up once it is past `reach`. Its axis, from A to B, goes in `best`.
 */
export function triangleGap(a: ShapeCursor, b: ShapeCursor, shift: Vec3, reach: number): number {
  let widest = -Infinity;
  for (let i = 0; i < TRIANGLE_AXES && widest <= reach; i++) {
    if (triangleAxis(a, b, i, axis).lengthSquared() === 0) continue;
    a.span(axis.normalize());
    b.span(axis);
    const ahead = b.low - a.high - axis.dot(shift);
    const behind = a.low - b.high + axis.dot(shift);
    if (ahead <= widest && behind <= widest) continue;
    widest = Math.max(ahead, behind);
    best.copy(axis).scale(ahead >= behind ? 1 : -1);
  }
  return widest;
}

function halfSpaceDistance(a: ShapeCursor, b: ShapeCursor, shift: Vec3, out: Separation): void {
  const { normal, pointA, pointB } = out;
  const isBounded = a.shape.kind !== 'halfSpace';
  normal.copy(isBounded ? b.normal : a.normal).scale(isBounded ? -1 : 1);
  a.span(normal);
  b.span(normal);
  out.distance = Math.max(b.low - a.high - normal.dot(shift), -ENDLESS);
  if (isBounded) {
    pointB.copy(a.farthest(normal, 1, pointA).add(shift)).addScaled(normal, out.distance);
  } else {
    if (b.convex()) b.farthest(normal, -1, pointB);
    else pointB.copy(b.transform.position);
    pointA.copy(pointB).addScaled(normal, -out.distance);
  }
}

/** `partDistance` without the care that two triangles need when they meet. */
export function supportDistance(
  a: ShapeCursor,
  b: ShapeCursor,
  shift: Vec3,
  out: Separation,
  reach = Infinity,
): boolean {
  const convexA = a.convex();
  const convexB = b.convex();
  if (convexA && convexB) {
    shifted.copy(a.transform).position.add(shift);
    if (!convexDistance(convexA, shifted, convexB, b.transform, out, reach)) return false;
  } else halfSpaceDistance(a, b, shift, out);
  out.partA = a.part;
  out.partB = b.part;
  return out.distance <= reach;
}

/** The signed distance of the pieces that two cursors hold. False, with `out` unspecified, if more than `reach`. */
export function partDistance(a: ShapeCursor, b: ShapeCursor, out: Separation, reach: number): boolean {
  if (!a.isTriangle || !b.isTriangle) return supportDistance(a, b, NO_SHIFT, out, reach);
  const gap = triangleGap(a, b, NO_SHIFT, reach);
  if (gap > reach) return false;
  const grazing = GRAZING * (a.edge(0, edge).length() + b.edge(0, edge).length());
  if (gap > grazing) return supportDistance(a, b, NO_SHIFT, out, reach);

  // They meet: the points are where they would last touch on being drawn apart.
  supportDistance(a, b, parting.copy(best).scale(gap - 10 * grazing), out);
  out.distance = gap;
  out.pointA.copy(out.pointB).addScaled(out.normal.copy(best), -gap);
  return true;
}
