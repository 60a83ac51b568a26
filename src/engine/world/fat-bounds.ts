/** Each body's box in the broadphase. It is fattened, so that most steps leave it and the body's pairs alone. */
import { Box } from '../broadphase/tree-nodes.js';
import { Aabb } from '../math/aabb.js';
import { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { boundsOf } from '../shapes/bounds.js';
import { BodyFlag, BodyInt, BodyReal, NONE } from './fields.js';
import { motionOf, travelOf } from './pose.js';
import { flagsOf, leafOf, setFlag, transformOf, treeOf } from './rows.js';
import type { Simulation } from './simulation.js';
import { limit } from './velocity.js';

/** A new box lasts this many steps more at the present velocity. */
const STEPS_AHEAD = 3;
/** A body is fattened by no more than this many of its tolerances, so that small ones have few false pairs. */
const FAT_TOLERANCES = 2.5;

const transform = /* @__PURE__ */ new Transform();
const needed = /* @__PURE__ */ new Aabb();
const motion = /* @__PURE__ */ new Vec3();
const travel = /* @__PURE__ */ new Vec3();

/** The room in which a body can make contacts, and, for one that is to be swept, the way that it came. */
function findNeededBounds(sim: Simulation, id: number, isFast: boolean): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const lookAhead = reals[at + BodyReal.FastDistance];
  const swing = Math.min(reals[at + BodyReal.ArcAhead] - reals[at + BodyReal.Arc], lookAhead);
  boundsOf(sim.handles[id].shape, transformOf(sim, id, transform), needed);
  needed.sweep(limit(motionOf(reals, at, motion), lookAhead));
  needed.grow((reals[at + BodyReal.Tolerance] + sim.settings.fall) / 2 + swing);
  if (isFast) needed.sweep(travelOf(reals, at, travel).negate()).grow(reals[at + BodyReal.Swing]);
}

export function markUnpaired(sim: Simulation, id: number): void {
  if (flagsOf(sim, id) & BodyFlag.Unpaired) return;
  setFlag(sim, id, BodyFlag.Unpaired, true);
  sim.unpaired.push(id);
}

function storeFattened(sim: Simulation, id: number): void {
  const tolerance = sim.bodies.reals[id * BodyReal.Size + BodyReal.Tolerance];
  const tree = treeOf(sim, id);
  if (tree === sim.movingTree) needed.grow(FAT_TOLERANCES * tolerance).sweep(motion.scale(STEPS_AHEAD));
  if (leafOf(sim, id) === NONE) sim.bodies.ints[id * BodyInt.Size + BodyInt.Leaf] = tree.insert(needed, id);
  else tree.move(leafOf(sim, id), needed);
  markUnpaired(sim, id);
}

/** Gives a body a new fat box, whatever it had. */
export function resetBounds(sim: Simulation, id: number): void {
  findNeededBounds(sim, id, false);
  storeFattened(sim, id);
}

/** Gives a moving body a new fat box if it has left its old one, or has slowed and no longer needs so much. */
export function updateBounds(sim: Simulation, id: number, isFast: boolean): void {
  findNeededBounds(sim, id, isFast);
  const { min, max } = needed;
  const fat = sim.movingTree.nodes.reals;
  const at = leafOf(sim, id) * Box.Size;
  const lowX = min.x - fat[at + Box.MinX],
    highX = fat[at + Box.MaxX] - max.x;
  const lowY = min.y - fat[at + Box.MinY],
    highY = fat[at + Box.MaxY] - max.y;
  const lowZ = min.z - fat[at + Box.MinZ],
    highZ = fat[at + Box.MaxZ] - max.z;
  const isInside = lowX >= 0 && highX >= 0 && lowY >= 0 && highY >= 0 && lowZ >= 0 && highZ >= 0;
  const fattening = 6 * FAT_TOLERANCES * sim.bodies.reals[id * BodyReal.Size + BodyReal.Tolerance];
  const stretching = STEPS_AHEAD * (Math.abs(motion.x) + Math.abs(motion.y) + Math.abs(motion.z));
  const isSnug = lowX + highX + lowY + highY + lowZ + highZ <= 2 * (fattening + stretching);
  if (!isInside || !isSnug) storeFattened(sim, id);
}

export function removeBounds(sim: Simulation, id: number): void {
  if (leafOf(sim, id) !== NONE) treeOf(sim, id).remove(leafOf(sim, id));
  sim.bodies.ints[id * BodyInt.Size + BodyInt.Leaf] = NONE;
}
