/** Divides a mechanism's joints into the systems that the kernel solves. */
import { type SystemOutline, patternOf } from '../../solver/joint-pattern.js';
import type { SystemGroup } from '../../solver/joint-plan.js';
import { BodyFlag } from '../fields.js';
import type { Constraint } from '../handles.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import type { Mechanism } from './mechanism.js';

/** One for each bit of a mask. */
const COLOURS = 32;

export function isDynamic(sim: Simulation, id: number): boolean {
  return (flagsOf(sim, id) & BodyFlag.Dynamic) !== 0;
}

/** `bodies` are those at the constraints' ends, each once. */
function outlineOf(sim: Simulation, constraints: readonly Constraint[], bodies: number[]): SystemOutline {
  const places = new Map(bodies.map((id, place) => [id, place]));
  const joints = constraints.map(({ idA, idB, settings }) => {
    const { rows, flags } = settings.structure;
    return { bodies: [places.get(idA)!, places.get(idB)!] as const, rows, flags };
  });
  const isBounded = constraints.some(({ settings }) => settings.structure.isBounded);
  return { isDynamic: bodies.map((id) => isDynamic(sim, id)), joints, isBounded };
}

/**
 * Greedy colouring, as for contacts: joints of one colour share no dynamic body. A joint that finds all colours
 * taken, as at a hub, gets one to itself.
 */
function colour(sim: Simulation, constraints: readonly Constraint[]): Constraint[][] {
  const colours = Array.from({ length: COLOURS }, (): Constraint[] => []);
  const taken = new Map<number, number>();
  for (const constraint of constraints) {
    const ends = [constraint.idA, constraint.idB].filter((id) => isDynamic(sim, id));
    const free = ends.reduce((bits, id) => bits & ~(taken.get(id) ?? 0), -1);
    const lowest = free & -free;
    if (free === 0) colours.push([constraint]);
    else colours[31 - Math.clz32(lowest)].push(constraint);
    for (const id of ends) taken.set(id, (taken.get(id) ?? 0) | lowest);
  }
  return colours;
}

function softGroups(sim: Simulation, constraints: readonly Constraint[]): SystemGroup[] {
  return colour(sim, constraints).flatMap((members) => {
    const groups = new Map<string, SystemGroup>();
    for (const constraint of members) {
      const { idA, idB, row, settings } = constraint;
      const key = settings.structure.signature + +isDynamic(sim, idA) + +isDynamic(sim, idB);
      if (!groups.has(key))
        groups.set(key, { pattern: patternOf(outlineOf(sim, [constraint], [idA, idB]))!.words, systems: [] });
      groups.get(key)!.systems.push([idA, idB, row]);
    }
    return [...groups.values()];
  });
}

/** One exact system if that is affordable, or else a soft one for each joint. */
export function divideIntoSystems(
  sim: Simulation,
  constraints: readonly Constraint[],
): Pick<Mechanism, 'key' | 'groups'> {
  const ends = new Set<number>();
  for (const { idA, idB } of constraints) ends.add(idA).add(idB);
  const bodies = [...ends];
  const outline = outlineOf(sim, constraints, bodies);
  const joints = outline.joints.map(
    ({ bodies: [a, b] }, i) => `${a} ${b} ${constraints[i].settings.structure.signature}`,
  );
  const key = `${outline.isDynamic};${joints.join(';')}`;
  const { patterns } = sim.mechanisms;
  if (!patterns.has(key)) patterns.set(key, patternOf(outline));
  const pattern = patterns.get(key);
  if (!pattern) return { key: undefined, groups: softGroups(sim, constraints) };
  const system = [...bodies, ...pattern.order.map((index) => constraints[index].row)];
  return { key, groups: [{ pattern: pattern.words, systems: [system] }] };
}

/** Mechanisms do not affect one another, so those that are built alike are solved side by side, in any order. */
export function groupsFor(mechanisms: readonly Mechanism[]): SystemGroup[] {
  const exact = new Map<string, SystemGroup>();
  for (const { key, groups } of mechanisms) {
    if (key === undefined) continue;
    const [{ pattern, systems }] = groups;
    if (!exact.has(key)) exact.set(key, { pattern, systems: [] });
    exact.get(key)!.systems.push(systems[0]);
  }
  return [...exact.values(), ...mechanisms.flatMap(({ key, groups }) => (key === undefined ? groups : []))];
}
