/**
 * A triangle pushes a shape towards the side that its centre is on. On a height field that would send a body that was
 * put half into the ground down through it. So one that reaches through the surface from below is lifted out. One that
 * is wholly below, as in a cave under a hole, meets the underside like any other ceiling.
 */
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { ConvexShape, HeightFieldShape } from '../../shapes/shape.js';
import type { Collision } from '../collision.js';
import { patchOnHalfSpace } from '../manifold/half-space-contact.js';
import { alignFrame } from '../manifold/patch.js';
import type { NearTriangles } from './near-triangles.js';
import { wayFromTriangle } from './nearest-point.js';
import type { TriangleContact } from './triangle-contact.js';

/** In slops: more than a body that bumps the underside sinks in. A centre this near the surface is a thin shape's. */
const THROUGH = 2;

const way = new Vec3();
const up = new Vec3();
const plane = new Transform();

/** Adds the manifold that lifts a shape whose centre is under the ground, and returns whether there was one. */
export function liftSunkShape(
  field: HeightFieldShape,
  fieldPlace: Transform,
  shape: ConvexShape,
  place: Transform,
  { items, count }: NearTriangles,
  contact: TriangleContact,
  collision: Collision,
): boolean {
  const { centre, closest, pair, triangle } = contact;
  const through = THROUGH * collision.slop;
  let nearest = 0;
  let depth = Infinity;
  let isThrough = false;
  for (let i = 0; i < count; i++) {
    isThrough ||=
      contact.measureTriangle(field, items[i], shape, collision) &&
      closest.distance - pair.convexRadius < -through;
    wayFromTriangle(field, items[i], centre, way);
    if (way.length() >= depth) continue;
    depth = way.length();
    nearest = items[i];
  }
  if (!isThrough && depth > through) return false;

  // The ground is taken as all that lies behind the surface's nearest point.
  wayFromTriangle(field, nearest, centre, way);
  triangle.load(field, nearest);
  if (depth > through) up.copy(way).scale(-1 / depth);
  else up.copy(triangle.normal);
  alignFrame(plane, fieldPlace.rotate(up, up));
  fieldPlace.apply(plane.position, way.difference(centre, way));
  patchOnHalfSpace(plane, shape, place, collision).write(collision);
  return true;
}
