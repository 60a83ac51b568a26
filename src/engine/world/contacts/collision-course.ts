/**
 * A sweep puts one body back, which would tear it from those that it is joined to. So a jointed body makes its contact
 * a whole step ahead, and the solver stops it together with its mechanism. A contact from so far would also deflect a
 * body that is only passing by, so a cast first makes sure that the two will meet.
 */
import type { Collision } from '../../collision/collision.js';
import { LinearCast } from '../../collision/sweep/linear-cast.js';
import { isInMechanism } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { spheresMiss } from './near-miss.js';

const cast = new LinearCast();

/** Whether either body is jointed, and the `collision`'s motion takes B into A. */
export function isJointedImpact(sim: Simulation, a: number, b: number, collision: Collision): boolean {
  if (!isInMechanism(sim, a) && !isInMechanism(sim, b)) return false;
  const { transformA, transformB, motion, slop } = collision;
  if (spheresMiss(sim, a, b, motion)) return false;
  cast.parts.direction.copy(motion).normalize();
  cast.parts.touch = sim.settings.touch;
  cast.parts.tolerance = slop;
  return cast.run(sim.shapes[b], transformB, sim.shapes[a], transformA, motion.length());
}
