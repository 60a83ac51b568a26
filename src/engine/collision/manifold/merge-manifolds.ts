/** Turns the manifolds of many parts or triangles into a few, one for each way that they face and each material. */
import { Vec3 } from '../../math/vec3.js';
import { hasPartOptions, isSameMaterial } from '../../shapes/part-options.js';
import type { Shape } from '../../shapes/shape.js';
import { type Collision, type Manifold, MAX_POINTS } from '../collision.js';
import { alignFrame, Patch } from './patch.js';

const MAX_MANIFOLDS = 8;
/** Manifolds merge while their normals' cosine is within this of 1 (3°), or as much more as it takes. */
const SPREAD = 0.0014;
/** The same for a ball (0.2°), whose one point cannot stand for two planes. */
const BALL_SPREAD = 6e-6;

/** Once the spread has had to grow past this (13°), materials no longer keep manifolds apart. */
const MATERIAL_SPREAD = 0.025;

const patch = new Patch();
const local = new Vec3();
/** For each manifold, the group that it has joined. */
const groups: number[] = [];
/** For each group, its deepest manifold. */
const leaders: number[] = [];

function isAlike(a: Shape, b: Shape, { points: [first] }: Manifold, { points: [second] }: Manifold): boolean {
  return isSameMaterial(a, first.partA, second.partA) && isSameMaterial(b, first.partB, second.partB);
}

/** Sorts manifolds into groups, each around the deepest one left. Returns how many, or 0 if too many. */
function group({ manifolds, manifoldCount }: Collision, a: Shape, b: Shape, spread: number): number {
  const byMaterial = spread < MATERIAL_SPREAD && (hasPartOptions(a) || hasPartOptions(b));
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
      if (groups[i] >= 0 || !(manifolds[i].normal.dot(normal) > 1 - spread)) continue;
      if (!byMaterial || isAlike(a, b, manifolds[i], manifolds[leader])) groups[i] = count;
    }
  }
  return 0;
}

/** While a point is in the patch, its id says where it came from: which manifold, and which point of that. */
function addToPatch({ manifolds }: Collision, index: number): void {
  const { points, pointCount } = manifolds[index];
  for (let i = 0; i < pointCount; i++) {
    const corner = patch.add();
    const { x, y, z } = patch.frame.applyInverse(local, points[i].position);
    corner.x = x;
    corner.y = y;
    corner.z = z;
    corner.separation = points[i].separation;
    corner.id = index * MAX_POINTS + i;
  }
}

/** Gives each merged point the id and the parts of the point that it came from. */
function restoreIdentities({ points, pointCount }: Manifold, { manifolds }: Collision): void {
  for (let i = 0; i < pointCount; i++) {
    const point = points[i];
    const source = manifolds[(point.id / MAX_POINTS) | 0].points[point.id % MAX_POINTS];
    // A lone point keeps its warm start when it crosses on to the next part or triangle.
    point.id = pointCount === 1 ? 0 : source.id;
    point.partA = source.partA;
    point.partB = source.partB;
  }
}

/** A ball gets one point for each group: any other would be off its radius, and would brake its rolling. */
export function mergeManifolds(unmerged: Collision, a: Shape, b: Shape, out: Collision): void {
  const isBall = a.kind === 'sphere' || b.kind === 'sphere';
  patch.spansFaces = a.kind === 'hull' || b.kind === 'hull';
  const { manifolds, manifoldCount } = unmerged;
  if (out.screen) for (let i = 0; i < manifoldCount; i++) out.screen(manifolds[i]);
  let count = 0;
  for (
    let spread = isBall ? BALL_SPREAD : SPREAD;
    count === 0 && manifoldCount > 0 && spread < 8;
    spread *= 4
  )
    count = group(unmerged, a, b, spread);
  for (let g = 0; g < count; g++) {
    const leader = manifolds[leaders[g]];
    alignFrame(patch.frame, leader.normal).position.copy(leader.points[0].position);
    patch.count = 0;
    if (isBall) addToPatch(unmerged, leaders[g]);
    else for (let i = 0; i < manifoldCount; i++) if (groups[i] === g) addToPatch(unmerged, i);
    if (patch.count > 1) patch.reduce(out);
    if (patch.count === 0) continue;
    patch.write(out);
    restoreIdentities(out.manifolds[out.manifoldCount - 1], unmerged);
  }
}
