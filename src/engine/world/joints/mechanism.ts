import type { SystemPattern } from '../../solver/joint-pattern.js';
import type { SystemGroup } from '../../solver/joint-plan.js';
import { capacityFor } from '../../storage/store.js';
import type { Constraint, JointHandle } from '../handles.js';

/** What every step reads of a constraint. For speed it is kept in flat arrays, and not reached through objects. */
export const enum Link {
  BodyA,
  BodyB,
  Row,
  Flags,
  Size,
}

/** A constraint's frame on one body, in the body's own space. The arm is from the centre of mass. */
export const enum LocalFrame {
  Arm = 0,
  Quaternion = 3,
  Size = 7,
}

/** Dynamic bodies that joints connect, with those joints. Fixed and kinematic bodies hold it, but are no part of it. */
export interface Mechanism {
  readonly bodies: readonly number[];
  readonly constraints: readonly Constraint[];
  /** A `Link` for each. */
  readonly links: Int32Array;
  /** Those with a drive, and those that can break. */
  readonly driven: readonly Constraint[];
  readonly breakable: readonly JointHandle[];
  /** Whether its joints close a loop, among its bodies or through what holds it. */
  readonly hasLoop: boolean;
  /** Set if it is solved exactly, as one system. Mechanisms that are built alike have the same key. */
  readonly key: string | undefined;
  /** That system, or else its joints as one soft system each. */
  readonly groups: readonly SystemGroup[];
  /** Whether `mass`, `substeps` and its joints' records are up to date with its bodies. See `describe.ts`. */
  isDescribed: boolean;
  mass: number;
  /** How many its joints need. */
  substeps: number;
  /** Its island's level in the solver's plan, or -1 if it is not in the plan. */
  level: number;
  /** Marks it as seen by the search in progress. */
  stamp: number;
}

/** The mechanisms that have been found. They follow from the joints and the bodies' types, so none is ever saved. */
export class Mechanisms {
  readonly byBody: (Mechanism | undefined)[] = [];
  readonly awake: Mechanism[] = [];
  /** By key, for the mechanisms found in this step. Many that are built alike often come at once. */
  readonly patterns = new Map<string, SystemPattern | undefined>();
  /** Two `LocalFrame`s for each row of the solver's joints. */
  localFrames = new Float64Array(0);
  lastStamp = 0;
  /** Whether `awake` has the same members as when the solver's plan was made. */
  isPlanned = true;

  /** Makes room for a row. */
  localFramesFor(row: number): Float64Array {
    const before = this.localFrames;
    if (2 * row * LocalFrame.Size < before.length) return before;
    this.localFrames = new Float64Array(2 * capacityFor(row) * LocalFrame.Size);
    this.localFrames.set(before);
    return this.localFrames;
  }

  of({ idA, idB }: Constraint): Mechanism | undefined {
    return this.byBody[idA] ?? this.byBody[idB];
  }

  /** Whether two bodies were solved as one mechanism in this step. */
  holdsBoth(a: number, b: number): boolean {
    const mechanism = this.byBody[a];
    return mechanism?.stamp === this.lastStamp && mechanism === this.byBody[b];
  }

  /** Drops the mechanisms at both ends of a constraint. They are found again when they are next awake. */
  forget({ idA, idB }: Constraint): void {
    for (const end of [idA, idB]) {
      for (const id of this.byBody[end]?.bodies ?? []) this.byBody[id] = undefined;
    }
  }

  clear(): void {
    this.byBody.length = 0;
  }
}
