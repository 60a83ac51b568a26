/** Small readers for the rows in `fields.ts`. */
import type { AabbTree } from '../broadphase/aabb-tree.js';
import { Quat } from '../math/quat.js';
import type { Transform } from '../math/transform.js';
import { BodyFlag, BodyInt, BodyReal, ContactInt } from './fields.js';
import type { Simulation } from './simulation.js';
import type { Constraint } from './handles.js';

const quaternion = new Quat();

export function flagsOf(sim: Simulation, id: number): number {
  return sim.bodies.ints[id * BodyInt.Size + BodyInt.Flags];
}

export function setFlag(sim: Simulation, id: number, flag: BodyFlag, on: boolean): void {
  const { ints } = sim.bodies;
  const at = id * BodyInt.Size + BodyInt.Flags;
  ints[at] = on ? ints[at] | flag : ints[at] & ~flag;
}

/** Whether it is dynamic, and has a joint or a grab. */
export function isInMechanism(sim: Simulation, id: number): boolean {
  const both = BodyFlag.Jointed | BodyFlag.Dynamic;
  return (flagsOf(sim, id) & both) === both;
}

export function treeOf(sim: Simulation, id: number): AabbTree {
  return flagsOf(sim, id) & (BodyFlag.Dynamic | BodyFlag.Kinematic) ? sim.movingTree : sim.fixedTree;
}

export function leafOf(sim: Simulation, id: number): number {
  return sim.bodies.ints[id * BodyInt.Size + BodyInt.Leaf];
}

export function transformOf(sim: Simulation, id: number, out: Transform): Transform {
  const { reals } = sim.bodies;
  out.position.load(reals, id * BodyReal.Size + BodyReal.Position);
  return out.setRotation(quaternion.load(reals, id * BodyReal.Size + BodyReal.Quaternion));
}

export function firstEdge(sim: Simulation, id: number): number {
  return sim.bodies.ints[id * BodyInt.Size + BodyInt.FirstEdge];
}

/** A contact keeps some fields twice, once for each body. This is the index of the copy for an edge's body. */
export function edgeField(edge: number, field: ContactInt): number {
  return (edge >> 1) * ContactInt.Size + field + (edge & 1);
}

export function nextEdge(sim: Simulation, edge: number): number {
  return sim.contacts.ints[edgeField(edge, ContactInt.NextEdge)];
}

/** The body at the far end of an edge. */
export function otherBody(sim: Simulation, edge: number): number {
  return sim.contacts.ints[edgeField(edge ^ 1, ContactInt.Body)];
}

export function contactField(sim: Simulation, contact: number, field: ContactInt): number {
  return sim.contacts.ints[contact * ContactInt.Size + field];
}

/** Has the next update look at a body's contacts again. */
export function markChanged(sim: Simulation, id: number): void {
  if (flagsOf(sim, id) & BodyFlag.Changed) return;
  setFlag(sim, id, BodyFlag.Changed, true);
  sim.changed.push(id);
}

export function levelOf(sim: Simulation, id: number): number {
  return sim.bodies.ints[id * BodyInt.Size + BodyInt.Level];
}

/** Begins anew the count of how long a body has been at rest. */
export function restartRest({ bodies: { reals } }: Simulation, id: number): void {
  reals[id * BodyReal.Size + BodyReal.RestTime] = reals[id * BodyReal.Size + BodyReal.StayTime] = 0;
}

/** Whether a joint or a grab acts: it is switched on, and so are its bodies. */
export function isActing(sim: Simulation, { idA, idB, settings }: Constraint): boolean {
  return settings.enabled && !((flagsOf(sim, idA) | flagsOf(sim, idB)) & BodyFlag.Disabled);
}
