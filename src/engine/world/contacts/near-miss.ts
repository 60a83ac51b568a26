import { Vec3 } from '../../math/vec3.js';
import { BodyReal } from '../fields.js';
import type { Simulation } from '../simulation.js';

const offset = new Vec3();
const center = new Vec3();

/**
 * For speed, a test to make before a cast or a sweep: whether the two bodies' bounding spheres stay apart while B
 * moves by `way`. However the bodies turn, they then cannot meet.
 */
export function spheresMiss(sim: Simulation, a: number, b: number, way: Vec3): boolean {
  const { reals } = sim.bodies;
  const atA = a * BodyReal.Size;
  const atB = b * BodyReal.Size;
  offset.load(reals, atB + BodyReal.Center).sub(center.load(reals, atA + BodyReal.Center));
  const nearest = Math.min(1, Math.max(0, -offset.dot(way) / way.lengthSquared())) || 0;
  const reach = reals[atA + BodyReal.Radius] + reals[atB + BodyReal.Radius] + reals[atA + BodyReal.Tolerance];
  return offset.addScaled(way, nearest).lengthSquared() > reach * reach;
}
