/** The option `within`: a convex body that must contain the mover. Each of its faces acts as a half space that faces in. */
import { alignFrame } from '../../collision/manifold/patch.js';
import { refuse } from '../../math/input.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { isConvex } from '../../shapes/convex-shape.js';
import { convexHull } from '../../shapes/hull/convex-hull.js';
import { operationsOf } from '../../shapes/operations.js';
import type { ConvexShape } from '../../shapes/shape.js';
import type { RigidBody } from '../../world/bodies/body-types.js';

/** A round container stands in as the hull of its points in the directions of a grid on a cube, of this many cells a side. */
const CELLS = 16;
/** Enough to break a tie between corners, and too little to move a point on a curve. */
const LEAN = 1e-30;

const roundPlanes = new WeakMap<ConvexShape, Float64Array>();

function inscribedPlanes(shape: ConvexShape): Float64Array {
  const points: Vec3[] = [];
  const half = CELLS / 2;
  for (let i = 0; i < (CELLS + 1) ** 3; i++) {
    const [x, y, z] = [1, CELLS + 1, (CELLS + 1) ** 2].map((n) => (Math.floor(i / n) % (CELLS + 1)) - half);
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < half) continue;
    const direction = new Vec3().set(x, y, z).normalize();
    // A direction that is square to a flat face or a straight edge has a point at each of its corners.
    for (let corner = 0; corner < (x && y && z ? 1 : 8); corner++) {
      const [point, leaning] = [new Vec3(), new Vec3()];
      leaning.set(
        x || (corner & 1 ? LEAN : -LEAN),
        y || (corner & 2 ? LEAN : -LEAN),
        z || (corner & 4 ? LEAN : -LEAN),
      );
      operationsOf(shape).support(shape, leaning, point, 0);
      points.push(point.addScaled(direction, shape.convexRadius));
    }
  }
  return convexHull(points).core.planes;
}

function planesOf(shape: ConvexShape): Float64Array {
  if (shape.core.planes.length > 0 && shape.convexRadius === 0) return shape.core.planes;
  if (!roundPlanes.has(shape)) roundPlanes.set(shape, inscribedPlanes(shape));
  return roundPlanes.get(shape)!;
}

/** For each face a frame in world space, whose z axis points into the container. */
export function wallsOf(container: RigidBody): Transform[] {
  const { shape } = container;
  if (!isConvex(shape)) return refuse('within', 'a body with a convex shape', shape.kind);
  const planes = planesOf(shape);
  const place = container.readTransform(new Transform());
  return Array.from({ length: planes.length / 4 }, (_, face) => {
    const outwards = new Vec3().load(planes, 4 * face);
    const wall = alignFrame(new Transform(), place.rotate(new Vec3(), outwards).negate());
    place.apply(wall.position, outwards.scale(planes[4 * face + 3]));
    return wall;
  });
}

/** How far a point is inside a wall. */
export function depthInside({ position, xz, yz, zz }: Transform, { x, y, z }: Vec3): number {
  return (x - position.x) * xz + (y - position.y) * yz + (z - position.z) * zz;
}
