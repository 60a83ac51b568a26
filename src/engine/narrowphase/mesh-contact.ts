import { Aabb } from '../math/aabb.js';
import type { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { boundsOf } from '../shapes/bounds.js';
import type { ConvexShape, MeshShape, Shape } from '../shapes/shape.js';
import { itemsInBounds } from '../shapes/tree-query.js';
import { Triangle } from '../shapes/triangle.js';
import type { ConvexContact } from './convex-contact.js';
import { pair } from './convex-distance.js';
import { GhostTest } from './ghost.js';
import type { Collision } from './manifold.js';
import { renamePoints } from './merge-manifolds.js';

/** A normal with a greater cosine to the triangle's is the triangle's. */
const ON_FACE = 1 - 1e-12;
/** Within this cosine (2°) the triangle's normal may stand in for a ghost, whatever lies around. */
const NEAR_FACE = 0.9994;
/** A ghost deeper than this many slops is no seam: the shape is in the surface and must be pushed out. */
const DEEP = 2;

const bounds = /* @__PURE__ */ new Aabb();
const triangle = /* @__PURE__ */ new Triangle();
const ghost = /* @__PURE__ */ new GhostTest();
const centre = /* @__PURE__ */ new Vec3();
const offset = /* @__PURE__ */ new Vec3();
const found: number[] = [];

/** Adds a manifold for each triangle that a convex shape meets, from either side. `contact` is placed on the mesh. */
export function collideMesh(
  contact: ConvexContact,
  mesh: MeshShape,
  meshPlace: Transform,
  shape: ConvexShape,
  place: Transform,
  collision: Collision,
): void {
  const transform = pair.transform.relative(meshPlace, place);
  const count = itemsInBounds(
    mesh.tree,
    boundsOf(shape as Shape, transform, bounds).grow(collision.margin),
    found,
  );
  transform.apply(centre, shape.mass.center);
  for (let i = 0; i < count; i++) {
    const { mass, outerRadius } = pair
      .setShapes(triangle.load(mesh, found[i]), shape)
      .thicken(collision.slop).a;
    const reach = shape.outerRadius + collision.margin;
    const height = offset.difference(centre, mass.center).dot(triangle.normal);
    if (Math.abs(height) > reach || offset.length() > reach + outerRadius) continue;
    if (!contact.measure(collision, false)) continue;

    const { normal, distance } = contact.closest;
    const alignment = normal.dot(triangle.normal);
    ghost.normal.copy(normal);
    ghost.faceNormal.copy(triangle.normal);
    if ((Math.abs(alignment) > 0.5 ? alignment : height) < 0) ghost.faceNormal.negate();

    const first = collision.manifoldCount;
    if (Math.abs(alignment) > ON_FACE || !ghost.isGhost(mesh, found[i])) contact.addPoints(collision);
    else if (shape.kind === 'sphere') continue;
    else if (
      !ghost.isConvex ||
      Math.abs(alignment) > NEAR_FACE ||
      distance - shape.rounding < -DEEP * collision.slop
    ) {
      contact.addPointsAlong(ghost.faceNormal, collision);
    }
    renamePoints(collision, first, found[i]);
  }
}
