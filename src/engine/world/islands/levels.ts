/**
 * Each island takes the substeps that it needs, and its level says how many. Dynamic bodies that share a manifold or a
 * joint always have the same level. Finding what an island needs means going through all of it, so that is done only
 * now and then, and when something happens that could change the answer much.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, SolverManifold } from '../../solver/layout.js';
import { IntList } from '../../storage/int-list.js';
import { firstManifold, nextManifold } from '../contacts/manifolds.js';
import { BodyFlag, BodyInt, BodyReal, NONE } from '../fields.js';
import { firstEdge, flagsOf, levelOf, nextEdge, otherBody, setFlag } from '../rows.js';
import { SUBSTEP_LADDER } from '../settings.js';
import type { Simulation } from '../simulation.js';
import { findNeighbours } from './neighbours.js';
import {
  MAX_SQUEEZE,
  couldCrush,
  levelFor,
  levelNeededBy,
  meetsHeavier,
  needOfBlow,
  needOfSqueeze,
  outweighs,
} from './stiffness.js';

/** Every awake island is looked at after this many steps. */
const REVIEW_STEPS = 60;
/** An island of fewer bodies is looked at whenever it gains a contact. One more body changes a larger one little. */
const SMALL_ISLAND = 32;
/** In radians: how far a free top may turn in a substep, a flywheel in a mechanism, and a turntable under its load. */
const TOP_TURN = 0.3;
const FLYWHEEL_TURN = 0.05;
const TURNTABLE_TURN = 0.005;
/** In radians a step. A jointed body that spins faster is a flywheel. */
const FLYWHEEL_SPIN = 1;

const spin = new Vec3();
const island = new IntList();
const neighbours = new IntList();

/** Of two dynamic bodies, the one in the lower row rescales what they share. */
function scalesShared(sim: Simulation, id: number, other: number): boolean {
  return id < other || !(flagsOf(sim, other) & BodyFlag.Dynamic);
}

function scaleWarmStarts(sim: Simulation, id: number, factor: number): void {
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
    if (!scalesShared(sim, id, otherBody(sim, edge))) continue;
    for (let row = firstManifold(sim, edge >> 1); row !== NONE; row = nextManifold(sim, row))
      sim.solver.scaleManifoldImpulses(row, factor);
  }
  for (const { idA, idB, row } of sim.handles[id].constraints)
    if (scalesShared(sim, id, idA + idB - id)) sim.solver.scaleJointImpulses(row, factor);
}

/** Gives a body a level, and brings along what depends on the length of a substep. */
export function setLevel(sim: Simulation, id: number, level: number): void {
  const { reals, ints } = sim.bodies;
  const { type, linearDamping, angularDamping } = sim.handles[id].settings;
  const h = type === 'dynamic' ? sim.settings.levels[level].substep : 0;
  const before = reals[id * BodyReal.Size + BodyReal.Substep];
  if (h !== before && h * before > 0) scaleWarmStarts(sim, id, h / before);
  ints[id * BodyInt.Size + BodyInt.Level] = level;
  reals[id * BodyReal.Size + BodyReal.Substep] = h;
  sim.solver.bodies[id * SolverBody.Size + SolverBody.LinearDamping] = 1 / (1 + h * linearDamping);
  sim.solver.bodies[id * SolverBody.Size + SolverBody.AngularDamping] = 1 / (1 + h * angularDamping);
}

/** Raises a body's island to at least a level. It goes no farther than the bodies that are below that. */
function raiseLevel(sim: Simulation, seed: number, level: number): void {
  if (levelOf(sim, seed) >= level) return;
  setLevel(sim, seed, level);
  for (island.length = 0, island.push(seed); island.length > 0;) {
    findNeighbours(sim, island.pop(), neighbours);
    for (let n = 0; n < neighbours.length; n++) {
      const id = neighbours.items[n];
      if (!(flagsOf(sim, id) & BodyFlag.Dynamic) || levelOf(sim, id) >= level) continue;
      setLevel(sim, id, level);
      island.push(id);
    }
  }
}

function raiseSubsteps(sim: Simulation, id: number, substeps: number): void {
  if (sim.settings.levels.length > 1) raiseLevel(sim, id, levelFor(substeps));
}

function isSmallIsland(sim: Simulation, id: number): boolean {
  return sim.bodies.ints[id * BodyInt.Size + BodyInt.IslandSize] < SMALL_ISLAND;
}

/** Gives a tumbler's island the substeps to follow its spin. */
export function keepUpWithSpin(sim: Simulation, id: number): void {
  const turn =
    spin.load(sim.solver.bodies, id * SolverBody.Size + SolverBody.Spin).length() * sim.settings.timeStep;
  const isFlywheel = flagsOf(sim, id) & BodyFlag.Jointed && turn > FLYWHEEL_SPIN && isSmallIsland(sim, id);
  raiseSubsteps(sim, id, turn / (isFlywheel ? FLYWHEEL_TURN : TOP_TURN));
}

/** Gives a load the substeps to follow the body that carries it round. It creeps with the square of their length. */
export function keepUpWithCarrier(sim: Simulation, load: number, carrier: number): void {
  if (!isSmallIsland(sim, load)) return;
  spin.load(sim.solver.bodies, carrier * SolverBody.Size + SolverBody.Spin);
  const turn = Math.abs(spin.dot(sim.settings.gravity)) * sim.settings.timeStep;
  if (turn > 0) raiseSubsteps(sim, load, turn / (sim.settings.gravity.length() * TURNTABLE_TURN));
}

/** Has a small island's level chosen anew if a contact that pushes has been found to be deep. */
export function watchSqueeze(sim: Simulation, contact: number, a: number, b: number): void {
  const { reals } = sim.bodies;
  const least =
    sim.solver.manifolds[firstManifold(sim, contact) * SolverManifold.Size + SolverManifold.LeastSeparation];
  const tolerance = Math.min(
    reals[a * BodyReal.Size + BodyReal.Tolerance],
    reals[b * BodyReal.Size + BodyReal.Tolerance],
  );
  if (
    least < -MAX_SQUEEZE * tolerance &&
    isSmallIsland(sim, a) &&
    (outweighs(sim, a, b) || outweighs(sim, b, a))
  )
    setFlag(sim, a, BodyFlag.NeedsLevel, true);
}

/** Takes in that two bodies have come to share a manifold. */
export function joinIslands(sim: Simulation, a: number, b: number): void {
  if (!(flagsOf(sim, a) & flagsOf(sim, b) & BodyFlag.Dynamic)) return;
  const { ints } = sim.bodies;
  // A large island is not left with what a small one needed for a moment.
  const lower = levelOf(sim, a) < levelOf(sim, b) ? a : b;
  if (levelOf(sim, a) !== levelOf(sim, b) && !isSmallIsland(sim, lower))
    setFlag(sim, lower, BodyFlag.NeedsLevel, true);
  raiseLevel(sim, a, levelOf(sim, b));
  raiseLevel(sim, b, levelOf(sim, a));
  const atA = a * BodyInt.Size + BodyInt.IslandSize;
  const atB = b * BodyInt.Size + BodyInt.IslandSize;
  const size = (ints[atA] = ints[atB] = Math.max(ints[atA], ints[atB]));
  if (size < SMALL_ISLAND) raiseSubsteps(sim, a, needOfBlow(sim, a, b));
  if (size < SMALL_ISLAND || couldCrush(sim, a, b) || couldCrush(sim, b, a))
    setFlag(sim, a, BodyFlag.NeedsLevel, true);
}

function findIsland(sim: Simulation, seed: number, stamp: number): void {
  const { ints } = sim.bodies;
  island.length = 0;
  island.push(seed);
  ints[seed * BodyInt.Size + BodyInt.Stamp] = stamp;
  for (let i = 0; i < island.length; i++) {
    findNeighbours(sim, island.items[i], neighbours);
    for (let n = 0; n < neighbours.length; n++) {
      const id = neighbours.items[n];
      if (!(flagsOf(sim, id) & BodyFlag.Dynamic) || ints[id * BodyInt.Size + BodyInt.Stamp] === stamp)
        continue;
      ints[id * BodyInt.Size + BodyInt.Stamp] = stamp;
      island.push(id);
    }
  }
}

function isReview(sim: Simulation): boolean {
  return sim.stepCount % REVIEW_STEPS === 0;
}

function chooseLevel(sim: Simulation, seed: number, stamp: number): void {
  findIsland(sim, seed, stamp);
  let level = levelNeededBy(sim, island);
  for (let i = 0; i < island.length && island.length < SMALL_ISLAND; i++) {
    if (!meetsHeavier(sim, island.items[i])) continue;
    setFlag(sim, island.items[i], BodyFlag.Outweighed, true);
    level = Math.max(level, levelFor(needOfSqueeze(sim, island.items[i])));
  }
  // What a blow or a spin has asked for lasts until the next review.
  if (!isReview(sim) && island.length < SMALL_ISLAND)
    for (let i = 0; i < island.length; i++) level = Math.max(level, levelOf(sim, island.items[i]));
  for (let i = 0; i < island.length; i++) {
    const id = island.items[i];
    if (levelOf(sim, id) !== level) setLevel(sim, id, level);
    sim.bodies.ints[id * BodyInt.Size + BodyInt.IslandSize] = island.length;
    // Ballast must go as soon as its load does.
    setFlag(
      sim,
      id,
      BodyFlag.NeedsLevel,
      island.length < SMALL_ISLAND && (flagsOf(sim, id) & BodyFlag.Ballasted) !== 0,
    );
  }
}

/** Chooses a level for each awake island that is due for one. */
export function chooseLevels(sim: Simulation): void {
  if (sim.settings.levels.length < SUBSTEP_LADDER.length) return;
  const { items, length } = sim.awake;
  const { ints } = sim.bodies;
  const due = BodyFlag.Dynamic | (isReview(sim) ? 0 : BodyFlag.NeedsLevel);
  const stamp = sim.newStamp();
  for (let i = 0; i < length; i++) {
    const id = items[i];
    if ((flagsOf(sim, id) & due) === due && ints[id * BodyInt.Size + BodyInt.Stamp] !== stamp)
      chooseLevel(sim, id, stamp);
  }
}
