import { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import { mixIds } from './corners.js';
import type { Collision, Manifold } from './manifold.js';
import { alignFrame, Patch } from './patch.js';

const MAX_MANIFOLDS = 8;
/** Manifolds merge while their normals' cosine is within this of 1 (3°), or as much more as it takes. */
const SPREAD = 0.0014;

const patch = new Patch();
const local = new Vec3();
/** For each manifold, the group that it has joined. */
const groups: number[] = [];
/** For each group, its deepest manifold. */
const leaders: number[] = [];

/** Mixes a part's or triangle's number into the ids of the manifolds from `first` on. */
export function renamePoints({ manifolds, manifoldCount }: Collision, first: number, part: number): void {
  for (let i = first; i < manifoldCount; i++) {
    const { points, pointCount } = manifolds[i];
    for (let j = 0; j < pointCount; j++) points[j].id = mixIds(points[j].id, part);
  }
}

/** Sorts manifolds into groups, each around the deepest one left. Returns how many, or 0 if too many. */
function group({ manifolds, manifoldCount }: Collision, widening: number): number {
  for (let i = 0; i < manifoldCount; i++) groups[i] = -1;
  for (let count = 0; count <= MAX_MANIFOLDS; count++) {
    let leader = -1;
    let deepest = Infinity;
    for (let i = 0; i < manifoldCount; i++) {
      const { points, pointCount } = manifolds[i];
      for (let j = 0; j < pointCount && groups[i] < 0; j++) {
        if (points[j].separation >= deepest) continue;
        deepest = points[j].separation;
        leader = i;
      }
    }
    if (leader < 0) return count;
    leaders[count] = leader;
    groups[leader] = count;
    const { normal } = manifolds[leader];
    for (let i = 0; i < manifoldCount; i++) {
      if (groups[i] < 0 && manifolds[i].normal.dot(normal) > 1 - SPREAD * widening) groups[i] = count;
    }
  }
  return 0;
}

function addToPatch({ points, pointCount }: Manifold): void {
  for (let i = 0; i < pointCount; i++) {
    const corner = patch.add();
    const { x, y, z } = patch.frame.applyInverse(local, points[i].position);
    corner.x = x;
    corner.y = y;
    corner.z = z;
    corner.separation = points[i].separation;
    corner.id = points[i].id;
  }
}

/**
 * Turns the manifolds of many parts or triangles into a few, one for each way that they face. A ball has
 * one point for each: any other would be off its radius and brake its rolling.
 */
export function mergeManifolds(parts: Collision, a: Shape, b: Shape, out: Collision): void {
  const isBall = a.kind === 'sphere' || b.kind === 'sphere';
  patch.isRounded = a.kind === 'hull' || b.kind === 'hull';
  const { manifolds, manifoldCount } = parts;
  let count = 0;
  for (let widening = 1; count === 0 && manifoldCount > 0 && widening < 5000; widening *= 4) {
    count = group(parts, widening);
  }
  for (let g = 0; g < count; g++) {
    const leader = manifolds[leaders[g]];
    alignFrame(patch.frame, leader.normal).position.copy(leader.points[0].position);
    patch.count = 0;
    if (isBall) addToPatch(leader);
    else for (let i = 0; i < manifoldCount; i++) if (groups[i] === g) addToPatch(manifolds[i]);
    patch.reduce(out);
    // A lone point is the same point when it crosses on to the next part.
    if (patch.count === 1) patch.items[0].id = 0;
    patch.write(out);
  }
}
