import { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { mixIds } from '../shapes/corners.js';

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
  /** The `Leaf.index` of the parts that touch here, or 0 for a shape that is no compound. */
  partA = 0;
  partB = 0;
}

/** Up to four contact points that share a normal. They may lie on different parts, as a chair's feet do. */
export class Manifold {
  /** In world space, from A to B. */
  readonly normal = new Vec3();
  readonly points: ManifoldPoint[] = Array.from({ length: MAX_POINTS }, () => new ManifoldPoint());
  pointCount = 0;
}

/** One question to `collide` and its answer. For speed it is reused, and its numbers are fields, which V8 does not box. */
export class Collision {
  readonly transformA = new Transform();
  readonly transformB = new Transform();
  /** Points farther apart than this are left out. */
  margin = 0;
  /** How far resting shapes may sink in. An overlap shallower than this may be a graze along a seam. */
  slop = 0;
  /** How far B is about to move relative to A, in world space. */
  readonly motion = new Vec3();
  /** Lists where the pair has been bearing a load, in world space, and returns how many places. Few pairs are asked. */
  listLoaded: (out: readonly Vec3[]) => number = () => 0;
  /** May empty the manifold of a part or a triangle before it is merged with others. */
  screen: ((manifold: Manifold) => void) | null = null;
  /** Whether SAT and the closed forms may stand in for GJK and EPA. */
  fastPaths = true;
  /** This pair's `CACHE_SIZE` numbers start at `cacheAt`. Null where nothing is kept, as between parts. */
  cache: Int32Array | null = new Int32Array(CACHE_SIZE);
  cacheAt = 0;

  /** The first `manifoldCount` are the answer, each with at least one point. */
  readonly manifolds: Manifold[] = [];
  manifoldCount = 0;
  /** With no manifold: the shapes are at least this far apart. The larger, the longer the pair is left alone. */
  gap = 0;
  /** Set if vertices of a hull's curved base were left out, which a slight turn could bring into play. */
  mayRock = false;

  /** Forgets the last answer. */
  clear(): void {
    this.manifoldCount = 0;
    this.gap = Infinity;
    this.mayRock = false;
  }

  addManifold(): Manifold {
    if (this.manifoldCount === this.manifolds.length) this.manifolds.push(new Manifold());
    const manifold = this.manifolds[this.manifoldCount++];
    manifold.pointCount = 0;
    for (let i = 0; i < MAX_POINTS; i++) manifold.points[i].partA = manifold.points[i].partB = 0;
    return manifold;
  }

  /** Mixes a part's or triangle's number into the ids of the manifolds from `first` on, to keep them distinct. */
  qualifyIds(first: number, item: number): void {
    for (let i = first; i < this.manifoldCount; i++) {
      const { points, pointCount } = this.manifolds[i];
      for (let j = 0; j < pointCount; j++) points[j].id = mixIds(points[j].id, item);
    }
  }
}
