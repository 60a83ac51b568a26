import { shapeDistance } from '../../collision/distance/shape-distance.js';
import { Separation } from '../../collision/separation.js';
import { Transform } from '../../math/transform.js';
import { isConvex } from '../../shapes/convex-shape.js';
import { transformOf } from '../../world/rows.js';
import type { Figure } from './figure.js';
import type { Surroundings } from './surroundings.js';

/** As a share of the way down. */
const UPWARD_BIAS = 0.25;

const raised = new Transform();
const placed = new Transform();
const overlap = new Separation();

/**
 * Takes a character that has been put deep in something out by a short way, and returns whether it did. Single pieces
 * cannot tell that way: a floor's triangles would each push it sideways, and inside a closed mesh it meets none.
 */
export function escape(figure: Figure, surroundings: Surroundings): boolean {
  const { sim, up, state, transform } = figure;
  const { shape } = figure.body;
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
    state.position.addScaled(overlap.normal, overlap.distance);
    if (overlap.normal.dot(up) <= 0) return true;
    // That way leads down. About half way through a floor, up is better.
    raised.copy(transform).position.addScaled(up, -overlap.distance * UPWARD_BIAS);
    if (shapeDistance(shape, raised, body.shape, placed, overlap, 0) && overlap.normal.dot(up) < 0)
      state.position.copy(raised.position).addScaled(overlap.normal, overlap.distance);
    return true;
  }
  return false;
}
