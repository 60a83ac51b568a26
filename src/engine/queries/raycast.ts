import { Aabb } from '../math/aabb.js';
import { readDirection, readVector } from '../math/input.js';
import { Transform } from '../math/transform.js';
import { Vec3, type VectorInput } from '../math/vec3.js';
import type { Simulation } from '../world/simulation.js';
import { Query, type QueryHit, type QueryOptions } from './query.js';
import { Ray } from '../shapes/ray.js';
import { castRay } from './cast-ray.js';

/** In metres: above the rounding of a point 100 km out, and far below anything modelled. */
const RAY_TOLERANCE = 1e-9;

const sharedRay = new Ray(0);
const bounds = new Aabb();
const placed = new Transform();
const point = new Vec3();

function rayHits(
  world: Simulation,
  origin: VectorInput,
  direction: VectorInput,
  options: QueryOptions | undefined,
  all: boolean,
): QueryHit[] {
  // A filter may cast rays of its own.
  const ray = options?.filter ? new Ray(0) : sharedRay;
  ray.tolerance = RAY_TOLERANCE * world.unitsPerMeter;
  bounds.max.copy(bounds.min.copy(readVector('origin', origin, ray.origin)));
  readDirection('direction', direction, ray.direction);
  const query = new Query(options);
  return query.hitsAlong(world, bounds, ray.direction, all, (body, reach) => {
    if (!castRay(ray, query.shapeOf(body), body.readTransform(placed), reach)) return null;
    point.copy(ray.origin).addScaled(ray.direction, ray.distance);
    return query.hitOn(body, ray.part, point, ray.hitNormal.normalize(), ray.distance);
  });
}

/** The first body that a ray enters, or null. It passes out of whatever it starts inside. */
export function raycast(
  world: Simulation,
  origin: VectorInput,
  direction: VectorInput,
  options?: QueryOptions,
): QueryHit | null {
  return rayHits(world, origin, direction, options, false)[0] ?? null;
}

/** Where a ray first enters each body on its way, nearest first. */
export function raycastAll(
  world: Simulation,
  origin: VectorInput,
  direction: VectorInput,
  options?: QueryOptions,
): QueryHit[] {
  return rayHits(world, origin, direction, options, true);
}
