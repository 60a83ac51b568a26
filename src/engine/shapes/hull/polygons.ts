import { Vec3 } from '../../math/vec3.js';
import { forEach, Pace, sorted, type Job } from '../job.js';
import type { Quickhull } from './quickhull.js';

/** In grid steps, 1.5e-7 of the hull's size: the rounding of single-precision points, and no more. */
export const COPLANAR = 10;
/** The sine of the most that a polygon's outline may bend the wrong way, through rounding. */
const REFLEX = 1e-4;
/** Where two normals' dot product is below this, a point close to both planes can be far from their edge. */
const KNIFE_EDGE = -0.75;

/** What growing a region costs for each of its triangles, in a job's simple items. */
const WORK_PER_FACE = 16;

/** A convex face of a hull. */
export interface Polygon {
  /** Indices of points, anticlockwise from outside. */
  corners: number[];
  /** That of its largest triangle, whose plane has the whole hull behind it. */
  normal: Vec3;
}

/** Groups a hull's triangles into regions that lie in one plane, each grown from its largest triangle. */
class Regions {
  /** For each triangle, the one that its region grew from, or -1. */
  readonly seedOf: Int32Array;

  constructor(private readonly hull: Quickhull) {
    this.seedOf = new Int32Array(hull.faces[hull.faces.length - 1] + 1).fill(-1);
  }

  *largestFirst(): Job<number[]> {
    const { faces, normals } = this.hull;
    const normal = new Vec3();
    const sizes = new Float64Array(this.seedOf.length);
    yield* forEach(faces, (face) => (sizes[face] = normal.load(normals, 3 * face).lengthSquared()));
    return yield* sorted(faces, (a, b) => sizes[b] - sizes[a]);
  }

  normalOf(face: number): Vec3 {
    return new Vec3().load(this.hull.normals, 3 * face);
  }

  grow(seed: number, tolerance: number): number[] {
    const { hull, seedOf } = this;
    const normal = this.normalOf(seed);
    const lowest = -tolerance * normal.length();
    const region = [seed];
    seedOf[seed] = seed;
    for (const face of region) {
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const across = hull.faceAcross(edge);
        if (seedOf[across] >= 0 || hull.height(seed, hull.cornerAcross(edge)) < lowest) continue;
        if (this.normalOf(across).dot(normal) <= 0) continue;
        seedOf[across] = seed;
        region.push(across);
      }
    }
    return region;
  }

  /** A region's corners in order, if it has one outline and that is convex. */
  convexOutline(region: readonly number[], normal: Vec3): number[] | undefined {
    const { hull, seedOf } = this;
    if (region.length === 1)
      return [hull.corners[3 * region[0]], hull.corners[3 * region[0] + 1], hull.corners[3 * region[0] + 2]];
    const edges: number[] = [];
    for (const face of region) {
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        if (seedOf[hull.faceAcross(edge)] !== region[0]) edges.push(edge);
      }
    }
    let corner = hull.corners[edges[0]];
    const after = new Map(edges.map((edge) => [hull.corners[edge], hull.endOf(edge)]));
    const outline = edges.map(() => (corner = after.get(corner)!));
    const sides = outline.map((from) => gridStep(hull, from, after.get(from)!).normalize());
    const bend = new Vec3();
    const isConvex = sides.every((side, i) => bend.cross(sides.at(i - 1)!, side).dot(normal) > -REFLEX);
    return isConvex && new Set(outline).size === edges.length ? outline : undefined;
  }
}

function gridStep({ grid }: Quickhull, from: number, to: number): Vec3 {
  return new Vec3().load(grid, 3 * to).sub(new Vec3().load(grid, 3 * from));
}

/**
 * The vertices where three planes meet. The rest lie in a face, along an edge or on
 * top of another vertex, and stand out only by rounding.
 */
export function* trueCorners(hull: Quickhull): Job<number[]> {
  const regions = new Regions(hull);
  const { seedOf } = regions;
  const pace = new Pace();
  for (const face of yield* regions.largestFirst()) {
    if (seedOf[face] < 0 && pace.isDue(WORK_PER_FACE * regions.grow(face, COPLANAR).length)) yield;
  }
  const isKept = new Uint8Array(hull.grid.length / 3);
  const kept: number[] = [];
  yield* hull.forEachVertex((vertex, edges) => {
    const around = edges.map((edge) => seedOf[hull.faceAcross(edge)]);
    const a = around[0];
    const b = around.find((seed) => seed !== a) ?? -1;
    const cosine = (): number => regions.normalOf(a).normalize().dot(regions.normalOf(b).normalize());
    const isCorner = around.some((seed) => seed !== a && seed !== b) || (b >= 0 && cosine() < KNIFE_EDGE);
    const isDouble = (edge: number): boolean =>
      isKept[hull.endOf(edge)] === 1 && gridStep(hull, vertex, hull.endOf(edge)).length() <= COPLANAR;
    if (!isCorner || edges.some(isDouble)) return;
    isKept[vertex] = 1;
    kept.push(vertex);
  });
  return kept;
}

/** Merges triangles that lie in one plane into convex polygons. */
export function* polygonsOf(hull: Quickhull): Job<Polygon[]> {
  const regions = new Regions(hull);
  const polygons: Polygon[] = [];
  const pace = new Pace();
  for (const seed of yield* regions.largestFirst()) {
    // A ragged region tries again more strictly, and in the end as its seed alone.
    for (const tolerance of [COPLANAR, COPLANAR / 4, 0, -1]) {
      if (regions.seedOf[seed] >= 0) break;
      const normal = regions.normalOf(seed).normalize();
      const region = regions.grow(seed, tolerance);
      const corners = regions.convexOutline(region, normal);
      if (corners) polygons.push({ corners, normal });
      else for (const face of region) regions.seedOf[face] = -1;
      if (pace.isDue(WORK_PER_FACE * region.length)) yield;
    }
  }
  return polygons;
}
