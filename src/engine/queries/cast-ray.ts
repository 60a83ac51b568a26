import type { Transform } from '../math/transform.js';
import { operationsOf } from '../shapes/operations.js';
import { PartWalk } from '../shapes/part-walk.js';
import { RayFilter } from '../shapes/ray-filter.js';
import type { Ray } from '../shapes/ray.js';
import type { Shape } from '../shapes/shape.js';

const parts = new PartWalk();
const filter = new RayFilter();

/** Takes the ray into the shape's frame and back. Returns whether the shape has the nearest hit so far. */
function castInFrame(ray: Ray, shape: Shape, transform: Transform): boolean {
  const { origin, direction, hitNormal } = ray;
  const { x, y, z } = origin;
  const { x: alongX, y: alongY, z: alongZ } = direction;
  transform.applyInverse(origin, origin);
  transform.rotateInverse(direction, direction);

  let isHit = false;
  if (shape.kind === 'compound') {
    for (parts.start(shape, filter.follow(ray)); parts.next();) {
      if (!castInFrame(ray, parts.leaf.shape, parts.leaf.transform)) continue;
      isHit = true;
      ray.part = parts.leaf.index;
    }
  } else {
    ray.isHit = false;
    operationsOf(shape).castRay(shape, ray);
    isHit = ray.isHit;
  }

  if (isHit) transform.rotate(hitNormal, hitNormal);
  origin.set(x, y, z);
  direction.set(alongX, alongY, alongZ);
  return isHit;
}

/** Whether a ray enters a placed shape within `reach`. If so, the ray holds the hit. */
export function castRay(ray: Ray, shape: Shape, transform: Transform, reach: number): boolean {
  let isHit: boolean;
  let insideBefore: number;
  ray.insideUntil = ray.part = 0;
  // A ray that starts in one part may run on into the next, so go again for as long as it gets farther inside.
  do {
    insideBefore = ray.insideUntil;
    ray.distance = reach;
    isHit = castInFrame(ray, shape, transform);
  } while (ray.insideUntil > insideBefore);
  return isHit;
}
