/**
 * A tray is any dynamic body that carries several things about as heavy as itself: a pallet, a bookcase, a table. While
 * it is solved, each manifold that it has with another dynamic body names a stand-in for it, as
 * `solver/kernel/contacts/stand-ins.ts` explains. Stand-ins take the rows after the last body's.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, SolverManifold, StandIn } from '../../solver/layout.js';
import { IntList } from '../../storage/int-list.js';
import { firstManifold, nextManifold } from '../contacts/manifolds.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt, NONE } from '../fields.js';
import { contactField, firstEdge, flagsOf, nextEdge, otherBody } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { LEVEL_ENOUGH } from './loads.js';

/** A pair that is only near would waste its share. */
const PRESSING = ContactFlag.Solved | ContactFlag.Touching;

/** For each stand-in: the word of the manifold that names it, and the body that it meets. */
const slots = new IntList();
const others = new IntList();
const down = new Vec3();
const normal = new Vec3();

/** Lists a tray's manifolds with the dynamic bodies that it lies on, or else with all the others. */
function listManifolds(sim: Simulation, tray: number, below: boolean): void {
  for (let edge = firstEdge(sim, tray); edge !== NONE; edge = nextEdge(sim, edge)) {
    const other = otherBody(sim, edge);
    const isPressing = (contactField(sim, edge >> 1, ContactInt.Flags) & PRESSING) === PRESSING;
    if (!isPressing || !(flagsOf(sim, other) & BodyFlag.Dynamic)) continue;
    for (let row = firstManifold(sim, edge >> 1); row !== NONE; row = nextManifold(sim, row)) {
      const at = row * SolverManifold.Size;
      const fromA = normal.load(sim.solver.manifolds, at + SolverManifold.Normal).dot(down);
      if ((edge & 1 ? -fromA : fromA) >= LEVEL_ENOUGH !== below) continue;
      slots.push(at + SolverManifold.BodyA + (edge & 1));
      others.push(other);
    }
  }
}

/**
 * Shares one of a tray's `sides` among some stand-ins. Half goes evenly and half by the burden that each meets, so that
 * neither a marble nor an anvil sinks far.
 */
function makeStandIns(sim: Simulation, tray: number, first: number, end: number, sides: number): void {
  const { bodies, bodyInts, manifoldInts, firstStandIn } = sim.solver;
  const { reals } = sim.bodies;
  let total = 0;
  for (let i = first; i < end; i++) total += reals[others.items[i] * BodyReal.Size + BodyReal.Burden];
  for (let i = first; i < end; i++) {
    const at = (firstStandIn + i) * SolverBody.Size;
    const burden = reals[others.items[i] * BodyReal.Size + BodyReal.Burden];
    bodyInts.copyWithin(at, tray * SolverBody.Size, (tray + 1) * SolverBody.Size);
    bodyInts[at + StandIn.Tray] = tray;
    bodies[at + StandIn.Share] = (1 / (end - first) + burden / total) / (2 * sides);
    manifoldInts[slots.items[i]] = firstStandIn + i;
  }
}

/** Makes the stand-ins for the trays that are about to be solved. */
export function bringInStandIns(sim: Simulation, trays: IntList): void {
  const { solver } = sim;
  slots.length = others.length = 0;
  solver.firstStandIn = sim.bodies.end;
  if (trays.length > 0) down.copy(sim.settings.gravity).normalize();
  for (let i = 0; i < trays.length; i++) {
    const tray = trays.items[i];
    const first = slots.length;
    listManifolds(sim, tray, false);
    const middle = slots.length;
    listManifolds(sim, tray, true);
    // A lone support needs no share. Like a floor, it meets the whole tray once the loads have been solved.
    if (slots.length === middle + 1 && !(flagsOf(sim, others.items[middle]) & BodyFlag.Tray))
      slots.length = others.length = middle;
    const end = slots.length;
    // What is below carries as much as all that is above, so each side has half of the tray.
    const sides = first < middle && middle < end ? 2 : 1;
    solver.reserve(solver.firstStandIn + end, 0, 0, 0);
    makeStandIns(sim, tray, first, middle, sides);
    makeStandIns(sim, tray, middle, end, sides);
  }
  solver.standInCount = slots.length;
}

/** Has the manifolds name the trays themselves again. */
export function dismissStandIns({ solver }: Simulation): void {
  for (let i = 0; i < slots.length; i++)
    solver.manifoldInts[slots.items[i]] =
      solver.bodyInts[(solver.firstStandIn + i) * SolverBody.Size + StandIn.Tray];
}
