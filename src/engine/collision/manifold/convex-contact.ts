import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { separateBoxAndCentre, separateOverBoxFace } from '../convex/box-face.js';
import { BoxSat } from '../convex/box-sat.js';
import { separateCoresCached } from '../convex/cached-search.js';
import { isCylinder, separateCylinders } from '../convex/cylinder-pair.js';
import { BoxClipper } from './box-clipper.js';
import { FeatureClipper } from './feature-clipper.js';
import { GrazeTest } from './graze.js';
import type { Collision } from '../collision.js';
import { Separation } from '../separation.js';
import { ConvexSearch } from '../convex/convex-search.js';

/** The share of the slop by which an edge axis must beat the faces. */
const FACE_BIAS = 0.02;
/** The share of the slop to which a contact on a curved surface is measured. */
const PRECISION = 2e-4;

/** Finds the manifold of two convex shapes: first the normal, then whether it is a graze, then the points. */
export class ConvexContact {
  readonly search = new ConvexSearch();
  readonly pair = this.search.pair;
  /** How the cores stand, in A's frame. */
  readonly closest = new Separation();
  private readonly features = new FeatureClipper(this.pair, this.closest);
  private readonly boxes = new BoxClipper(this.pair, this.closest);
  private readonly sat = new BoxSat(this.pair);
  readonly graze = new GrazeTest(this.pair, this.closest);
  /** A's frame in world space. */
  private frame = new Transform();
  /** Whether the points in `closest` belong to its normal. */
  private hasWitness = false;

  /** Places A. `motion` is that of B against it, in world space. */
  place(frame: Transform, motion: Vec3): this {
    this.frame = frame;
    this.graze.neighbourCount = 0;
    frame.rotateInverse(this.graze.motion, motion);
    return this;
  }

  /** Adds at most one manifold, for the shapes in `pair`. */
  collide(collision: Collision): void {
    const { pair, closest } = this;
    if (collision.fastPaths && pair.a.kind === 'box') {
      if (pair.b.kind === 'sphere') {
        this.graze.isFlat = separateBoxAndCentre(pair, closest);
        if (this.isNear(collision)) this.addPoints(collision);
        return;
      }
      if (pair.b.kind === 'box') {
        if (pair.skin === 0 && this.collideBoxes(collision)) return;
      } else if (separateOverBoxFace(pair, collision, closest)) {
        if (this.isNear(collision)) this.addPoints(collision, false);
        return;
      }
    }
    if (
      collision.fastPaths &&
      isCylinder(pair.a) &&
      isCylinder(pair.b) &&
      separateCylinders(pair, collision, closest)
    ) {
      this.graze.isFlat = false;
      if (this.isNear(collision)) this.addPoints(collision);
      return;
    }
    if (this.measure(collision)) this.addPoints(collision);
  }

  /** Fills `closest` by GJK and EPA, and returns whether the shapes are within the margin. */
  measure(collision: Collision): boolean {
    const { search, pair, closest } = this;
    const { gjk } = search;
    const { isCurved } = pair;
    if (isCurved) pair.tolerance = Math.max(pair.tolerance, PRECISION * collision.slop);
    let isFound: boolean;
    if (collision.cache && !isCurved) isFound = separateCoresCached(search, collision, closest);
    else {
      gjk.start().reach = collision.margin;
      isFound = search.separateCores(closest);
    }
    if (!isFound) closest.distance = gjk.gap + pair.convexRadius;
    this.graze.isFlat = !isCurved && (gjk.status === 'overlapping' || gjk.simplex.count === 3);
    return this.isNear(collision) && isFound;
  }

  /** Puts another normal in place of the measured one. Only points that lie over a face will then count. */
  replaceNormal(normal: Vec3): void {
    this.closest.normal.copy(normal);
    this.hasWitness = false;
  }

  /** Adds the manifold along the normal. Returns false if it is left out as a graze. */
  addPoints(collision: Collision, mayGraze = true): boolean {
    const { pair, features, graze } = this;
    const hasSphere = pair.a.kind === 'sphere' || pair.b.kind === 'sphere';
    const asksGraze = mayGraze && !(hasSphere && graze.isFlat);
    if (asksGraze || !hasSphere) features.choose();
    if (asksGraze && graze.findAmongFaces(features.onA, features.onB, collision)) {
      if (!graze.takesOver) return false;
      this.replaceNormal(graze.normal);
      features.choose();
    }
    if (hasSphere) this.addWitness(collision);
    else {
      features.clip(this.frame, collision);
      if (this.hasWitness) features.includeNearest(collision);
      features.patch.write(collision);
    }
    return true;
  }

  /** Takes note of a new `closest`, and returns whether it is within the margin. */
  protected isNear(collision: Collision): boolean {
    this.hasWitness = true;
    const gap = this.closest.distance - this.pair.convexRadius;
    collision.gap = Math.min(collision.gap, Math.max(gap, 0));
    return gap <= collision.margin;
  }

  /** Returns false for an overlap that clipping finds no point of, which is left to EPA. */
  private collideBoxes(collision: Collision): boolean {
    const { sat, closest, graze } = this;
    sat.reach = collision.margin;
    sat.faceBias = FACE_BIAS * collision.slop;
    sat.run();
    closest.distance = sat.gap;
    if (!this.isNear(collision)) return true;
    this.replaceNormal(sat.direction(sat.axis, closest.normal));
    if (graze.findAmongAxes(sat, collision)) return true;
    const { boxes } = this;
    boxes.clip(this.frame, collision);
    boxes.patch.write(collision);
    return boxes.patch.count > 0 || closest.distance > 0;
  }

  /** A sphere's one point lies on its own radius, whatever a graze has made of the normal. */
  private addWitness(collision: Collision): void {
    const { pair, closest, frame } = this;
    const manifold = collision.addManifold();
    const point = manifold.points[0];
    const normal = frame.rotate(manifold.normal, closest.normal);
    const separation = closest.distance - pair.convexRadius;
    const isOnB = pair.b.kind === 'sphere';
    const reach = isOnB ? -pair.b.convexRadius - separation / 2 : pair.a.convexRadius + separation / 2;
    frame.apply(point.position, isOnB ? closest.pointB : closest.pointA).addScaled(normal, reach);
    point.separation = separation;
    point.id = 0;
    manifold.pointCount = 1;
  }
}
