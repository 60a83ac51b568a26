/** Starts GJK from the simplex that the same pair ended on in its last collision. */
import { Vec3 } from '../../math/vec3.js';
import type { SupportPoint } from './convex-pair.js';
import type { Collision } from '../collision.js';
import type { Separation } from '../separation.js';
import type { ConvexSearch } from './convex-search.js';
import type { Gjk } from './gjk.js';
import type { Simplex } from './simplex.js';

const lift = new Vec3();
const normal = new Vec3();
const edge = new Vec3();
const position = new Vec3();

/** The cache holds a count, then A's and B's vertex for each point. A triangle is wound to face B. */
function remember(collision: Collision, slot: number, { vertexA, vertexB }: SupportPoint): void {
  const cache = collision.cache!;
  const { cacheAt } = collision;
  cache[cacheAt] = slot + 1;
  cache[cacheAt + 2 * slot + 1] = vertexA;
  cache[cacheAt + 2 * slot + 2] = vertexB;
}

function rememberSimplex(collision: Collision, gjk: Gjk): void {
  const { points, count } = gjk.simplex;
  const isBackwards = count === 3 && facesAway(triangleNormal(gjk.simplex), gjk.direction);
  for (let i = 0; i < count; i++) remember(collision, i, points[isBackwards ? 2 - i : i]);
}

function facesAway(v: Vec3, { x, y, z }: Vec3): boolean {
  return v.x * x + v.y * y + v.z * z < 0;
}

function triangleNormal({ points }: Simplex): Vec3 {
  normal.difference(points[1].point, points[0].point);
  return normal.cross(normal, edge.difference(points[2].point, points[0].point));
}

/**
 * For speed: resting shapes overlap a little, which would call for EPA each time. So B is lifted clear along the
 * remembered face of A ⊖ B, and GJK finds that face or one beside it. Then B is put back. If the origin still
 * projects on to the face, and is less than the slop behind it, that face is the answer.
 */
function searchLifted({ pair, gjk }: ConvexSearch, { slop }: Collision, out: Separation): boolean {
  const { simplex } = gjk;
  const { points } = simplex;
  const { x, y, z } = triangleNormal(gjk.simplex);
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
export function separateCoresCached(search: ConvexSearch, collision: Collision, out: Separation): boolean {
  const { pair, gjk, epa } = search;
  const cache = collision.cache!;
  const { cacheAt } = collision;
  const { simplex } = gjk;
  const count = (simplex.count = cache[cacheAt]);
  for (let i = 0; i < count; i++) {
    pair.pointAt(cache[cacheAt + 2 * i + 1], cache[cacheAt + 2 * i + 2], simplex.points[i]);
  }
  if (count === 3 && searchLifted(search, collision, out)) {
    rememberSimplex(collision, gjk);
    return true;
  }
  (count > 0 ? gjk.restart() : gjk.start()).reach = collision.margin;
  const isNear = search.separateCores(out);
  if (gjk.status !== 'overlapping') rememberSimplex(collision, gjk);
  else if (epa.faceCount > 0) {
    for (let i = 0; i < 3; i++) remember(collision, i, epa.points[epa.nearest.corners[i]]);
  }
  return isNear;
}
