import { Vec3 } from '../../math/vec3.js';
import { forEach, chunksOf, SHORT_CHUNK, type Job } from '../job.js';
import { areaNormal, nextEdge } from '../points.js';

/** Coordinates are whole numbers from 0 to this, so that doubles hold every cross product exactly. */
export const GRID = 0x4000000;
/** A rounded triple product larger than this has the right sign. */
const SURE = 16 * GRID;

/** How many tests of a point against a face pass between pauses, and how many a new face counts as. */
const TESTS = 32768;
const TESTS_PER_FACE = 32;

const normal = new Vec3();

/** With the normal split into high and low digits, no product needs more than a double's 53 bits. */
function exactDot(nx: number, ny: number, nz: number, x: number, y: number, z: number): number {
  const hx = Math.round(nx / GRID);
  const hy = Math.round(ny / GRID);
  const hz = Math.round(nz / GRID);
  const low = (nx - hx * GRID) * x + (ny - hy * GRID) * y + (nz - hz * GRID) * z;
  return (hx * x + hy * y + hz * z) * GRID + low;
}

/**
 * Quickhull, after Barber, Dobkin and Huhdanpaa. On a grid, which side of a face a point lies on has an
 * exact answer, so the surface is convex at every stage and there are no tolerances to go wrong.
 */
export class Quickhull {
  /** For each edge, the point that it starts from, and the edge that runs back along it. */
  readonly corners: Int32Array;
  private readonly twins: Int32Array;
  /** For each face, its outward normal, as long as twice its area. */
  readonly normals: Float64Array;
  /** The faces of the finished hull. */
  readonly faces: number[] = [];
  /** For each face, 1 + the farthest point outside it, which heads a list of the others; or 0. */
  private readonly outside: Int32Array;
  private readonly nextOutside: Int32Array;
  /** For each face with points outside it, the `height` of the farthest. */
  private readonly summits: Float64Array;
  /** For each point on the horizon, the new face that starts from it. */
  private readonly fanAt: Int32Array;
  private readonly isSeen: Uint8Array;
  private readonly freeFaces: number[] = [];
  private faceCount = 0;
  private readonly pending: number[] = [];
  private nextPending = 0;
  /** The faces round the latest vertex, and the lists of points from the faces that they replaced, last first. */
  private fan: number[] = [];
  private readonly orphans: number[] = [];

  /** Starts from four points of `grid` that are not in one plane, and stops if it reaches `mostVertices`. */
  static *around(
    grid: Float64Array,
    [a, b, c, d]: readonly number[],
    mostVertices = Infinity,
  ): Job<Quickhull> {
    const hull = new Quickhull(grid, mostVertices);
    hull.addFace(a, b, c);
    hull.addFace(a, c, b);
    for (let edge = 0; edge < 3; edge++) hull.join(edge, 5 - edge);
    const base = hull.height(0, d) > 0 ? 1 : 0;
    hull.addVertex(1 - base, d);
    const faces = [base].concat(hull.fan);
    for (const { from, to } of chunksOf(grid.length / 3)) {
      for (let point = from; point < to; point++) hull.assign(point, faces);
      yield;
    }
    while (hull.grow()) yield;
    for (const face of hull.freeFaces) hull.isSeen[face] = 1;
    for (const { from, to } of chunksOf(hull.faceCount)) {
      for (let face = from; face < to; face++) if (!hull.isSeen[face]) hull.faces.push(face);
      yield;
    }
    return hull;
  }

  private constructor(
    readonly grid: Float64Array,
    private readonly mostVertices: number,
  ) {
    const count = grid.length / 3;
    const mostFaces = 2 * Math.min(count, mostVertices);
    this.corners = new Int32Array(3 * mostFaces);
    this.twins = new Int32Array(3 * mostFaces);
    this.normals = new Float64Array(3 * mostFaces);
    this.outside = new Int32Array(mostFaces);
    this.summits = new Float64Array(mostFaces);
    this.isSeen = new Uint8Array(mostFaces);
    this.nextOutside = new Int32Array(count);
    this.fanAt = new Int32Array(count);
  }

  /** Does a stretch of the work, and returns whether any is left. */
  private grow(): boolean {
    const { orphans, outside, nextOutside, pending } = this;
    for (let tests = 0; tests < TESTS;) {
      if (orphans.length > 0) {
        let link = orphans.pop()!;
        for (const { fan } = this; link && tests < TESTS; tests += fan.length) {
          const point = link - 1;
          link = nextOutside[point];
          this.assign(point, fan);
        }
        if (link) orphans.push(link);
        continue;
      }
      if (this.nextPending === pending.length || this.faceCount + 4 >= 2 * this.mostVertices) return false;
      const face = pending[this.nextPending++];
      if (!outside[face]) continue;
      this.addVertex(face, outside[face] - 1);
      tests += TESTS_PER_FACE * this.fan.length;
    }
    return true;
  }

  get vertexCount(): number {
    return this.faces.length / 2 + 2;
  }

  /** How far a point is above a face, times the length of the face's normal. Its sign is exact. */
  height(face: number, point: number): number {
    const { grid, normals } = this;
    const corner = 3 * this.corners[3 * face];
    const x = grid[3 * point] - grid[corner];
    const y = grid[3 * point + 1] - grid[corner + 1];
    const z = grid[3 * point + 2] - grid[corner + 2];
    const nx = normals[3 * face];
    const ny = normals[3 * face + 1];
    const nz = normals[3 * face + 2];
    const rounded = nx * x + ny * y + nz * z;
    return Math.abs(rounded) > SURE ? rounded : exactDot(nx, ny, nz, x, y, z);
  }

  /** The corner of the face across an edge that is not on that edge. */
  cornerAcross(edge: number): number {
    return this.endOf(nextEdge(this.twins[edge]));
  }

  endOf(edge: number): number {
    return this.corners[nextEdge(edge)];
  }

  faceAcross(edge: number): number {
    return (this.twins[edge] / 3) | 0;
  }

  /** Calls back for each vertex with the edges that lead from it. */
  forEachVertex(visit: (vertex: number, edges: number[]) => void): Job {
    const isDone = new Uint8Array(this.fanAt.length);
    const visitCorners = (face: number): void => {
      for (let first = 3 * face; first < 3 * face + 3; first++) {
        if (isDone[this.corners[first]]) continue;
        isDone[this.corners[first]] = 1;
        const edges = [first];
        for (let edge = first; (edge = nextEdge(this.twins[edge])) !== first;) edges.push(edge);
        visit(this.corners[first], edges);
      }
    };
    return forEach(this.faces, visitCorners, SHORT_CHUNK);
  }

  private addFace(a: number, b: number, c: number): number {
    const face = this.freeFaces.pop() ?? this.faceCount++;
    this.corners[3 * face] = a;
    this.corners[3 * face + 1] = b;
    this.corners[3 * face + 2] = c;
    areaNormal(this.grid, a, b, c, normal).store(this.normals, 3 * face);
    return face;
  }

  private join(edge: number, twin: number): void {
    this.twins[edge] = twin;
    this.twins[twin] = edge;
  }

  /** Files a point under the first of the faces that it is above. If there is none, it is inside for good. */
  private assign(point: number, faces: readonly number[]): void {
    const { outside, nextOutside, summits } = this;
    for (let i = 0; i < faces.length; i++) {
      const face = faces[i];
      const height = this.height(face, point);
      if (height <= 0) continue;
      const farthest = outside[face] - 1;
      if (farthest < 0) this.pending.push(face);
      if (farthest < 0 || height > summits[face]) {
        summits[face] = height;
        nextOutside[point] = outside[face];
        outside[face] = point + 1;
      } else {
        nextOutside[point] = nextOutside[farthest];
        nextOutside[farthest] = point + 1;
      }
      return;
    }
  }

  /** Floods the faces that `eye` is above, from one of them. The horizon gets the edges just beyond. */
  private seenFrom(start: number, eye: number, horizon: number[]): number[] {
    const seen = [start];
    this.isSeen[start] = 1;
    for (const face of seen) {
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const across = this.faceAcross(edge);
        if (this.isSeen[across]) continue;
        if (this.height(across, eye) > 0) {
          this.isSeen[across] = 1;
          seen.push(across);
        } else horizon.push(this.twins[edge]);
      }
    }
    for (const face of seen) this.isSeen[face] = 0;
    return seen;
  }

  /** Replaces the faces that `eye` is above by a fan from it to their horizon. Their points are left as orphans. */
  private addVertex(start: number, eye: number): void {
    const { corners, fanAt, outside, orphans } = this;
    const horizon: number[] = [];
    for (const face of this.seenFrom(start, eye, horizon)) {
      if (outside[face]) orphans.push(outside[face]);
      outside[face] = 0;
      this.freeFaces.push(face);
    }
    const fan: number[] = [];
    for (const edge of horizon) {
      const from = this.endOf(edge);
      fanAt[from] = this.addFace(from, corners[edge], eye);
      this.join(3 * fanAt[from], edge);
      fan.push(fanAt[from]);
    }
    for (const face of fan) this.join(3 * face + 1, 3 * fanAt[corners[3 * face + 1]] + 2);
    orphans.reverse();
    this.fan = fan;
  }
}
