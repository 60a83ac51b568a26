/**
 * How many substeps an island needs. A contact is a spring whose stiffness is in proportion to the bodies' mass and to
 * the square of the substeps n (see `solver/kernel/contacts/softness.ts`). So a body of mass m under a load F gives by
 *
 *   give = F Δt² / (STIFFNESS × m × n²)
 *
 * `loads.ts` finds the loads. Three things must stay small: how far the island sags, how far any one body is crushed,
 * and how near a column is to buckling or a plank to tipping.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, SolverManifold } from '../../solver/layout.js';
import type { IntList } from '../../storage/int-list.js';
import { setBallast } from '../bodies/inertia.js';
import { firstManifold, nextManifold, touchesAnything } from '../contacts/manifolds.js';
import { BodyFlag, BodyReal, NONE } from '../fields.js';
import { firstEdge, flagsOf, levelOf, nextEdge, otherBody, setFlag } from '../rows.js';
import { SUBSTEP_LADDER } from '../settings.js';
import type { Simulation } from '../simulation.js';
import { Footing, Load, Loads } from './loads.js';

/** Half the a² of `softness.ts`, since both bodies give. */
const STIFFNESS = 0.64;
/** The most that bodies may give on average, weighted by their loads, as a share of their height. */
const MAX_SAG = 0.006;
/** A body that does not lie flat is in a heap, where a sag shows less. It counts for this share. */
const HEAP_SAG = 0.3;
/** The most that any body may give, as a share of its thickness. */
const MAX_CRUSH = 0.2;
/** Of the give at a column's foot as a share of a body's height, times (its height / half its width)². It buckles at 7.8 (Greenhill). */
const MAX_LEAN = 2;
/** Of a body's give times its height over the square of half its width, averaged likewise. Towers of planks on their edges tip from about 0.05. */
const MAX_TIP = 0.04;
/**
 * No number of substeps lets a body carry any multiple of its own weight. One that is pressed by more than this many
 * is made heavier for as long as that lasts, which adds too little to its load to be seen.
 */
const MAX_LOAD = 250;
const MAX_TRAY_LOAD = 100;
/** A body with more `Load.Coupling` is solved as a tray. Two heavy loads reach this; a heap of equal things does not. */
const TRAY_COUPLING = 1.5;
/** A load of more than this many times a body's mass would spring back from it after a fall. */
const REBOUNDING_LOAD = 1.2;
/** A load has the stiffness of one point against a tray, in place of four. */
const TRAY_GIVE = 4;
/** A body that is this many times heavier may sink into another by this share of its thickness when it strikes. */
const HEAVIER = 10;
const MAX_BLOW = 0.1;
/** As a share of its tolerance: the most that a load which is not a weight, such as a push, may press into a body. */
export const MAX_SQUEEZE = 0.5;
/** An island goes down a level only with this much to spare, so that it does not go back and forth. */
const HYSTERESIS = 1.15;

const loads = new Loads();
const vector = new Vec3();
const origin = new Vec3();

/** A body's narrower side, across gravity, is no less than this. */
function widthOf(sim: Simulation, id: number): number {
  const { innerRadius, outerRadius, volume } = sim.shapes[id];
  return Math.max(2 * innerRadius, volume / (loads.values[id * Load.Size + Load.Height] * 2 * outerRadius));
}

/** What `MAX_LEAN` limits, for the column that stands on a body, at one substep. */
function leanOn(sim: Simulation, id: number): number {
  const { gravity, timeStep } = sim.settings;
  const height = loads.values[id * Load.Size + Load.Height];
  const column = loads.values[id * Load.Size + Load.Column];
  const width = widthOf(sim, id);
  const give = (gravity.length() * timeStep * timeStep * column) / (STIFFNESS * height);
  return (give * 4 * column * column) / (height * width * width);
}

/** Impulses that held up a load that has gone would throw the lightened body into the air, so they shrink with it. */
function changeBallast(sim: Simulation, id: number, ballast: number): void {
  const at = id * SolverBody.Size + SolverBody.InverseMass;
  const before = vector.load(sim.solver.bodies, at).length();
  setBallast(sim, id, ballast);
  const after = vector.load(sim.solver.bodies, at).length();
  if (after <= before) return;
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
    for (let row = firstManifold(sim, edge >> 1); row !== NONE; row = nextManifold(sim, row))
      sim.solver.scaleManifoldImpulses(row, ballast > 1 ? before / after : 0);
  }
}

/** The square of the substeps that the island's contacts need. It also sets the bodies' ballast. */
function needOfContacts(sim: Simulation, island: IntList): number {
  const { gravity, timeStep } = sim.settings;
  loads.sortFromTheTop(sim, island);
  let worst = 0;
  let sag = 0;
  let tip = 0;
  let total = 0;
  for (let i = 0; i < island.length; i++) {
    const id = island.items[i];
    const { mass, shape } = sim.handles[id];
    const carried = loads.values[id * Load.Size + Load.Carried];
    const isTray = loads.values[id * Load.Size + Load.Coupling] > TRAY_COUPLING;
    setFlag(sim, id, BodyFlag.Tray, isTray);
    const isOutweighed = loads.values[id * Load.Size + Load.DirectMass] > REBOUNDING_LOAD * mass;
    setFlag(sim, id, BodyFlag.Outweighed, isOutweighed);
    const carriedMass = carried > 0 ? carried / gravity.length() : 0;
    sim.bodies.reals[id * BodyReal.Size + BodyReal.Burden] = mass + carriedMass;
    const footing = loads.handDown(sim, id);
    const isLying = footing !== Footing.None;
    const excess = carriedMass / ((isTray ? MAX_TRAY_LOAD : MAX_LOAD) * mass);
    const ballast = excess > 1 && isLying ? excess : 1;
    if (ballast > 1 || flagsOf(sim, id) & BodyFlag.Ballasted) changeBallast(sim, id, ballast);
    if (carried === 0 || !(isLying || touchesAnything(sim, id))) continue;
    const give = ((isTray ? TRAY_GIVE : 1) * carried * timeStep * timeStep) / (STIFFNESS * mass * ballast);
    worst = Math.max(worst, give / (2 * shape.innerRadius * MAX_CRUSH), leanOn(sim, id) / MAX_LEAN);
    // A heap of ragdolls has no height to keep.
    if (flagsOf(sim, id) & BodyFlag.Jointed) continue;
    sag +=
      ((footing === Footing.FlatFace ? 1 : HEAP_SAG) * carried * give) /
      (loads.values[id * Load.Size + Load.Height] * MAX_SAG);
    if (footing === Footing.FlatFace && shape.kind !== 'compound') {
      const width = widthOf(sim, id);
      tip += (carried * give * 4 * loads.values[id * Load.Size + Load.Height]) / (width * width * MAX_TIP);
    }
    total += carried;
  }
  return total > 0 ? Math.max(worst, sag / total, tip / total) : worst;
}

/** Whether a body is so much heavier than another that the solver is slow to pass a force between them. */
export function outweighs(sim: Simulation, heavy: number, light: number): boolean {
  // A mechanism has the substeps that its joints need, and changing them under a blow would shake it.
  const flags = BodyFlag.Dynamic | BodyFlag.Jointed;
  if (
    (flagsOf(sim, heavy) & flags) !== BodyFlag.Dynamic ||
    (flagsOf(sim, light) & flags) !== BodyFlag.Dynamic
  )
    return false;
  return sim.handles[heavy].mass > HEAVIER * sim.handles[light].mass;
}

/** Whether a far heavier body touches this one, or is about to, from any side. */
export function meetsHeavier(sim: Simulation, id: number): boolean {
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge))
    if (firstManifold(sim, edge >> 1) !== NONE && outweighs(sim, otherBody(sim, edge), id)) return true;
  return false;
}

/** The substeps at which a far heavier body would press into this one by no more than `MAX_SQUEEZE`. */
export function needOfSqueeze(sim: Simulation, id: number): number {
  const { manifolds } = sim.solver;
  let depth = 0;
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
    const at = firstManifold(sim, edge >> 1) * SolverManifold.Size;
    if (
      at >= 0 &&
      outweighs(sim, otherBody(sim, edge), id) &&
      manifolds[at + SolverManifold.TotalImpulse] > 0
    )
      depth = Math.max(depth, -manifolds[at + SolverManifold.LeastSeparation]);
  }
  const { reals } = sim.bodies;
  const allowed = MAX_SQUEEZE * reals[id * BodyReal.Size + BodyReal.Tolerance];
  return (sim.settings.timeStep / reals[id * BodyReal.Size + BodyReal.Substep]) * Math.sqrt(depth / allowed);
}

/** The substeps that keep a very thin body, such as a card, from sinking through a mesh by its own weight. */
function needOfThinness(sim: Simulation, id: number): number {
  const { gravity, timeStep, slopShare } = sim.settings;
  // One with no thickness is given a skin: see `ConvexPair.addSkin`.
  const thickness =
    2 * sim.shapes[id].innerRadius || slopShare * sim.bodies.reals[id * BodyReal.Size + BodyReal.Tolerance];
  // For speed it is rounded here: a whole number is not boxed on its way out.
  return Math.ceil(timeStep * Math.sqrt(gravity.length() / (STIFFNESS * thickness * MAX_CRUSH)));
}

export function levelFor(substeps: number): number {
  let level = 0;
  while (level + 1 < SUBSTEP_LADDER.length && SUBSTEP_LADDER[level] < substeps) level++;
  return level;
}

/** The level for an island, whose bodies this reorders. */
export function levelNeededBy(sim: Simulation, island: IntList): number {
  const forContacts =
    island.length > 1 ||
    flagsOf(sim, island.items[0]) & (BodyFlag.Ballasted | BodyFlag.Tray | BodyFlag.Outweighed)
      ? Math.sqrt(needOfContacts(sim, island))
      : 0;
  let forBodies = 0;
  let present = 0;
  for (let i = 0; i < island.length; i++) {
    const id = island.items[i];
    present = Math.max(present, levelOf(sim, id));
    forBodies = Math.max(forBodies, needOfThinness(sim, id));
    if (flagsOf(sim, id) & BodyFlag.Jointed)
      forBodies = Math.max(forBodies, sim.mechanisms.byBody[id]!.substeps);
  }
  return Math.max(
    levelFor(forBodies),
    levelFor(forContacts),
    Math.min(present, levelFor(HYSTERESIS * forContacts)),
  );
}

/** Whether one body's weight alone would be too much for another, at the level that it has. */
export function couldCrush(sim: Simulation, heavy: number, light: number): boolean {
  const { mass, shape } = sim.handles[light];
  const h = sim.bodies.reals[light * BodyReal.Size + BodyReal.Substep];
  const weight = sim.handles[heavy].mass * sim.settings.gravity.length();
  return weight * h * h > STIFFNESS * mass * 2 * shape.innerRadius * MAX_CRUSH;
}

/**
 * The substeps that a light body needs to stop a heavier one that strikes it. Each substep passes on only about the
 * light one's share of the momentum, and meanwhile the heavy one sinks in.
 */
export function needOfBlow(sim: Simulation, a: number, b: number): number {
  const light = sim.handles[a].mass < sim.handles[b].mass ? a : b;
  if (!outweighs(sim, a + b - light, light)) return 0;
  const { mass, shape } = sim.handles[light];
  const ratio = sim.handles[a + b - light].mass / mass;
  vector.load(sim.solver.bodies, a * SolverBody.Size + SolverBody.Velocity);
  const speed = vector
    .sub(origin.load(sim.solver.bodies, b * SolverBody.Size + SolverBody.Velocity))
    .length();
  return (speed * sim.settings.timeStep * ratio) / (2 * shape.innerRadius * MAX_BLOW);
}
