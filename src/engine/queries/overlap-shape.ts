import { Aabb } from '../math/aabb.js';
import { readPose } from '../math/input.js';
import { Transform, type Pose } from '../math/transform.js';
import { TOUCH } from '../collision/tolerances.js';
import { shapesWithin } from '../collision/distance/shape-distance.js';
import { boundsOf } from '../shapes/operations.js';
import { readShape } from '../shapes/read-shape.js';
import type { Shape } from '../shapes/shape.js';
import type { RigidBody } from '../world/bodies/body-types.js';
import type { Simulation } from '../world/simulation.js';
import { Query, type QueryOptions } from './query.js';

const placed = new Transform();

/** The bodies that a shape overlaps, oldest first. Touching, to within 0.1 mm, is not overlapping. */
export function overlapShape(
  world: Simulation,
  shape: Shape,
  pose: Pose,
  options?: QueryOptions,
): RigidBody[] {
  readShape('shape', shape);
  const transform = readPose('pose', pose, new Transform());
  const query = new Query(options);
  const touch = TOUCH * world.unitsPerMeter;
  return world
    .bodiesNear(boundsOf(shape, transform, new Aabb()))
    .filter(
      (body) =>
        query.sees(body) &&
        shapesWithin(shape, transform, query.shapeOf(body), body.readTransform(placed), -touch),
    );
}
