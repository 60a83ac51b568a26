import { Vec3 } from '../../math/vec3.js';
import { epa, gjk, pair, separateCores } from './convex-distance.js';
import type { SupportPoint } from './convex-pair.js';
import type { Collision } from '../manifold/manifold.js';
import type { Separation } from '../separation.js';

const lift = new Vec3();
const edge = new Vec3();
const position = new Vec3();

/** The cache holds a count, then A's and B's vertex for each point. A triangle is wound to face B. */
function remember({ cache, cacheAt }: Collision, slot: number, { vertexA, vertexB }: SupportPoint): void {
  cache[cacheAt] = slot + 1;
  cache[cacheAt + 2 * slot + 1] = vertexA;
  cache[cacheAt + 2 * slot + 2] = vertexB;
}

function rememberSimplex(collision: Collision): void {
  const { points, count } = gjk.simplex;
  const isBackwards = count === 3 && facesAway(triangleNormal(), gjk.direction);
  for (let i = 0; i < count; i++) remember(collision, i, points[isBackwards ? 2 - i : i]);
}

function facesAway(normal: Vec3, { x, y, z }: Vec3): boolean {
  return normal.x * x + normal.y * y + normal.z * z < 0;
}

function triangleNormal(): Vec3 {
  const { points } = gjk.simplex;
  lift.difference(points[1].point, points[0].point);
  return lift.cross(lift, edge.difference(points[2].point, points[0].point));
}

/**
 * Resting shapes overlap a little, which would call for EPA each time. Lifted off along the remembered face
 * they are apart, and GJK finds that face or one beside it. It is the answer if the origin lies behind it.
 */
function searchLifted({ slop }: Collision, out: Separation): boolean {
  const { simplex } = gjk;
  const { points } = simplex;
  const { x, y, z } = triangleNormal();
  const { point } = points[0];
  const factor = 1 / Math.sqrt(x * x + y * y + z * z);
  const depth = (x * point.x + y * point.y + z * point.z) * factor;
  if (!(depth > -slop / 2 && depth < 2 * slop)) return false;
  const height = (depth + slop) * factor;
  lift.x = x * height;
  lift.y = y * height;
  lift.z = z * height;
  for (let i = 0; i < 3; i++) points[i].point.sub(lift);
  position.copy(pair.transform.position);
  pair.transform.position.add(lift);
  gjk.restart().reach = Infinity;
  const status = gjk.run();
  pair.transform.position.copy(position);
  for (let i = 0; i < simplex.count; i++) points[i].point.add(lift);
  if (status !== 'apart') simplex.count = Math.min(simplex.count, 3);
  if (status !== 'apart' || simplex.count < 3) return false;
  simplex.reduce();
  if (simplex.count < 3) return false;
  gjk.read(out);
  out.distance = Math.sqrt(simplex.distanceSquared) * (facesAway(simplex.closest, out.normal) ? 1 : -1);
  // Deeper than this, another face might be a shorter way out by enough to matter.
  return out.distance > -slop;
}

/** As `separateCores` out to the margin, starting from the vertices that the last search of this pair ended on. */
export function separateCoresCached(collision: Collision, out: Separation): boolean {
  const { cache, cacheAt } = collision;
  const { simplex } = gjk;
  const count = (simplex.count = cache[cacheAt]);
  for (let i = 0; i < count; i++) {
    pair.pointAt(cache[cacheAt + 2 * i + 1], cache[cacheAt + 2 * i + 2], simplex.points[i]);
  }
  if (count === 3 && searchLifted(collision, out)) {
    rememberSimplex(collision);
    return true;
  }
  (count > 0 ? gjk.restart() : gjk.start()).reach = collision.margin;
  const isNear = separateCores(out);
  if (gjk.status !== 'overlapping') rememberSimplex(collision);
  else if (epa.faceCount > 0) {
    for (let i = 0; i < 3; i++) remember(collision, i, epa.points[epa.nearest.corners[i]]);
  }
  return isNear;
}
