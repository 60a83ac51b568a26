import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { ConvexShape, TriangleShape } from '../../shapes/shape.js';
import type { Collision } from '../collision.js';
import { isThin } from '../tolerances.js';
import { GroundContact } from './ground-contact.js';
import { InternalEdgeTest } from './internal-edges.js';
import { NearTriangles } from './near-triangles.js';
import type { NearestSurface } from './nearest-surface.js';
import { TriangleContact } from './triangle-contact.js';

/** A normal with a greater cosine to the triangle's is the triangle's. */
const ON_FACE = 1 - 1e-12;
/** Within this cosine (2°) the triangle's normal may replace an internal edge's, whatever lies around. */
const NEAR_FACE = 0.9994;
/** The share of the slop within which a corner counts as on an edge. */
const ON_EDGE = 0.1;
/** The cosine above which a thin shape lies on a triangle, as opposed to standing on it. */
const LYING = 0.9;
/** A neighbour that rises by more than this sine (15°) out of a graze's plane is in the way of that graze. */
const IN_THE_WAY = 0.26;

const contact = new TriangleContact();
const { pair, triangle } = contact;
const near = new NearTriangles();
const ground = new GroundContact(contact);
const edge = new InternalEdgeTest(contact.graze);
/** From the triangle's centre to the shape's. */
const offset = new Vec3();

/** Whether a ball can come to be over the triangle while its manifolds are recycled. */
function canRollOnTo({ margin }: Collision): boolean {
  const { normal, distance } = contact.closest;
  const alignment = normal.dot(edge.faceNormal);
  return alignment > 0 && distance * distance * (1 - alignment * alignment) < margin * margin;
}

/**
 * A ball's nearest point on the mesh is never on an internal edge. But in a bowl it must know the plane of the next
 * triangle, or it would roll into that, be pushed out, and so gain the energy to roll on for ever.
 */
function addNextFacet(collision: Collision): void {
  if (!edge.wantsDetail || !edge.isHollow || !edge.isSmooth) return;
  contact.closest.distance *= contact.closest.normal.dot(edge.faceNormal);
  contact.replaceNormal(edge.faceNormal);
  contact.addPoints(collision, false);
}

/** Gives a contact on an internal edge the face's normal, if it is of use. Returns whether to add its points. */
function mendInternalEdge(collision: Collision): boolean {
  const { normal, distance } = contact.closest;
  const alignment = normal.dot(edge.faceNormal);
  contact.graze.neighbourCount = 0;
  if (pair.b.kind === 'sphere') {
    addNextFacet(collision);
    return false;
  }
  if (distance > 0 && alignment < -0.5) return false;
  if (edge.isSmooth || alignment > NEAR_FACE) {
    contact.replaceNormal(edge.faceNormal);
    // The distance was measured across the edge, and must not hide the depth of a corner that lies on it.
    contact.closest.distance -= ON_EDGE * collision.slop;
    return true;
  }
  // At a ridge or a wall the neighbour takes over. But deeper than the slop is no seam, and must be pushed out.
  if (distance - pair.convexRadius > -collision.slop) return false;
  const count = collision.manifoldCount;
  contact.replaceNormal(edge.faceNormal);
  contact.addPoints(collision, false);
  // With no point over the face, the edge's own normal is the only way out that there is.
  return collision.manifoldCount === count && contact.measure(collision);
}

/** Adds the measured contact with a triangle, unless it is a graze or an internal edge makes it false. */
function addTriangle(
  mesh: TriangleShape,
  index: number,
  collision: Collision,
  surface: NearestSurface,
): void {
  const { closest, graze } = contact;
  const faceNormal = edge.faceNormal.copy(triangle.normal);
  const liesOnIt = isThin(pair.b, collision) && surface.has(index);
  if (faceNormal.dot(liesOnIt ? surface.normal : offset) < 0) faceNormal.negate();
  const alignment = closest.normal.dot(faceNormal);
  graze.neighbourCount = 0;
  if (liesOnIt && alignment < -LYING) {
    // A thin shape's corner that has slipped through must come back to the side that its centre is on.
    closest.distance = -Math.abs(closest.distance);
    contact.replaceNormal(faceNormal);
  } else if (Math.abs(alignment) < ON_FACE) {
    // The centre decides the side, since EPA may lead a tip that has pierced the triangle out on the far one. Only
    // a normal almost exactly that of the other face overrules it, as under the end of a long plank on a crest.
    if (alignment < -NEAR_FACE) faceNormal.negate();
    edge.normal.copy(closest.normal);
    edge.wantsDetail = pair.b.kind !== 'sphere' || canRollOnTo(collision);
    if (edge.isInternal(mesh, index) && !mendInternalEdge(collision)) return;
  }
  if (contact.addPoints(collision)) return;
  // A graze lets the shape pass beside this triangle. If the surface goes on that way, it is a real contact after all.
  edge.normal.copy(graze.normal);
  if (edge.isInternal(mesh, index) && edge.rise > IN_THE_WAY) contact.addPoints(collision, false);
}

/**
 * Adds a manifold for each triangle that a convex shape meets, from either side. `motion` is the shape's against the
 * mesh. For a thin shape it also fills `surface`.
 */
export function collideMesh(
  mesh: TriangleShape,
  meshPlace: Transform,
  shape: ConvexShape,
  place: Transform,
  motion: Vec3,
  collision: Collision,
  surface: NearestSurface,
): void {
  contact.place(meshPlace, motion);
  near.find(mesh, shape, pair.transform.relative(meshPlace, place), collision);
  const { items, count } = near;
  contact.begin(shape);
  const isGround = mesh.kind === 'heightField';
  if (isGround) ground.begin(mesh.grid);
  if (isThin(shape, collision))
    surface.find(mesh, items, isGround && ground.isUnder ? 0 : count, contact.centre);
  const start = collision.manifoldCount;
  // Triangles beyond the margin are never measured, so no wider gap than that is known.
  collision.gap = Math.min(collision.gap, collision.margin);
  edge.wantsDetail = shape.kind !== 'sphere';
  for (let i = 0; i < count; i++) {
    if (!contact.measureTriangle(mesh, items[i], shape, collision)) continue;
    if (isGround && !ground.meet(items[i], collision)) continue;
    offset.difference(contact.centre, pair.a.mass.center);
    const first = collision.manifoldCount;
    addTriangle(mesh, items[i], collision, surface);
    collision.qualifyIds(first, items[i]);
  }
  if (isGround) ground.lift(meshPlace, shape, place, start, collision);
}
