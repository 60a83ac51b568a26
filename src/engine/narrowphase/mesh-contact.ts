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

/** A ghost whose neighbours rise by less than this sine (15°) still has a useful normal. */
const BARELY_HIDDEN = 0.26;

const bounds = /* @__PURE__ */ new Aabb();
const triangle = /* @__PURE__ */ new Triangle();
const ghost = /* @__PURE__ */ new GhostTest();
const centre = /* @__PURE__ */ new Vec3();
/** From the triangle's centre to the shape's. */
const offset = /* @__PURE__ */ new Vec3();
const found: number[] = [];

/** Grazing past one triangle counts only if the surface ends there. */
function addPoints(contact: ConvexContact, mesh: MeshShape, index: number, collision: Collision): void {
  if (contact.addPoints(collision)) return;
  ghost.normal.copy(contact.graze.normal);
  if (ghost.isGhost(mesh, index) && ghost.rise > BARELY_HIDDEN) contact.addPoints(collision, false);
}

/** Adds the measured contact with a triangle; or for a ghost, the contact with its face or none. */
function addTriangle(contact: ConvexContact, mesh: MeshShape, index: number, collision: Collision): void {
  const { normal, distance } = contact.closest;
  const alignment = normal.dot(triangle.normal);
  const likeness = Math.abs(alignment);
  if (likeness > ON_FACE) return addPoints(contact, mesh, index, collision);

  // A tip that pierces a triangle near its edge may find its way out on the far side, so there the centre decides.
  const side = likeness > NEAR_FACE ? alignment : offset.dot(triangle.normal);
  ghost.faceNormal.copy(triangle.normal).scale(side < 0 ? -1 : 1);
  ghost.normal.copy(normal);
  if (!ghost.isGhost(mesh, index)) return addPoints(contact, mesh, index, collision);
  const isBehind = distance > 0 && normal.dot(ghost.faceNormal) < -0.5;
  if (isBehind || pair.b.kind === 'sphere') return;
  if (!ghost.isConvex || likeness > NEAR_FACE) return contact.addPointsAlong(ghost.faceNormal, collision);

  // At a ridge the neighbour takes over. But deeper than the slop is no seam, and must be pushed out somehow.
  if (distance - pair.rounding > -collision.slop) return;
  const count = collision.manifoldCount;
  if (ghost.rise > BARELY_HIDDEN) contact.addPointsAlong(ghost.faceNormal, collision);
  if (collision.manifoldCount > count) return;
  normal.copy(ghost.normal);
  contact.addPoints(collision);
}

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

    const first = collision.manifoldCount;
    addTriangle(contact, mesh, found[i], collision);
    renamePoints(collision, first, found[i]);
  }
}
