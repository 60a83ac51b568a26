/** Writes the plan of `joint-layout.ts`, which tells the kernel what joints to solve together. */
import { Group } from './joint-layout.js';

/** Systems of one pattern that share no dynamic body. */
export interface SystemGroup {
  readonly pattern: readonly number[];
  /** For each system, the rows of its bodies and then those of its joints. */
  readonly systems: (readonly number[])[];
}

function lengthOf({ pattern, systems }: SystemGroup): number {
  return Group.Pattern + pattern.length + systems.length * systems[0].length;
}

export function planLength(groups: readonly SystemGroup[]): number {
  return groups.reduce((sum, group) => sum + lengthOf(group), 0);
}

/** Returns where it ends. */
export function writePlan(groups: readonly SystemGroup[], words: Int32Array, at: number): number {
  for (const group of groups) {
    words[at + Group.SystemCount] = group.systems.length;
    words[at + Group.Length] = lengthOf(group);
    at += Group.Pattern;
    for (const part of [group.pattern, ...group.systems]) {
      words.set(part, at);
      at += part.length;
    }
  }
  return at;
}
