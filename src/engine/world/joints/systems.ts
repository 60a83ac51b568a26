/** Divides a mechanism's joints into the systems that the kernel solves. */
import { type SystemOutline, type SystemPattern, patternOf } from '../../solver/joint-pattern.js';
import type { SystemGroup } from '../../solver/joint-plan.js';
import { BodyFlag } from '../fields.js';
import type { Constraint } from '../handles.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import type { Mechanism } from './mechanism.js';

/** One for each bit of a mask. */
const COLOURS = 32;

interface System {
  readonly constraints: readonly Constraint[];
  readonly bodies: readonly number[];
  readonly outline: SystemOutline;
  /** Equal for systems with the same outline. */
  readonly key: string;
}

export function isDynamic(sim: Simulation, id: number): boolean {
  return (flagsOf(sim, id) & BodyFlag.Dynamic) !== 0;
}

function systemOf(sim: Simulation, constraints: readonly Constraint[]): System {
  const places = new Map<number, number>();
  const placeOf = (id: number): number => places.get(id) ?? places.set(id, places.size).size - 1;
  const joints = constraints.map(({ idA, idB, settings: { structure } }) => ({
    bodies: [placeOf(idA), placeOf(idB)] as const,
    ...structure,
  }));
  const bodies = [...places.keys()];
  const outline = {
    isDynamic: bodies.map((id) => isDynamic(sim, id)),
    joints,
    isBounded: joints.some(({ isBounded }) => isBounded),
  };
  const key = [outline.isDynamic, ...joints.map(({ bodies, signature }) => `${bodies} ${signature}`)].join(
    ';',
  );
  return { constraints, bodies, outline, key };
}

function wordsOf({ bodies, constraints }: System, { order }: SystemPattern): number[] {
  return [...bodies, ...order.map((index) => constraints[index].row)];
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
  const patterns = new Map<string, SystemPattern>();
  return colour(sim, constraints).flatMap((members) => {
    const groups = new Map<string, SystemGroup>();
    for (const constraint of members) {
      const system = systemOf(sim, [constraint]);
      const { key } = system;
      if (!patterns.has(key)) patterns.set(key, patternOf(system.outline)!);
      const pattern = patterns.get(key)!;
      if (!groups.has(key)) groups.set(key, { pattern: pattern.words, systems: [] });
      groups.get(key)!.systems.push(wordsOf(system, pattern));
    }
    return [...groups.values()];
  });
}

/** One exact system if that is affordable, or else a soft one for each joint. */
export function divideIntoSystems(
  sim: Simulation,
  constraints: readonly Constraint[],
): Pick<Mechanism, 'key' | 'groups'> {
  const system = systemOf(sim, constraints);
  const pattern = patternOf(system.outline);
  if (!pattern) return { key: undefined, groups: softGroups(sim, constraints) };
  return { key: system.key, groups: [{ pattern: pattern.words, systems: [wordsOf(system, pattern)] }] };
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
