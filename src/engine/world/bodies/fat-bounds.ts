/** Each body's box in the broadphase. It is fattened, so that most steps leave it and the body's pairs alone. */
import { Box } from '../../broadphase/tree-nodes.js';
import { Aabb } from '../../math/aabb.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { boundsOf } from '../../shapes/operations.js';
import { BodyFlag, BodyInt, BodyReal, NONE } from '../fields.js';
import { motionOf, travelOf } from './pose.js';
import { flagsOf, isInMechanism, leafOf, setFlag, transformOf, treeOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { withSensors } from '../../shapes/part-options.js';

/** A new box lasts this many steps more at the present velocity. */
const STEPS_AHEAD = 3;
/** A body is fattened by no more than this many of its tolerances, so that small ones have few false pairs. */
const FAT_TOLERANCES = 2.5;

const transform = new Transform();
const needed = new Aabb();
const motion = new Vec3();
const margin = new Vec3();
const travel = new Vec3();

/** Grows a box on every side by `margin`, which is a vector so that no double is boxed on the way. */
function pad({ min, max }: Aabb): void {
  min.sub(margin);
  max.add(margin);
}

/** Fills `needed` with the box in which a body can make contacts. A fast body's also holds the path to be swept. */
function findNeededBounds(sim: Simulation, id: number, isFast: boolean): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const lookAhead = reals[at + BodyReal.LookAhead];
  const { x, y, z } = motionOf(reals, at, motion);
  // See `contacts/collision-course.ts`.
  const share = isInMechanism(sim, id) ? 1 : Math.min(1, lookAhead / Math.sqrt(x * x + y * y + z * z)) || 0;
  motion.x = x * share;
  motion.y = y * share;
  motion.z = z * share;
  const swing = Math.min(reals[at + BodyReal.TotalArcAhead] - reals[at + BodyReal.TotalArc], lookAhead);
  const swung = isFast ? reals[at + BodyReal.StepArc] : 0;
  margin.x = margin.y = margin.z = (reals[at + BodyReal.Tolerance] + sim.settings.fall) / 2 + swing + swung;
  pad(boundsOf(withSensors(sim.shapes[id]), transformOf(sim, id, transform), needed).sweep(motion));
  if (isFast) needed.sweep(travelOf(reals, at, travel).negate());
}

export function markForPairing(sim: Simulation, id: number): void {
  if (flagsOf(sim, id) & (BodyFlag.NeedsPairs | BodyFlag.Disabled)) return;
  setFlag(sim, id, BodyFlag.NeedsPairs, true);
  sim.needingPairs.push(id);
}

function storeFattened(sim: Simulation, id: number): void {
  const tolerance = sim.bodies.reals[id * BodyReal.Size + BodyReal.Tolerance];
  const tree = treeOf(sim, id);
  margin.x = margin.y = margin.z = tree === sim.movingTree ? FAT_TOLERANCES * tolerance : 0;
  pad(needed.sweep(motion.scale(STEPS_AHEAD)));
  sim.bodies.reals[id * BodyReal.Size + BodyReal.BoundsSlack] = -Infinity;
  if (leafOf(sim, id) === NONE) sim.bodies.ints[id * BodyInt.Size + BodyInt.Leaf] = tree.insert(needed, id);
  else tree.move(leafOf(sim, id), needed);
  markForPairing(sim, id);
}

/** Gives a body a new fat box, whatever it had. */
export function resetBounds(sim: Simulation, id: number): void {
  findNeededBounds(sim, id, false);
  storeFattened(sim, id);
}

function hasSlack(reals: Float64Array, at: number): boolean {
  const x = reals[at + BodyReal.CenterAhead] - reals[at + BodyReal.CenterAtBounds];
  const y = reals[at + BodyReal.CenterAhead + 1] - reals[at + BodyReal.CenterAtBounds + 1];
  const z = reals[at + BodyReal.CenterAhead + 2] - reals[at + BodyReal.CenterAtBounds + 2];
  const left =
    reals[at + BodyReal.BoundsSlack] -
    (reals[at + BodyReal.TotalArcAhead] - reals[at + BodyReal.ArcAtBounds]);
  return left > 0 && x * x + y * y + z * z < left * left;
}

/** Gives a moving body a new fat box if it has left its old one, or has slowed and no longer needs so much. */
export function updateBounds(sim: Simulation, id: number, isFast: boolean): void {
  const { reals } = sim.bodies;
  const row = id * BodyReal.Size;
  if (!isFast && hasSlack(reals, row)) return;
  findNeededBounds(sim, id, isFast);
  const { min, max } = needed;
  const fat = sim.movingTree.nodes.reals;
  const at = leafOf(sim, id) * Box.Size;
  const lowX = min.x - fat[at + Box.MinX];
  const highX = fat[at + Box.MaxX] - max.x;
  const lowY = min.y - fat[at + Box.MinY];
  const highY = fat[at + Box.MaxY] - max.y;
  const lowZ = min.z - fat[at + Box.MinZ];
  const highZ = fat[at + Box.MaxZ] - max.z;
  const slack = Math.min(lowX, highX, lowY, highY, lowZ, highZ);
  const fattening = 6 * FAT_TOLERANCES * reals[row + BodyReal.Tolerance];
  const stretching = STEPS_AHEAD * (Math.abs(motion.x) + Math.abs(motion.y) + Math.abs(motion.z));
  const isSnug = lowX + highX + lowY + highY + lowZ + highZ <= 2 * (fattening + stretching);
  // The centre, and the arc that follows it.
  for (let i = 0; i < 4; i++) reals[row + BodyReal.CenterAtBounds + i] = reals[row + BodyReal.Center + i];
  reals[row + BodyReal.BoundsSlack] =
    // A sensor part may swing farther than the arc, which is that of the solid parts.
    flagsOf(sim, id) & BodyFlag.HasSensorParts ? -Infinity : slack;
  if (slack < 0 || !isSnug) storeFattened(sim, id);
}

export function removeBounds(sim: Simulation, id: number): void {
  if (leafOf(sim, id) !== NONE) treeOf(sim, id).remove(leafOf(sim, id));
  sim.bodies.ints[id * BodyInt.Size + BodyInt.Leaf] = NONE;
}
