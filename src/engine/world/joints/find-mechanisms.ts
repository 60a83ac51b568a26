/** Finds the mechanisms from the awake bodies, so that a sleeping one is never looked at. */
import { Role } from '../../solver/joint-layout.js';
import { BodyInt } from '../fields.js';
import type { Constraint, JointHandle } from '../handles.js';
import { isActing, isInMechanism, levelOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { describeMechanism } from './describe.js';
import { Link, type Mechanism } from './mechanism.js';
import { divideIntoSystems, groupsFor, isDynamic } from './systems.js';

/** By the age of their bodies, so that the order in which the joints were made has no effect. */
function sortByBodies(sim: Simulation, constraints: Constraint[]): Constraint[] {
  const serial = (id: number): number => sim.bodies.ints[id * BodyInt.Size + BodyInt.Serial];
  const older = ({ idA, idB }: Constraint): number => Math.min(serial(idA), serial(idB));
  const younger = ({ idA, idB }: Constraint): number => Math.max(serial(idA), serial(idB));
  return constraints.sort((a, b) => younger(a) - younger(b) || older(a) - older(b));
}

function linksOf(constraints: readonly Constraint[]): Int32Array {
  const links = new Int32Array(constraints.length * Link.Size);
  constraints.forEach(({ idA, idB, row, settings }, i) =>
    links.set([idA, idB, row, settings.structure.flags], i * Link.Size),
  );
  return links;
}

function findMechanism(sim: Simulation, seed: number): Mechanism {
  const bodies = new Set([seed]);
  const found = new Set<Constraint>();
  for (const id of bodies) {
    for (const constraint of sim.handles[id].constraints) {
      if (!isActing(sim, constraint)) continue;
      found.add(constraint);
      const other = constraint.idA + constraint.idB - id;
      if (isDynamic(sim, other)) bodies.add(other);
    }
  }
  const constraints = sortByBodies(sim, [...found]);
  // All that is not dynamic counts as one body. A tree has one joint fewer than it has bodies.
  const isHeld = constraints.some(({ idA, idB }) => !bodies.has(idA) || !bodies.has(idB));
  // For speed, each step goes through the joints' records in the order in which they lie in memory.
  const byRow = [...constraints].sort((a, b) => a.row - b.row);
  const mechanism = {
    // Their masses are added up, so their order too must not depend on the seed.
    bodies: [...bodies].sort((a, b) => sim.handles[a].serial - sim.handles[b].serial),
    constraints: byRow,
    links: linksOf(byRow),
    driven: constraints.filter(({ settings }) =>
      settings.structure.rows.some(({ role }) => role === Role.Drive),
    ),
    // Only joints have a strength.
    breakable: constraints.filter(({ settings }) => settings.structure.canBreak) as JointHandle[],
    hasLoop: constraints.length >= bodies.size + +isHeld,
    ...divideIntoSystems(sim, constraints),
    isDescribed: false,
    mass: 0,
    substeps: 0,
    level: -1,
    stamp: 0,
  };
  const { byBody } = sim.mechanisms;
  while (byBody.length < sim.bodies.end) byBody.push(undefined);
  for (const id of bodies) byBody[id] = mechanism;
  return mechanism;
}

export function findAwakeMechanisms(sim: Simulation): void {
  const { byBody, awake } = sim.mechanisms;
  if (sim.solver.jointRows.count === 0 && awake.length === 0) return;
  const stamp = ++sim.mechanisms.lastStamp;
  let count = 0;
  let isSame = true;
  for (let i = 0; i < sim.awake.length; i++) {
    const id = sim.awake.items[i];
    if (!isInMechanism(sim, id)) continue;
    const mechanism = byBody[id] ?? findMechanism(sim, id);
    if (mechanism.stamp === stamp) continue;
    if (!mechanism.isDescribed) describeMechanism(sim, mechanism);
    isSame &&= mechanism.stamp > 0 && mechanism.stamp === stamp - 1;
    mechanism.stamp = stamp;
    awake[count++] = mechanism;
  }
  sim.mechanisms.isPlanned = isSame && count === awake.length;
  if (count < awake.length) awake.length = count;
}

/** Gives the solver a new plan, if the awake mechanisms or their levels are not the same as in the last step. */
export function planMechanisms(sim: Simulation): void {
  const { mechanisms } = sim;
  const { awake } = mechanisms;
  for (let i = 0; i < awake.length; i++) {
    const level = levelOf(sim, awake[i].bodies[0]);
    mechanisms.isPlanned &&= level === awake[i].level;
    awake[i].level = level;
  }
  if (!mechanisms.isPlanned) replan(sim);
}

function replan({ mechanisms, solver, settings }: Simulation): void {
  mechanisms.isPlanned = true;
  mechanisms.patterns.clear();
  solver.planJoints(
    settings.levels.map((_, i) => groupsFor(mechanisms.awake.filter(({ level }) => level === i))),
  );
}
