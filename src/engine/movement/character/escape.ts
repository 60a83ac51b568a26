import { shapeDistance } from '../../collision/distance/shape-distance.js';
import { Separation } from '../../collision/separation.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { isConvex } from '../../shapes/convex-shape.js';
import { transformOf } from '../../world/rows.js';
import type { Figure } from './figure.js';
import type { Surroundings } from './surroundings.js';

/** As a share of the way down. */
const UPWARD_BIAS = 0.25;

const way = new Vec3();
const raised = new Transform();
const placed = new Transform();
const overlap = new Separation();

/**
 * Takes a character that has been put deep in something out by a short way, and returns whether it did. Single pieces
 * cannot tell that way: a floor's triangles would each push it sideways, and inside a closed mesh it meets none.
 */
export function escape(figure: Figure, surroundings: Surroundings): boolean {
  const { sim, up, state, shape, transform } = figure;
  const { slop } = sim.settings;
  const { near, reach } = surroundings;
  reach.min.copy(reach.max.set(0, 0, 0));
  surroundings.findBodies();
  for (let i = 0; i < near.length; i++) {
    const body = sim.handles[near.items[i]];
    if (!figure.meets(body) || body.settings.oneWay) continue;
    const deep = isConvex(body.shape) ? figure.radius : 2 * slop;
    transformOf(sim, body.id, placed);
    if (!shapeDistance(shape, transform, body.shape, placed, overlap, -deep)) continue;
    way.copy(overlap.normal).scale(overlap.distance);
    if (way.dot(up) < 0) {
      // That way leads down. About half way through a floor, up is better.
      const lift = -overlap.distance * UPWARD_BIAS;
      raised.copy(transform).position.addScaled(up, lift);
      if (shapeDistance(shape, raised, body.shape, placed, overlap, 0) && overlap.normal.dot(up) < 0)
        way.copy(overlap.normal).scale(overlap.distance).addScaled(up, lift);
    }
    state.position.add(way);
    return true;
  }
  return false;
}
