/**
 * A triangle pushes a shape out on the side that its centre is on. A thin shape that rocks on points to one side of
 * its centre could dip that through, and would then be pushed out below. So it gets a point under its centre too.
 */
import { Aabb } from '../math/aabb.js';
import type { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import type { ConvexShape, MeshShape } from '../shapes/shape.js';
import { itemsInBounds } from '../shapes/tree-query.js';
import { Triangle } from '../shapes/triangle.js';
import { type Collision, type Manifold, MAX_POINTS } from './manifold.js';

/** The cosine (8°) above which a manifold's normal will do for the point. */
const ALIKE = 0.99;
const GUARD_ID = 0x3ffffffe;

const bounds = /* @__PURE__ */ new Aabb();
const triangle = /* @__PURE__ */ new Triangle();
const found: number[] = [];
const centre = /* @__PURE__ */ new Vec3();
const first = /* @__PURE__ */ new Vec3();
const second = /* @__PURE__ */ new Vec3();
/** The nearest triangle that the centre lies over: its normal on that side, and how far off it is. */
const floor = { normal: /* @__PURE__ */ new Vec3(), height: 0 };

/** Whether a shape could sink in as far as its centre between one collision and the next. */
export function isThin({ innerRadius }: ConvexShape, { slop }: Collision): boolean {
  return innerRadius < 2 * slop;
}

/** Whether, seen along `normal`, the way from `first` to `second` runs clockwise round the centre. */
function turnsBack(normal: Vec3): boolean {
  return first.cross(first.sub(centre), second.sub(centre)).dot(normal) < 0;
}

function findFloor(mesh: MeshShape, { margin }: Collision): boolean {
  const count = itemsInBounds(mesh.tree, bounds.clear().include(centre).grow(margin), found);
  floor.height = margin;
  for (let i = 0; i < count; i++) {
    const { vertices } = triangle.load(mesh, found[i]).core;
    const height = first.load(vertices, 0).sub(centre).negate().dot(triangle.normal);
    let isOver = Math.abs(height) < floor.height;
    for (let at = 0; at < 9 && isOver; at += 3) {
      first.load(vertices, at);
      second.load(vertices, (at + 3) % 9);
      isOver = !turnsBack(triangle.normal);
    }
    if (!isOver) continue;
    floor.height = Math.abs(height);
    floor.normal.copy(triangle.normal).scale(height < 0 ? -1 : 1);
  }
  return floor.height < margin;
}

/** Points surround the centre if each has another clockwise of it. */
function surroundsCentre({ points, pointCount, normal }: Manifold): boolean {
  for (let i = 0; i < pointCount; i++) {
    let hasNext = false;
    for (let j = 0; j < pointCount && !hasNext; j++) {
      first.copy(points[i].position);
      second.copy(points[j].position);
      hasNext = turnsBack(normal);
    }
    if (!hasNext) return false;
  }
  return true;
}

/** Adds the point to the merged manifolds of a mesh and a convex shape. `side` is 1 if the mesh is A, else -1. */
export function guardCentre(
  mesh: MeshShape,
  meshPlace: Transform,
  shape: ConvexShape,
  place: Transform,
  side: number,
  collision: Collision,
): void {
  const { manifolds, manifoldCount, slop } = collision;
  if (!isThin(shape, collision) || manifoldCount === 0) return;
  meshPlace.applyInverse(centre, place.apply(centre, shape.mass.center));
  if (!findFloor(mesh, collision)) return;
  meshPlace.apply(centre, centre);
  const normal = meshPlace.rotate(floor.normal, floor.normal);

  let index = 0;
  while (index < manifoldCount && side * manifolds[index].normal.dot(normal) < ALIKE) index++;
  if (index === manifoldCount) collision.addManifold().normal.copy(normal).scale(side);
  else if (surroundsCentre(manifolds[index])) return;
  const manifold = manifolds[index];
  manifold.pointCount = Math.min(manifold.pointCount + 1, MAX_POINTS);
  const point = manifold.points[manifold.pointCount - 1];
  // Well inside the shape, so that it bears no load at rest.
  const radius = Math.max(shape.innerRadius / 3, slop / 4);
  point.position.copy(centre).addScaled(normal, -(floor.height + radius) / 2);
  point.separation = floor.height - radius;
  point.id = GUARD_ID;
}
