import { Vec3 } from '../../math/vec3.js';
import { loadCorner } from '../../shapes/mesh/read-triangles.js';
import type { TriangleShape } from '../../shapes/shape.js';

const a = new Vec3();
const b = new Vec3();
const c = new Vec3();

/**
 * Sets `out` to the way from the nearest point of a triangle to `point`, and returns whether that is inside its edges.
 * It goes through the triangle's Voronoi regions, as Ericson does.
 */
export function wayFromTriangle(mesh: TriangleShape, index: number, point: Vec3, out: Vec3): boolean {
  loadCorner(mesh, index, 0, a);
  loadCorner(mesh, index, 1, b);
  loadCorner(mesh, index, 2, c);
  const ux = b.x - a.x;
  const uy = b.y - a.y;
  const uz = b.z - a.z;
  const vx = c.x - a.x;
  const vy = c.y - a.y;
  const vz = c.z - a.z;
  const x = point.x - a.x;
  const y = point.y - a.y;
  const z = point.z - a.z;
  const uu = ux * ux + uy * uy + uz * uz;
  const uv = ux * vx + uy * vy + uz * vz;
  const vv = vx * vx + vy * vy + vz * vz;
  const pu = x * ux + y * uy + z * uz;
  const pv = x * vx + y * vy + z * vz;
  // The weights of corners b and c, times the square of the normal, which is not scaled.
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const square = nx * nx + ny * ny + nz * nz;
  const weightB = (y * vz - z * vy) * nx + (z * vx - x * vz) * ny + (x * vy - y * vx) * nz;
  const weightC = (uy * z - uz * y) * nx + (uz * x - ux * z) * ny + (ux * y - uy * x) * nz;
  const isBeyondBc = weightB + weightC >= square;
  if (weightB > 0 && weightC > 0 && !isBeyondBc) {
    const height = (x * nx + y * ny + z * nz) / square;
    out.x = nx * height;
    out.y = ny * height;
    out.z = nz * height;
    return true;
  }

  // The nearest point is a + s u + t v.
  let s = 0;
  let t = 0;
  if (weightC <= 0 && pu > 0 && pu < uu) s = pu / uu;
  else if (weightB <= 0 && pv > 0 && pv < vv) t = pv / vv;
  else if (pu > 0 || pv > 0) {
    const along = (pv - pu - uv + uu) / (uu + vv - 2 * uv);
    t = along < 0 ? 0 : along > 1 ? 1 : along;
    s = 1 - t;
  }
  out.x = x - s * ux - t * vx;
  out.y = y - s * uy - t * vy;
  out.z = z - s * uz - t * vz;
  return false;
}
