import type { Transform } from '../../math/transform.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Collision } from '../collision.js';
import type { ConvexPair } from '../convex/convex-pair.js';
import type { Separation } from '../separation.js';
import { Patch } from './patch.js';

/** The share of the slop within which a corner counts as on a side, so that boxes stacked in line keep their corners. */
const ON_SIDE = 0.1;
/** Ids: B's vertices come first, then the places where its directed edges come over A's face, then A's vertices. */
const FIRST_CROSSING = 8;
const FIRST_OF_A = FIRST_CROSSING + 64;

/** Vectors in A's frame, in an array so that their axes can be picked by number. */
const enum At {
  Normal = 0,
  HalfA = 3,
  HalfB = 6,
  CentreB = 9,
  /** B's three axes in turn. */
  AxesB = 12,
  /** A's three axes in turn, in world space. */
  AxesA = 21,
  /** The vertex of B that is being projected. */
  Vertex = 30,
  Size = 33,
}

const numbers = new Float64Array(At.Size);
/** u, v and the height of each corner of B's face, going round it. */
const corners = new Float64Array(12);
const vertices = new Int32Array(4);
/** The point to be added. For speed it is no argument, since those would be boxed. */
const next = { u: 0, v: 0, height: 0 };

/** The axis along which a vector is longest. */
function mainAxis(x: number, y: number, z: number): number {
  return x * x > y * y && x * x > z * z ? 0 : y * y > z * z ? 1 : 2;
}

/**
 * For speed, what `FeatureClipper` does, for two boxes. B's face is seen along the normal, in coordinates (u, v) in
 * which A's face is an upright rectangle. Their overlap has three kinds of corner: B's own, the crossings of B's edges
 * with the rectangle (Liang–Barsky), and the rectangle's own.
 */
export class BoxClipper {
  readonly patch = new Patch();
  /** Half the rectangle's sides. */
  private halfU = 0;
  private halfV = 0;
  private tolerance = 0;
  /** Points are kept between these heights over A's face. */
  private lowest = 0;
  private highest = 0;

  constructor(
    private readonly pair: ConvexPair,
    private readonly closest: Separation,
  ) {}

  /** Fills `patch`. `placeA` is A's frame in world space. */
  clip(placeA: Transform, { slop, margin }: Collision): void {
    const { normal, distance } = this.closest;
    const { a, b, transform } = this.pair;
    normal.store(numbers, At.Normal);
    a.bounds.max.store(numbers, At.HalfA);
    b.bounds.max.store(numbers, At.HalfB);
    transform.position.store(numbers, At.CentreB);
    transform.storeAxes(numbers, At.AxesB);
    placeA.storeAxes(numbers, At.AxesA);
    this.tolerance = ON_SIDE * slop;
    this.lowest = distance;
    this.highest = margin;
    this.patch.count = 0;

    const w = mainAxis(normal.x, normal.y, normal.z);
    this.placePatch(placeA, normal, w);
    this.projectFace(w);
    for (let from = 3, to = 0; to < 4; from = to++) this.addEdge(from, to);
    this.addCornersOfA(w);
  }

  /** The patch's x and y run along A's face, whose axis is `w`, and its z along the normal. */
  private placePatch(placeA: Transform, normal: Vec3, w: number): void {
    const u = (w + 1) % 3;
    const v = (w + 2) % 3;
    const { frame } = this.patch;
    const { position } = frame;
    this.halfU = numbers[At.HalfA + u];
    this.halfV = numbers[At.HalfA + v];
    placeA.rotate(position, normal);
    frame.xz = position.x;
    frame.yz = position.y;
    frame.zz = position.z;
    frame.xx = numbers[At.AxesA + 3 * u];
    frame.yx = numbers[At.AxesA + 3 * u + 1];
    frame.zx = numbers[At.AxesA + 3 * u + 2];
    frame.xy = numbers[At.AxesA + 3 * v];
    frame.yy = numbers[At.AxesA + 3 * v + 1];
    frame.zy = numbers[At.AxesA + 3 * v + 2];
    position.load(numbers, At.AxesA + 3 * w);
    position.scale((2 * +(numbers[At.Normal + w] > 0) - 1) * numbers[At.HalfA + w]).add(placeA.position);
  }

  /** Fills `corners` and `vertices` from the face that B turns towards A. */
  private projectFace(w: number): void {
    const { halfU, halfV, tolerance } = this;
    const { x, y, z } = this.closest.normal;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = this.pair.transform;
    const alongX = xx * x + yx * y + zx * z;
    const alongY = xy * x + yy * y + zy * z;
    const alongZ = xz * x + yz * y + zz * z;
    const face = mainAxis(alongX, alongY, alongZ);
    const isPositive = +((face === 0 ? alongX : face === 1 ? alongY : alongZ) < 0);
    const u = (w + 1) % 3;
    const v = (w + 2) % 3;
    const slant = 1 / numbers[At.Normal + w];
    const level = (2 * +(slant > 0) - 1) * numbers[At.HalfA + w];
    for (let i = 0; i < 4; i++) {
      // A vertex's bits say which of its coordinates are positive.
      const first = ((i + 1) >> 1) & 1;
      const vertex = (isPositive << face) | (first << ((face + 1) % 3)) | ((i >> 1) << ((face + 2) % 3));
      placeVertex(vertex);
      const height = (numbers[At.Vertex + w] - level) * slant;
      const atU = numbers[At.Vertex + u] - height * numbers[At.Normal + u];
      const atV = numbers[At.Vertex + v] - height * numbers[At.Normal + v];
      vertices[i] = vertex;
      corners[3 * i] = Math.abs(Math.abs(atU) - halfU) < tolerance ? Math.sign(atU) * halfU : atU;
      corners[3 * i + 1] = Math.abs(Math.abs(atV) - halfV) < tolerance ? Math.sign(atV) * halfV : atV;
      corners[3 * i + 2] = height;
    }
  }

  /** Adds the start of the part of an edge that is over the rectangle, and its end unless the next edge starts there. */
  private addEdge(from: number, to: number): void {
    const height = corners[3 * from + 2];
    const rise = corners[3 * to + 2] - height;
    if (height > this.highest && height + rise > this.highest) return;
    const { halfU, halfV, tolerance } = this;
    const u = corners[3 * from];
    const v = corners[3 * from + 1];
    const runU = corners[3 * to] - u;
    const runV = corners[3 * to + 1] - v;
    // Mirrored so that it runs up both axes. An edge along a side gives 0 / 0 there, which limits nothing.
    const startU = runU < 0 ? -u : u;
    const startV = runV < 0 ? -v : v;
    const enterU = (-halfU - startU) / Math.abs(runU);
    const enterV = (-halfV - startV) / Math.abs(runV);
    const leaveU = (halfU - startU) / Math.abs(runU);
    const leaveV = (halfV - startV) / Math.abs(runV);
    let enter = enterU > 0 ? enterU : 0;
    if (enterV > enter) enter = enterV;
    let leave = leaveU < 1 ? leaveU : 1;
    if (leaveV < leave) leave = leaveV;
    if (enter > leave || enter === 1) return;

    const id = enter === 0 ? vertices[from] : FIRST_CROSSING + 8 * vertices[from] + vertices[to];
    next.u = u + enter * runU;
    next.v = v + enter * runV;
    next.height = height + enter * rise;
    this.addNext(id);
    if (leave === 1 || (leave - enter) * (Math.abs(runU) + Math.abs(runV)) < tolerance) return;
    const backwards = FIRST_CROSSING + 8 * vertices[to] + vertices[from];
    next.u = u + leave * runU;
    next.v = v + leave * runV;
    next.height = height + leave * rise;
    this.addNext(backwards);
  }

  private addCornersOfA(w: number): void {
    const { halfU, halfV } = this;
    // B's face is corner 0 plus shares s and t of the edges to corners 1 and 3.
    const su = corners[3] - corners[0];
    const sv = corners[4] - corners[1];
    const tu = corners[9] - corners[0];
    const tv = corners[10] - corners[1];
    const perArea = 1 / (su * tv - sv * tu);
    for (let i = 0; i < 4; i++) {
      const u = (2 * (i & 1) - 1) * halfU;
      const v = ((i & 2) - 1) * halfV;
      const s = ((u - corners[0]) * tv - (v - corners[1]) * tu) * perArea;
      const t = ((v - corners[1]) * su - (u - corners[0]) * sv) * perArea;
      const height = corners[2] + s * (corners[5] - corners[2]) + t * (corners[11] - corners[2]);
      // For speed, one branch: each test alone would go either way.
      if (!(+(s >= 0) & +(s <= 1) & +(t >= 0) & +(t <= 1) & +(height <= this.highest))) continue;
      next.u = u;
      next.v = v;
      next.height = height;
      if (!this.hasNext()) this.addNext(FIRST_OF_A + 4 * w + i);
    }
  }

  private hasNext(): boolean {
    const { u, v } = next;
    const { items, count } = this.patch;
    for (let i = 0; i < count; i++)
      if (Math.abs(items[i].x - u) + Math.abs(items[i].y - v) < this.tolerance) return true;
    return false;
  }

  private addNext(id: number): void {
    const { u, v, height } = next;
    if (height > this.highest) return;
    const corner = this.patch.add();
    corner.x = u;
    corner.y = v;
    corner.z = height / 2;
    corner.separation = height < this.lowest ? this.lowest : height;
    corner.id = id;
  }
}

function placeVertex(vertex: number): void {
  const x = (((vertex << 1) & 2) - 1) * numbers[At.HalfB];
  const y = ((vertex & 2) - 1) * numbers[At.HalfB + 1];
  const z = (((vertex >> 1) & 2) - 1) * numbers[At.HalfB + 2];
  for (let axis = 0; axis < 3; axis++) {
    const at = At.AxesB + axis;
    numbers[At.Vertex + axis] =
      numbers[At.CentreB + axis] + x * numbers[at] + y * numbers[at + 3] + z * numbers[at + 6];
  }
}
