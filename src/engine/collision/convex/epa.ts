import { Vec3 } from '../../math/vec3.js';
import { SupportPoint, type ConvexPair } from './convex-pair.js';
import { TOUCHING } from './gjk.js';
import type { Separation } from '../separation.js';
import type { Simplex } from './simplex.js';

/** Polytopes end long before this. Two round shapes on one axis would go on for ever. */
const MAX_POINTS = 400;

const side = new Vec3();
const across = new Vec3();
const weights = new Vec3();

/** A triangle of the polytope. Edge i runs from corner i to the next, anticlockwise from outside. */
export class EpaFace {
  /** Indices into `Epa.points`. */
  readonly corners = [0, 0, 0];
  readonly neighbours: EpaFace[] = [this, this, this];
  readonly normal = new Vec3();
  /** From the origin to its plane. */
  distance = 0;
  removed = false;
}

/** The expanding polytope algorithm: grows GJK's last simplex to the face of A ⊖ B nearest to the origin. */
export class Epa {
  readonly points: SupportPoint[] = [];
  pointCount = 0;
  /** The first `faceCount` are the polytope. */
  readonly faces: EpaFace[] = [];
  faceCount = 0;
  /** The face that the next step pushes out. In the end, the one that holds the witness. */
  nearest = new EpaFace();
  /** The shortest way out found so far: B must move `depth` along `normal` to clear A's core. */
  readonly normal = new Vec3();
  depth = 0;
  done = false;
  private readonly pointA = new Vec3();

  constructor(readonly pair: ConvexPair) {}

  /** Blows the simplex up to a tetrahedron, unless that shows the origin to lie on the surface of A ⊖ B. */
  start(simplex: Simplex): this {
    const { points, normal, pair } = this;
    this.pointCount = this.faceCount = 0;
    this.pointA.set(0, 0, 0);
    for (let i = 0; i < simplex.count; i++) {
      const { onA, weight } = simplex.points[i];
      this.pointA.addScaled(onA, weight);
      this.addPoint().copy(simplex.points[i]);
    }
    this.done = true;
    while (this.pointCount < 4) {
      if (this.pointCount < 2) normal.set(0, 1, 0);
      else if (this.pointCount === 2)
        normal.perpendicular(side.difference(points[1].point, points[0].point).normalize());
      else this.normalOf(0, 1, 2, normal);
      this.depth = pair.support(normal, this.addPoint()).point.dot(normal);
      if (this.depth <= 2 * TOUCHING * pair.size) return this;
    }
    this.done = false;
    this.depth = Infinity;

    const apexIsAbove =
      this.normalOf(0, 1, 2, normal).dot(side.difference(points[3].point, points[0].point)) > 0;
    this.nearest = apexIsAbove ? this.addFace(0, 2, 1) : this.addFace(0, 1, 2);
    for (let edge = 2; edge >= 0; edge--) this.addFaceOn(this.nearest, edge);
    this.closeFan(1);
    return this;
  }

  /** Pushes the nearest face out to the surface. Returns whether there is more to do. */
  step(): boolean {
    if (this.done) return false;
    const { nearest, pair } = this;
    const depth = pair.support(nearest.normal, this.addPoint()).point.dot(nearest.normal);
    if (depth < this.depth) {
      this.depth = depth;
      this.normal.copy(nearest.normal);
    }
    this.done = this.depth - nearest.distance <= 4 * pair.tolerance || this.pointCount >= MAX_POINTS;
    if (this.done) {
      this.findWitness();
      return false;
    }
    const firstNew = this.faceCount;
    nearest.removed = true;
    for (let edge = 0; edge < 3; edge++) this.carve(nearest, edge);
    this.closeFan(firstNew);
    return !this.done;
  }

  run(): this {
    while (this.step());
    return this;
  }

  /** How the cores stand, in A's frame. */
  read(out: Separation): void {
    out.distance = -this.depth;
    out.normal.copy(this.normal);
    out.pointA.copy(this.pointA);
    out.pointB.copy(this.pointA).addScaled(this.normal, -this.depth);
  }

  private addPoint(): SupportPoint {
    if (this.pointCount === this.points.length) this.points.push(new SupportPoint());
    return this.points[this.pointCount++];
  }

  private normalOf(a: number, b: number, c: number, out: Vec3): Vec3 {
    const { points } = this;
    const { point } = points[a];
    return out
      .cross(side.difference(points[b].point, point), across.difference(points[c].point, point))
      .normalize();
  }

  private addFace(a: number, b: number, c: number): EpaFace {
    if (this.faceCount === this.faces.length) this.faces.push(new EpaFace());
    const face = this.faces[this.faceCount++];
    face.corners[0] = a;
    face.corners[1] = b;
    face.corners[2] = c;
    face.removed = false;
    face.distance = this.normalOf(a, b, c, face.normal).dot(this.points[a].point);
    return face;
  }

  /** Joins an edge of a face that stays to the newest point. */
  private addFaceOn(kept: EpaFace, edge: number): void {
    const face = this.addFace(kept.corners[(edge + 1) % 3], kept.corners[edge], this.pointCount - 1);
    face.neighbours[0] = kept;
    kept.neighbours[edge] = face;
  }

  /**
   * Floods on from a removed face over all that the newest point sees, meeting the horizon's edges in order.
   * Faces level with the point go too: keeping one could leave a new face with no area.
   */
  private carve(from: EpaFace, fromEdge: number): void {
    const face = from.neighbours[fromEdge];
    if (face.removed) return;
    const end = from.corners[fromEdge];
    const edge = face.corners[1] === end ? 0 : face.corners[2] === end ? 1 : 2;
    const height = face.normal.dot(this.points[this.pointCount - 1].point) - face.distance;
    if (height < -1e-14 * this.pair.size) return this.addFaceOn(face, edge);
    face.removed = true;
    this.carve(face, (edge + 1) % 3);
    this.carve(face, (edge + 2) % 3);
  }

  /** Links the new faces into a ring, drops the removed ones and picks the nearest. */
  private closeFan(firstNew: number): void {
    const { faces, faceCount } = this;
    let isSound = faceCount - firstNew >= 3;
    for (let i = firstNew, previous = faces[faceCount - 1]; i < faceCount; previous = faces[i++]) {
      const face = faces[i];
      isSound &&= previous.corners[1] === face.corners[0] && face.normal.lengthSquared() > 0;
      previous.neighbours[1] = face;
      face.neighbours[2] = previous;
    }
    if (!isSound) {
      // Rounding has broken the horizon, so the polytope as it was is the answer.
      this.faceCount = firstNew;
      this.done = true;
      if (this.depth < Infinity) this.findWitness();
      else this.depth = 0;
      return;
    }
    let kept = 0;
    for (let i = 0; i < faceCount; i++) {
      const face = faces[i];
      if (face.removed) continue;
      if (kept === 0 || face.distance < this.nearest.distance) this.nearest = face;
      faces[i] = faces[kept];
      faces[kept++] = face;
    }
    this.faceCount = kept;
  }

  /** A flat side of A ⊖ B is many triangles. The witness is in the one that the way out passes through. */
  private findWitness(): void {
    const { points, normal, pointA } = this;
    let best = -Infinity;
    for (let i = 0; i < this.faceCount && best < 0; i++) {
      const face = this.faces[i];
      if (face.normal.dot(normal) < 0.5) continue;
      const a = points[face.corners[0]];
      const b = points[face.corners[1]];
      const c = points[face.corners[2]];
      weights.x = side.cross(b.point, c.point).dot(normal);
      weights.y = side.cross(c.point, a.point).dot(normal);
      weights.z = side.cross(a.point, b.point).dot(normal);
      const total = weights.x + weights.y + weights.z;
      const least = Math.min(weights.x, weights.y, weights.z) / total;
      if (!(total > 0 && least > best)) continue;
      best = least;
      this.nearest = face;
      pointA
        .copy(a.onA)
        .scale(weights.x)
        .addScaled(b.onA, weights.y)
        .addScaled(c.onA, weights.z)
        .scale(1 / total);
    }
  }
}
