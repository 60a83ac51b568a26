import { Aabb } from '../../math/aabb.js';
import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { boundsOf } from '../../shapes/bounds.js';
import type { ConvexShape, MeshShape, Shape } from '../../shapes/shape.js';
import { itemsInBounds } from '../../shapes/tree-query.js';
import { Triangle } from '../../shapes/mesh/triangle.js';
import { contact } from '../manifold/convex-contact.js';
import { gjk, pair } from '../convex/convex-distance.js';
import { SupportPoint } from '../convex/convex-pair.js';
import { GhostTest } from './internal-edges.js';
import type { Collision } from '../manifold/manifold.js';
import { renamePoints } from '../manifold/merge-manifolds.js';
import { isThin, underlay } from './nearest-surface.js';

/** A normal with a greater cosine to the triangle's is the triangle's. */
const ON_FACE = 1 - 1e-12;
/** Within this cosine (2°) the triangle's normal may stand in for a ghost, whatever lies around. */
const NEAR_FACE = 0.9994;
/** The cosine above which a thin shape lies on a triangle, as opposed to standing on it. */
const LYING = 0.9;
/** A ghost whose neighbours rise by less than this sine (15°) still has a useful normal. */
const BARELY_HIDDEN = 0.26;

const bounds = new Aabb();
const triangle = new Triangle();
const ghost = new GhostTest(contact.graze);
const centre = new Vec3();
/** From the triangle's centre to the shape's. */
const offset = new Vec3();
const found: number[] = [];
const extreme = new SupportPoint();
/** The plane that last showed a triangle to be beyond the margin. It usually does for the next few too. */
const shield = { normal: new Vec3(), height: 0 };

function isShielded({ vertices, triangles }: MeshShape, index: number): boolean {
  for (let i = 3 * index; i < 3 * index + 3; i++) {
    if (!(offset.load(vertices, 3 * triangles[i]).dot(shield.normal) < shield.height)) return false;
  }
  return true;
}

/** Gives a ghost the triangle's normal where that is of use. Returns whether its points are still to be added. */
function mendGhost(collision: Collision): boolean {
  const { normal, distance } = contact.closest;
  const alignment = normal.dot(ghost.faceNormal);
  contact.graze.neighbourCount = 0;
  // A ball's nearest point on the mesh is never a ghost, so it needs no others.
  if (pair.b.kind === 'sphere' || (distance > 0 && alignment < -0.5)) return false;
  if (ghost.isSmooth || alignment > NEAR_FACE) {
    contact.turnTo(ghost.faceNormal);
    return true;
  }
  // At a ridge or a wall the neighbour takes over. But deeper than the slop is no seam, and must be pushed out.
  if (distance - pair.rounding > -collision.slop) return false;
  if (ghost.rise < BARELY_HIDDEN) return true;
  const count = collision.manifoldCount;
  contact.turnTo(ghost.faceNormal);
  contact.addPoints(collision, false);
  // With no point over the face, the ghost is the only way out that there is.
  return collision.manifoldCount === count && contact.measure(collision, false);
}

/** Adds the measured contact with a triangle, unless it is a ghost or a graze. */
function addTriangle(mesh: MeshShape, index: number, collision: Collision): void {
  const { closest, graze } = contact;
  const faceNormal = ghost.faceNormal.copy(triangle.normal);
  const liesOnIt = isThin(pair.b, collision) && underlay.has(index);
  if (faceNormal.dot(liesOnIt ? underlay.normal : offset) < 0) faceNormal.negate();
  const alignment = closest.normal.dot(faceNormal);
  graze.neighbourCount = 0;
  if (liesOnIt && alignment < -LYING) {
    // A thin shape's corner that has slipped through must come back to the side that its centre is on.
    closest.distance = -Math.abs(closest.distance);
    contact.turnTo(faceNormal);
  } else if (Math.abs(alignment) < ON_FACE) {
    // A tip that pierces a triangle near its edge may find its way out on the far side, so mostly the centre decides.
    if (alignment < -NEAR_FACE) faceNormal.negate();
    ghost.normal.copy(closest.normal);
    if (ghost.isGhost(mesh, index) && !mendGhost(collision)) return;
  }
  if (contact.addPoints(collision)) return;
  // Grazing past one triangle counts only if the surface ends there.
  ghost.normal.copy(graze.normal);
  if (ghost.isGhost(mesh, index) && ghost.rise > BARELY_HIDDEN) contact.addPoints(collision, false);
}

/** Adds a manifold for each triangle that a convex shape meets, from either side. `contact` must be placed on the mesh. */
export function collideMesh(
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
  if (isThin(shape, collision)) underlay.find(mesh, found, count, centre);
  shield.height = -Infinity;
  ghost.wantsDetail = shape.kind !== 'sphere';
  for (let i = 0; i < count; i++) {
    if (isShielded(mesh, found[i])) continue;
    pair.setShapes(triangle.load(mesh, found[i]), shape).thicken(collision.slop);
    if (!contact.measure(collision, false)) {
      const { direction } = gjk;
      pair.support(shield.normal.copy(direction), extreme);
      shield.height = extreme.onA.sub(extreme.point).dot(direction) - pair.rounding - collision.margin;
      continue;
    }
    offset.difference(centre, pair.a.mass.center);
    const first = collision.manifoldCount;
    addTriangle(mesh, found[i], collision);
    renamePoints(collision, first, found[i]);
  }
}
