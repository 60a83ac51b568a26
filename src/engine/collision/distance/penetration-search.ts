import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { countTriangles, hasTriangles } from '../../shapes/mesh/read-triangles.js';
import type { Shape } from '../../shapes/shape.js';
import type { Separation } from '../separation.js';
import { NearestSearch, scaleOf } from './nearest-search.js';
import { OverlapSearch } from './overlap-search.js';
import { isUnderground } from './underground.js';

/** Overlaps shallower than this share of the shapes' size are the rounding of single-precision vertices. */
export const VERTEX_PRECISION = 2e-7;
/** The deepest pair's normal, the sum of several such pushes, and both ways along the axes of both frames. */
const DIRECTIONS = 14;
const PUSHES = 4;
const REFINEMENTS = 4;
/** Directions are compared to this share of the depth, and only the winner is measured finely. */
const COARSE = 1 / 64;
/** Meshes deep in each other, with over this many triangles, are compared more coarsely and given fewer tries. */
const DETAILED = 2000;
const DEEP_COARSE = 1 / 8;
const ROUGH_TRIES = 2;
/** As shares of their size: from where they are deep, and the shortest move, since slight ones are slow to judge. */
const DEEP = 0.04;
const SHORTEST_TRY = 2e-3;
/** As a share of its size: no point of a shape that stands on its copy is farther from it. */
const ON_COPY = 0.02;
/** If no likely direction leads out within this many times a length, no other does within that length. */
const CLEARLY = 4;
/** As a share of the shapes' size: an overlap with a height field that is deeper than this must be left upwards. */
const SUNK = 0.04;

const nearest = new NearestSearch();
const overlap = new OverlapSearch();
const relative = new Transform();
const inA = new Vec3();

function triangleCount(shape: Shape): number {
  if (shape.kind === 'compound')
    return shape.leaves.reduce((sum, leaf) => sum + triangleCount(leaf.shape), 0);
  return hasTriangles(shape) ? countTriangles(shape) : 0;
}

/** Whether a detailed shape stands about where its copy does. Slight moves are then slow to judge, and lead nowhere. */
export function standsOnCopy(a: Shape, transformA: Transform, b: Shape, transformB: Transform): boolean {
  if (a.outerRadius !== b.outerRadius || 2 * triangleCount(a) <= DETAILED) return false;
  const { xx, yy, zz } = relative.relative(transformA, transformB);
  const angle = Math.sqrt(Math.max(3 - xx - yy - zz, 0));
  return relative.apply(inA, b.mass.center).sub(a.mass.center).length() / a.outerRadius + angle < ON_COPY;
}

/** For speed, the search for two meshes' deepest triangles ends at this signed distance. A deeper pair is no more use. */
export function deepOverlap(a: Shape, b: Shape): number {
  return hasTriangles(a) && hasTriangles(b) ? -0.01 * scaleOf(a, b) : -Infinity;
}

/**
 * Finds a short move of B that parts it from A, when one of them is not convex. No single pair of parts gives that
 * move. So it tries ever longer moves in likely directions, bisects along the best, and then tries the normal of the
 * last pair that still overlapped.
 */
export class PenetrationSearch {
  private a!: Shape;
  private b!: Shape;
  private transformA!: Transform;
  private transformB!: Transform;
  private out!: Separation;
  private precision = 0;
  private coarse = COARSE;
  private staysAboveGround = false;
  private readonly moved = new Transform();
  private readonly deepest = new Vec3();
  private readonly pushed = new Vec3();
  private readonly direction = new Vec3();
  private readonly lastNormal = new Vec3();
  /** Along the best direction so far, B still overlaps at `stuck` and is out at `free`. */
  private stuck = 0;
  private free = 0;
  /** Where the last pair of parts that overlapped will come apart. */
  private releasesAt = 0;

  /**
   * For shapes that overlap. `out` comes in as their deepest or nearest pair of parts. Where the way out is clearly longer
   * than `enough`, it says no more than that.
   */
  find(
    a: Shape,
    transformA: Transform,
    b: Shape,
    transformB: Transform,
    out: Separation,
    enough: number,
  ): void {
    this.begin(a, transformA, b, transformB, out);
    const least = Math.max(-out.distance, 0);
    const isOnCopy = standsOnCopy(a, transformA, b, transformB);
    this.staysAboveGround = least > SUNK * scaleOf(a, b);
    // No way out is shorter than that of one pair.
    if (least > this.precision && !isOnCopy && !this.overlapsAt(out.normal, least)) return;

    const isDetailed = triangleCount(a) + triangleCount(b) > DETAILED;
    const isRough = isDetailed && out.distance <= deepOverlap(a, b);
    const scale = scaleOf(a, b);
    let length = 4 * (least + this.precision);
    this.free = Infinity;
    this.coarse = COARSE;
    if (isOnCopy) {
      this.pushed.set(0, 0, 0);
      length = Math.max(length, DEEP * scale);
    } else {
      const pushedFor = this.push();
      if (isDetailed && least > this.precision && pushedFor < Infinity) this.attempt(this.pushed, pushedFor);
      if (isDetailed) length = Math.max(length, Math.min(SHORTEST_TRY * scale, enough));
    }
    for (; ; length *= 3) {
      if (isDetailed && length > DEEP * scale) this.coarse = DEEP_COARSE;
      for (let i = 0; i < DIRECTIONS; i++) this.attempt(this.candidate(i), length);
      if (this.free < Infinity || length > CLEARLY * enough) break;
    }
    if (this.free < Infinity) this.refine(isRough);
    out.distance = this.free < Infinity ? -this.free - this.precision : -length;
    out.pointB.copy(out.pointA).addScaled(out.normal, out.distance);
  }

  /** For shapes that only touch, where one pair's normal may run along the surface: finds one that leaves it. */
  findLeavingNormal(a: Shape, transformA: Transform, b: Shape, transformB: Transform, out: Separation): void {
    this.begin(a, transformA, b, transformB, out);
    const { distance } = out;
    this.pushed.copy(out.normal).negate();
    for (let i = 0; i < DIRECTIONS; i++) {
      const lift = 100 * this.precision;
      if (this.candidate(i).lengthSquared() === 0 || this.overlapsAt(this.direction, lift)) continue;
      if (!nearest.run(a, transformA, b, this.moved, 2 * lift) || nearest.found.distance < lift / 2) continue;
      out.copy(nearest.found);
      out.pointB.copy(out.pointA).addScaled(out.normal, (out.distance = distance));
      return;
    }
  }

  private begin(a: Shape, transformA: Transform, b: Shape, transformB: Transform, out: Separation): void {
    this.a = a;
    this.b = b;
    this.transformA = transformA;
    this.transformB = transformB;
    this.out = out;
    this.precision = VERTEX_PRECISION * scaleOf(a, b);
    this.staysAboveGround = false;
    this.deepest.copy(out.normal);
  }

  /** Shortens the way out that has been found. */
  private refine(isRough: boolean): void {
    for (let i = 0; i < REFINEMENTS && this.attempt(this.direction.copy(this.lastNormal), Infinity); i++);
    this.narrow(0, isRough ? ROUGH_TRIES : Infinity);
    // A direction that is slightly askew loses to the face's own normal by less than the coarse margin.
    this.coarse = VERTEX_PRECISION;
    if (!isRough && this.lastNormal.dot(this.out.normal) < 1 - VERTEX_PRECISION) {
      this.attempt(this.direction.copy(this.lastNormal), Infinity);
    }
  }

  private overlapsAt(direction: Vec3, length: number): boolean {
    const { a, b, transformA, moved } = this;
    moved.copy(this.transformB).position.addScaled(direction, length);
    if (overlap.run(a, transformA, b, moved, this.precision)) return true;
    if (!this.staysAboveGround) return false;
    // No pair of parts shows where a shape that is under the ground comes free.
    overlap.found.copy(this.out).normal.set(0, 0, 0);
    return isUnderground(b, moved, a, transformA) || isUnderground(a, transformA, b, moved);
  }

  /** Pushes the deepest pair apart a few times over, which leads out of a corner. Returns how far, if it got out. */
  private push(): number {
    const { a, b, pushed, moved, deepest, precision } = this;
    pushed.copy(deepest).scale(Math.max(-this.out.distance, precision));
    let pushes = 0;
    for (; pushes < PUSHES; pushes++) {
      moved.copy(this.transformB).position.add(pushed);
      const isMet = nearest.run(a, this.transformA, b, moved, precision, deepOverlap(a, b), precision);
      if (!isMet || nearest.found.distance > -precision / 2) break;
      pushed.addScaled(nearest.found.normal, -nearest.found.distance);
    }
    const length = pushes < PUSHES ? pushed.length() : Infinity;
    if (pushed.normalize().lengthSquared() === 0) pushed.copy(deepest);
    return length;
  }

  private candidate(i: number): Vec3 {
    const { direction } = this;
    if (i < 2) return direction.copy(i ? this.pushed : this.deepest);
    const sign = i % 2 ? -1 : 1;
    direction.set(i % 3 === 0 ? sign : 0, i % 3 === 1 ? sign : 0, i % 3 === 2 ? sign : 0);
    if (i < 8) return this.transformA.rotate(direction, direction);
    // Furniture shares at least its upright axis, which needs no second try.
    const { x, y, z } = this.transformA.rotateInverse(inA, this.transformB.rotate(direction, direction));
    return Math.max(x * x, y * y, z * z) > 1 - 1e-14 ? direction.set(0, 0, 0) : direction;
  }

  /** Takes `direction` if it leads out within `length`, and sooner than the best so far. */
  private attempt(direction: Vec3, length: number): boolean {
    const tried = Math.min(length, this.free * (1 - this.coarse));
    if (direction.lengthSquared() === 0 || this.overlapsAt(direction, tried)) return false;
    this.out.normal.copy(direction);
    this.lastNormal.set(0, 0, 0);
    this.stuck = this.releasesAt = 0;
    this.free = tried;
    this.narrow(this.coarse, Infinity);
    return true;
  }

  private narrow(share: number, tries: number): void {
    const { out, lastNormal, precision } = this;
    for (
      let i = 0;
      i < tries && this.free - this.stuck > Math.max(share, 1e-12) * this.free + 3 * precision;
      i++
    ) {
      // The answer is often where the last pair comes apart, so two tries in three guess that, and the third bisects.
      const guess = this.releasesAt < this.free ? this.releasesAt : this.free - 2 * precision;
      const isLikely = i % 3 < 2 && this.releasesAt > this.stuck && this.releasesAt <= this.free;
      const tried = isLikely ? guess : (this.stuck + this.free) / 2;
      if (this.overlapsAt(out.normal, tried)) {
        const { normal, distance, pointA, partA, partB } = overlap.found;
        this.stuck = tried;
        this.releasesAt = tried - distance / lastNormal.copy(normal).dot(out.normal);
        out.pointA.copy(pointA);
        out.partA = partA;
        out.partB = partB;
      } else {
        this.free = tried;
      }
    }
  }
}
