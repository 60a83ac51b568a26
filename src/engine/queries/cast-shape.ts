import { Aabb } from '../math/aabb.js';
import { readDirection, readPose } from '../math/input.js';
import { Transform, type Pose } from '../math/transform.js';
import type { VectorInput } from '../math/vec3.js';
import { TOUCH } from '../collision/tolerances.js';
import { shapeDistance } from '../collision/distance/shape-distance.js';
import { hasTriangles } from '../shapes/mesh/read-triangles.js';
import { boundsOf } from '../shapes/operations.js';
import type { Shape } from '../shapes/shape.js';
import type { Simulation } from '../world/simulation.js';
import { overlapShape } from './overlap-shape.js';
import { Query, type QueryHit, type QueryOptions } from './query.js';
import { LinearCast } from '../collision/sweep/linear-cast.js';
import { Separation } from '../collision/separation.js';

const cast = new LinearCast();
const overlap = new Separation();
const placed = new Transform();

/**
 * The first body that a shape runs into as it moves in a line, or null. What it starts resting on stops only a move
 * into the surface. What it starts deeper in is hit at distance 0.
 */
export function castShape(
  world: Simulation,
  shape: Shape,
  pose: Pose,
  direction: VectorInput,
  options?: QueryOptions,
): QueryHit | null {
  const start = readPose('pose', pose, new Transform());
  const heading = readDirection('direction', direction);
  const query = new Query(options);
  // Simulated bodies rest a little way inside one another, and a cast from such a pose must still get away.
  // A mesh is never simulated, and its faces could not cross back out.
  let sunk = 0;
  for (const body of overlapShape(world, shape, pose, options)) {
    shapeDistance(shape, start, query.shapeOf(body), body.readTransform(placed), overlap);
    sunk = Math.max(sunk, -overlap.distance);
    if (sunk > world.settings.slop || hasTriangles(shape))
      return query.hitOn(body, overlap.partB, overlap.pointB, overlap.normal.negate(), 0);
  }

  const touch = TOUCH * world.unitsPerMeter;
  const bounds = boundsOf(shape, start, new Aabb()).grow(touch);
  const hits = query.hitsAlong(world, bounds, heading, false, (body, reach) => {
    const { parts, hit } = cast;
    parts.direction.copy(heading);
    parts.touch = touch;
    parts.tolerance = touch + sunk;
    const isHit = cast.run(shape, start, query.shapeOf(body), body.readTransform(placed), reach + touch);
    return isHit && cast.travel <= reach
      ? query.hitOn(body, hit.partB, hit.pointB, hit.normal.negate(), cast.travel)
      : null;
  });
  return hits[0] ?? null;
}
