/**
 * A triangle pushes a shape towards the side that its centre is on. A card whose contact points all lie to one side of
 * its centre can pivot on them, dip its centre through the mesh, and be pushed out below. So a thin shape gets one more
 * point, as if a small ball sat at its centre.
 */
import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { type Collision, type Manifold, MAX_POINTS } from '../collision.js';
import { isThin } from '../tolerances.js';
import type { NearestSurface } from './nearest-surface.js';

/** The cosine (8°) above which a manifold's normal will do for the point. */
const SIMILAR_NORMAL = 0.99;
const CENTRE_ID = 0x3ffffffe;

const centre = new Vec3();
const normal = new Vec3();
const first = new Vec3();
const second = new Vec3();

/** Points surround the centre if each has another clockwise of it. */
function surroundsCentre({ points, pointCount }: Manifold): boolean {
  for (let i = 0; i < pointCount; i++) {
    first.difference(points[i].position, centre);
    let hasNext = false;
    for (let j = 0; j < pointCount; j++) {
      hasNext ||= second.cross(first, second.difference(points[j].position, centre)).dot(normal) < 0;
    }
    if (!hasNext) return false;
  }
  return true;
}

/** Adds the point to the merged manifolds of a mesh and a convex shape. */
export function addCentrePoint(
  surface: NearestSurface,
  meshPlace: Transform,
  shape: ConvexShape,
  place: Transform,
  isMeshA: boolean,
  collision: Collision,
): void {
  const { manifolds, manifoldCount, slop, margin } = collision;
  const { height, overhang } = surface;
  const sign = isMeshA ? 1 : -1;
  // The ball lies well inside the shape, so that it bears no load at rest.
  const radius = Math.max(shape.innerRadius / 3, slop / 4);
  if (!isThin(shape, collision) || manifoldCount === 0 || height > margin || overhang > radius) return;
  place.apply(centre, shape.mass.center);
  meshPlace.rotate(normal, surface.normal);

  let index = 0;
  while (index < manifoldCount && sign * manifolds[index].normal.dot(normal) < SIMILAR_NORMAL) index++;
  let manifold = manifolds[index];
  // A ridge may still rise between points that surround it.
  if (index < manifoldCount && height > 1.5 * radius && surroundsCentre(manifold)) return;
  if (index === manifoldCount || manifold.pointCount === MAX_POINTS) {
    manifold = collision.addManifold();
    manifold.normal.copy(normal).scale(sign);
  }
  const point = manifold.points[manifold.pointCount++];
  point.position.copy(centre).addScaled(normal, -(height + radius) / 2);
  point.separation = height - radius;
  point.id = CENTRE_ID;
}
