/**
 * Two balls that are still apart will not touch along the line that joins them now. A contact along that line would
 * send a billiard ball off at the wrong angle, and deflect one that is only passing by.
 */
import type { Collision } from '../../collision/collision.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverManifold, SolverPoint } from '../../solver/layout.js';
import type { Simulation } from '../simulation.js';
import { BodyReal } from '../fields.js';

const offset = new Vec3();
const normal = new Vec3();

/** Turns two balls' manifold, at `at`, to where they will touch in this step, or else come nearest. */
export function aimAlongCourse(
  sim: Simulation,
  at: number,
  { transformA, transformB, motion }: Collision,
): void {
  const { manifolds, manifoldInts } = sim.solver;
  const a = manifoldInts[at + SolverManifold.BodyA];
  const b = manifoldInts[at + SolverManifold.BodyB];
  const { reals } = sim.bodies;
  // A weighted ball's middle does not go in a line.
  if (reals[a * BodyReal.Size + BodyReal.ArcRadius] + reals[b * BodyReal.Size + BodyReal.ArcRadius] > 0)
    return;
  const radiusA = sim.shapes[a].outerRadius;
  const radiusB = sim.shapes[b].outerRadius;
  const reach = radiusA + radiusB;
  const closing = -offset.difference(transformB.position, transformA.position).dot(motion);
  const excess = offset.lengthSquared() - reach * reach;
  if (closing <= 0 || excess <= 0) return;
  const square = motion.lengthSquared();
  const time = (closing - Math.sqrt(Math.max(0, closing * closing - square * excess))) / square;
  normal.copy(offset).addScaled(motion, Math.min(1, time)).normalize();
  const point = at + SolverManifold.Points;
  manifolds[point + SolverPoint.Separation] = offset.dot(normal) - reach;
  normal.store(manifolds, at + SolverManifold.Normal);
  offset
    .copy(normal)
    .scale(radiusA)
    .store(manifolds, point + SolverPoint.AnchorA);
  normal.scale(-radiusB).store(manifolds, point + SolverPoint.AnchorB);
}
