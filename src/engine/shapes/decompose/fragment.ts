import { Vec3 } from '../../math/vec3.js';
import { inChunks, joined, type Job } from '../job.js';
import { compact, type Soup } from '../points.js';
import type { Air } from './air.js';

/** A plane, with all that has normal·p above `offset` in front of it. */
export interface Cut {
  readonly normal: Vec3;
  readonly offset: number;
}

/** The part of a model's surface that lies behind some cuts. */
export interface Fragment extends Soup {
  readonly cuts: readonly Cut[];
}

/** Cuts a fragment into back and front. What lies within `slack` of the plane, as a whole face may, goes behind. */
export function* splitFragment(
  { vertices, triangles, cuts }: Fragment,
  cut: Cut,
  slack: number,
): Job<Fragment[]> {
  const [from, to] = [new Vec3(), new Vec3()];
  const heights = new Float64Array(vertices.length / 3);
  yield* inChunks(heights.length, (first, end) => {
    for (let v = first; v < end; v++) {
      const height = from.load(vertices, 3 * v).dot(cut.normal) - cut.offset;
      heights[v] = Math.abs(height) > slack ? height : 0;
    }
  });
  const crossings: number[] = [];
  // A list for each chunk, since one long list would stall each time that it grew.
  const runs: number[][][] = [[], []];
  yield* inChunks(triangles.length / 3, (first, last) => {
    const halves: number[][] = [[], []];
    for (let i = 3 * first; i < 3 * last; i += 3) {
      const [a, b, c] = [triangles[i], triangles[i + 1], triangles[i + 2]];
      const isInFront = Math.max(heights[a], heights[b], heights[c]) > 0;
      if (!isInFront || Math.min(heights[a], heights[b], heights[c]) >= 0) {
        halves[+isInFront].push(a, b, c);
        continue;
      }
      // The triangle straddles the plane: clip it to each side, and fan each polygon into triangles.
      const polygons: number[][] = [[], []];
      for (const [start, end] of [
        [a, b],
        [b, c],
        [c, a],
      ]) {
        if (heights[start] <= 0) polygons[0].push(start);
        if (heights[start] >= 0) polygons[1].push(start);
        if (heights[start] * heights[end] >= 0) continue;
        for (const polygon of polygons) polygon.push(heights.length + crossings.length / 3);
        to.load(vertices, 3 * end).sub(from.load(vertices, 3 * start));
        from.addScaled(to, heights[start] / (heights[start] - heights[end]));
        crossings.push(from.x, from.y, from.z);
      }
      polygons.forEach((polygon, half) => {
        for (let k = 2; k < polygon.length; k++) halves[half].push(polygon[0], polygon[k - 1], polygon[k]);
      });
    }
    halves.forEach((half, i) => runs[i].push(half));
  });
  const points = yield* joined(Float64Array, [vertices, crossings]);
  const reversed = { normal: new Vec3().sub(cut.normal), offset: -cut.offset };
  const fragments: Fragment[] = [];
  for (const [i, side] of [cut, reversed].entries()) {
    fragments.push({
      ...(yield* compact(points, yield* joined(Int32Array, runs[i]))),
      cuts: [...cuts, side],
    });
  }
  return fragments;
}

/**
 * The points where three of a fragment's cuts meet inside the model. A fragment is only surface, so without them
 * its hull would miss the solid beneath: an eighth of a ball needs the ball's centre.
 */
export function buriedCorners({ cuts }: Fragment, air: Air, slack: number): number[] {
  const corners: number[] = [];
  const [corner, term] = [new Vec3(), new Vec3()];
  cuts.forEach((a, i) =>
    cuts.slice(0, i).forEach((b, j) => {
      for (const c of cuts.slice(0, j)) {
        // Where three planes meet, by Cramer's rule.
        corner.cross(a.normal, b.normal).scale(c.offset);
        corner.addScaled(term.cross(c.normal, a.normal), b.offset);
        corner.addScaled(term.cross(b.normal, c.normal), a.offset).scale(1 / term.dot(a.normal));
        const isCorner = cuts.every(({ normal, offset }) => normal.dot(corner) <= offset + slack);
        if (isCorner && air.isBuried(corner)) corners.push(corner.x, corner.y, corner.z);
      }
    }),
  );
  return corners;
}
