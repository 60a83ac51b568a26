import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';

export const MAX_POINTS = 4;
/** Whole numbers that the world keeps for each pair between collisions, starting as zeros: see `ContactInt`. */
export const CACHE_SIZE = 8;

class ManifoldPoint {
  /** In world space, midway between the two surfaces. */
  readonly position = new Vec3();
  /** Along the normal; negative is penetration. */
  separation = 0;
  /** Names the features that made this point, so that its impulse carries over. Fits 31 bits. */
  id = 0;
}

/** Up to four contact points that share a normal. */
export class Manifold {
  /** In world space, from A to B. */
  readonly normal = new Vec3();
  readonly points: ManifoldPoint[] = Array.from({ length: MAX_POINTS }, () => new ManifoldPoint());
  pointCount = 0;
}

/** One question to `collide` and its answer. It is reused, and keeps its numbers in fields so none is boxed. */
export class Collision {
  readonly transformA = new Transform();
  readonly transformB = new Transform();
  /** Points farther apart than this are left out. */
  margin = 0;
  /** How far resting shapes may sink in. An overlap shallower than this may be a graze along a seam. */
  slop = 0;
  /** How far B is about to move relative to A, in world space. */
  readonly motion = new Vec3();
  /** Whether SAT and the closed forms may stand in for GJK and EPA. */
  fastPaths = true;
  /** This pair's `CACHE_SIZE` numbers start at `cacheAt`. */
  cache: Int32Array = new Int32Array(CACHE_SIZE);
  cacheAt = 0;

  /** The first `manifoldCount` are the answer, each with at least one point. */
  readonly manifolds: Manifold[] = [];
  manifoldCount = 0;
  /** With no manifold: the shapes are at least this far apart. The larger, the longer the pair is left alone. */
  gap = 0;
  /** Set if points of a rounded surface were left out, which a slight turn could bring into play. */
  mayRock = false;

  addManifold(): Manifold {
    if (this.manifoldCount === this.manifolds.length) this.manifolds.push(new Manifold());
    const manifold = this.manifolds[this.manifoldCount++];
    manifold.pointCount = 0;
    return manifold;
  }
}
