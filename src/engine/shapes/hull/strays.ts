import { Vec3 } from '../../math/vec3.js';
import { forEach, type Job } from '../job.js';
import type { Quickhull } from './quickhull.js';

/** In grid steps: a point that lies in a face's plane may seem this far above it. */
const ROUNDING = 1e-3;

const normal = new Vec3();
const offset = new Vec3();
const side = new Vec3();
const across = new Vec3();

/** The distance to a triangle of a hull from a point that is `height` above its plane. */
function distanceToFace(hull: Quickhull, face: number, point: Vec3, height: number): number {
  let nearest = Infinity;
  let isOver = true;
  normal.load(hull.normals, 3 * face);
  for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
    offset.load(hull.grid, 3 * hull.corners[edge]);
    side.load(hull.grid, 3 * hull.endOf(edge)).sub(offset);
    offset.negate().add(point);
    if (across.cross(side, offset).dot(normal) < 0) isOver = false;
    const along = Math.min(Math.max(offset.dot(side) / side.lengthSquared(), 0), 1);
    nearest = Math.min(nearest, offset.addScaled(side, -along).length());
  }
  return isOver ? height : nearest;
}

/**
 * Of the `candidates` among the points of `grid`, those that lie more than `slack` outside a hull: for each face,
 * the farthest of those that are nearest to it.
 */
export function* straysOf(
  hull: Quickhull,
  grid: Float64Array,
  candidates: readonly number[],
  slack: number,
): Job<number[]> {
  const { faces } = hull;
  const planes = new Float64Array(4 * faces.length);
  faces.forEach((face, i) => {
    normal
      .load(hull.normals, 3 * face)
      .normalize()
      .store(planes, 4 * i);
    planes[4 * i + 3] = normal.dot(offset.load(hull.grid, 3 * hull.corners[3 * face]));
  });
  const reaches = new Float64Array(faces.length).fill(slack);
  const strays = new Int32Array(faces.length).fill(-1);
  const point = new Vec3();
  const measure = (candidate: number): void => {
    const { x, y, z } = point.load(grid, 3 * candidate);
    let nearest = -1;
    let least = Infinity;
    for (let i = 0; i < faces.length && least > slack; i++) {
      const height = planes[4 * i] * x + planes[4 * i + 1] * y + planes[4 * i + 2] * z - planes[4 * i + 3];
      if (!(height > ROUNDING && height < least)) continue;
      const distance = distanceToFace(hull, faces[i], point, height);
      if (distance >= least) continue;
      least = distance;
      nearest = i;
    }
    if (nearest < 0 || least <= reaches[nearest]) return;
    reaches[nearest] = least;
    strays[nearest] = candidate;
  };
  yield* forEach(candidates, measure, 32);
  // One stray often brings its neighbours within reach, so those wait for the next round.
  const isNearTaken = new Set<number>();
  const taken: number[] = [];
  for (const i of [...faces.keys()].filter((i) => strays[i] >= 0).sort((a, b) => reaches[b] - reaches[a])) {
    if (isNearTaken.has(faces[i])) continue;
    taken.push(strays[i]);
    for (let edge = 3 * faces[i]; edge < 3 * faces[i] + 3; edge++) isNearTaken.add(hull.faceAcross(edge));
  }
  return taken;
}
