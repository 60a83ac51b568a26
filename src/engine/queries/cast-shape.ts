import { Aabb } from '../math/aabb.js';
import { readPose } from '../math/input.js';
import { Transform, type Pose } from '../math/transform.js';
import type { VectorInput } from '../math/vec3.js';
import { LinearCast, TOUCH } from '../narrowphase/cast/linear-cast.js';
import { shapeDistance, shapesWithin } from '../narrowphase/distance/shape-distance.js';
import { boundsOf } from '../shapes/bounds.js';
import { readShape } from '../shapes/kinds.js';
import type { Shape } from '../shapes/shape.js';
import type { WorldInternals } from '../world/internals.js';
import { hitOn, Query, readDirection, type QueryHit, type QueryOptions } from './query.js';

const cast = /* @__PURE__ */ new LinearCast();
const placed = /* @__PURE__ */ new Transform();

/**
 * The first body that a shape runs into as it moves in a line, or null. What it starts resting on stops only a move
 * into the surface. What it starts deeper in is hit at distance 0.
 */
export function castShape(
  world: WorldInternals,
  shape: Shape,
  pose: Pose,
  direction: VectorInput,
  options?: QueryOptions,
): QueryHit | null {
  readShape('shape', shape);
  const start = readPose('pose', pose, new Transform());
  const heading = readDirection(direction);
  const touch = TOUCH * world.unitsPerMeter;
  const bounds = boundsOf(shape, start, new Aabb()).grow(touch);
  const hits = new Query(options).hitsAlong(world, bounds, heading, false, (body, reach) => {
    const { parts, hit } = cast;
    const isSunk = shapesWithin(shape, start, body.shape, body.readTransform(placed), -touch);
    const depth = isSunk && shapeDistance(shape, start, body.shape, placed, hit) ? -hit.distance : 0;
    let distance = 0;
    // Simulated bodies rest a little way inside one another, and a cast from such a pose must still get away.
    if (depth <= world.slop) {
      parts.direction.copy(heading);
      parts.touch = touch;
      parts.tolerance = touch + depth;
      if (!cast.run(shape, start, body.shape, placed, reach + touch) || cast.travel > reach) return null;
      distance = cast.travel;
    }
    return hitOn(body, hit.pointB, hit.normal.negate(), distance);
  });
  return hits[0] ?? null;
}
