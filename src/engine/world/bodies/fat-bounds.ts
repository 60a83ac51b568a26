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
const fat = new Aabb();
const roam = new Aabb();
const motion = new Vec3();
const below = new Vec3();
const above = new Vec3();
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

/**
 * Notes how far the centre may go each way with `needed` still inside `fat`. Turning uses up that room on every side, so
 * along each axis the body stays inside while RoamLow ≤ centre − total arc, and centre + total arc ≤ RoamHigh.
 */
function storeRoam(reals: Float64Array, at: number): void {
  const lookAhead = reals[at + BodyReal.LookAhead];
  const arc = Math.min(reals[at + BodyReal.TotalArcAhead], reals[at + BodyReal.TotalArc] + lookAhead);
  roam.min.load(reals, at + BodyReal.Center);
  roam.max.copy(roam.min);
  margin.x = margin.y = margin.z = arc;
  pad(roam.sweep(motion));
  roam.min
    .add(fat.min)
    .sub(needed.min)
    .store(reals, at + BodyReal.RoamLow);
  roam.max
    .add(fat.max)
    .sub(needed.max)
    .store(reals, at + BodyReal.RoamHigh);
}

/** Whether `fat` holds `needed`, with no more than twice the room that a new box would leave. */
function fitsSnugly(reals: Float64Array, at: number): boolean {
  below.difference(needed.min, fat.min);
  above.difference(fat.max, needed.max);
  const room = below.x + below.y + below.z + above.x + above.y + above.z;
  const fattening = 6 * FAT_TOLERANCES * reals[at + BodyReal.Tolerance];
  const stretching = STEPS_AHEAD * (Math.abs(motion.x) + Math.abs(motion.y) + Math.abs(motion.z));
  const isInside = Math.min(below.x, below.y, below.z, above.x, above.y, above.z) >= 0;
  return isInside && room <= 2 * (fattening + stretching);
}

/** For speed, the same question, asked of the centre alone. False means only that it is in doubt. */
function roamsFreely(reals: Float64Array, at: number): boolean {
  const arc = reals[at + BodyReal.TotalArcAhead];
  const fattening = 6 * FAT_TOLERANCES * reals[at + BodyReal.Tolerance];
  let stretching = 0;
  let room = 0;
  let isInside = 1;
  for (let axis = 0; axis < 3; axis++) {
    const now = reals[at + BodyReal.Center + axis];
    const ahead = reals[at + BodyReal.CenterAhead + axis];
    const length = Math.abs(ahead - now);
    // The lower and the higher of the two, without a branch.
    const low = (now + ahead - length) / 2;
    const high = low + length;
    const roomBelow = low - arc - reals[at + BodyReal.RoamLow + axis];
    const roomAbove = reals[at + BodyReal.RoamHigh + axis] - high - arc;
    isInside &= +(roomBelow >= 0) & +(roomAbove >= 0);
    room += roomBelow + roomAbove;
    stretching += STEPS_AHEAD * length;
  }
  return isInside === 1 && room <= 2 * (fattening + stretching);
}

function storeFattened(sim: Simulation, id: number): void {
  const tolerance = sim.bodies.reals[id * BodyReal.Size + BodyReal.Tolerance];
  const tree = treeOf(sim, id);
  margin.x = margin.y = margin.z = tree === sim.movingTree ? FAT_TOLERANCES * tolerance : 0;
  pad(fat.copy(needed).sweep(travel.copy(motion).scale(STEPS_AHEAD)));
  storeRoam(sim.bodies.reals, id * BodyReal.Size);
  if (leafOf(sim, id) === NONE) sim.bodies.ints[id * BodyInt.Size + BodyInt.Leaf] = tree.insert(fat, id);
  else tree.move(leafOf(sim, id), fat);
  markForPairing(sim, id);
}

/** Gives a body a new fat box, whatever it had. */
export function resetBounds(sim: Simulation, id: number): void {
  findNeededBounds(sim, id, false);
  storeFattened(sim, id);
}

/** Gives a moving body a new fat box if it has left its old one, or has slowed and no longer needs so much. */
export function updateBounds(sim: Simulation, id: number, isFast: boolean): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  // A sensor part may swing farther than the arc, which is that of the solid parts.
  if (!isFast && !(flagsOf(sim, id) & BodyFlag.HasSensorParts) && roamsFreely(reals, at)) return;
  findNeededBounds(sim, id, isFast);
  fat.load(sim.movingTree.nodes.reals, leafOf(sim, id) * Box.Size);
  if (fitsSnugly(reals, at)) storeRoam(reals, at);
  else storeFattened(sim, id);
}

export function removeBounds(sim: Simulation, id: number): void {
  if (leafOf(sim, id) !== NONE) treeOf(sim, id).remove(leafOf(sim, id));
  sim.bodies.ints[id * BodyInt.Size + BodyInt.Leaf] = NONE;
}
