/** What the step needs to know of a joint or a grab: its frames, and its rows, which are scalar constraints. */
import type { Quat } from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import { Freedom, JointFlag, Role } from '../../solver/joint-layout.js';

/** A place and a rotation: of a body in the world, or of a joint's frame on a body. */
export interface Frame {
  readonly position: Vec3;
  readonly quaternion: Quat;
}

export interface Drive {
  readonly kind: 'motor' | 'servo' | 'spring' | 'friction';
  readonly velocity: number;
  readonly target: number;
  readonly frequency: number;
  readonly dampingRatio: number;
  readonly maxForce: number;
}

export interface Row {
  readonly freedom: Freedom;
  readonly role: Role;
  readonly low: number;
  readonly high: number;
  readonly drive: Drive | undefined;
}

export interface Structure {
  readonly rows: readonly Row[];
  readonly flags: number;
  readonly canBreak: boolean;
  /** Whether any row's impulse has a bound. */
  readonly isBounded: boolean;
  /** Equal for constraints that the kernel lays out alike. */
  readonly signature: string;
}

/** Each change makes a new one, which snapshots share. */
export interface ConstraintSettings {
  /** The frame on the body that is measured from, and on the one that is measured. Their x is the axis. */
  readonly frames: readonly [Frame, Frame];
  readonly structure: Structure;
  readonly breakForce: number;
  readonly breakTorque: number;
  readonly collide: boolean;
  readonly enabled: boolean;
}

export const GAP = [Freedom.GapX, Freedom.GapY, Freedom.GapZ];
export const SPIN = [Freedom.SpinX, Freedom.SpinY, Freedom.SpinZ];

export function isAngular(freedom: Freedom): boolean {
  return freedom >= Freedom.Twist;
}

/** Keeps a freedom within a range: with no row if it is endless, and with a lock if it is one value. */
export function rowsWithin(freedom: Freedom, low: number, high: number): Row[] {
  if (low === -Infinity && high === Infinity) return [];
  return [{ freedom, role: low === high ? Role.Lock : Role.Limit, low, high, drive: undefined }];
}

export function lockedRows(freedoms: readonly Freedom[]): Row[] {
  return freedoms.flatMap((freedom) => rowsWithin(freedom, 0, 0));
}

/** A drive slows as it nears `low` or `high`. */
export function driveRow(freedom: Freedom, drive?: Drive, low = -Infinity, high = Infinity): Row {
  return { freedom, role: Role.Drive, low, high, drive };
}

export function damperRows(): Row[] {
  return [Freedom.AcrossU, Freedom.AcrossV].map((freedom) => ({ ...driveRow(freedom), role: Role.Damper }));
}

function flagFor(freedom: Freedom): number {
  if (freedom <= Freedom.GapZ || freedom >= Freedom.SpinX) return 0;
  return freedom >= Freedom.Distance && freedom <= Freedom.AcrossV
    ? JointFlag.UsesDistance
    : JointFlag.UsesAxes;
}

export function structureOf(rows: readonly Row[], { countsTurns = false, canBreak = false } = {}): Structure {
  const flags = rows.reduce(
    (bits, { freedom }) => bits | flagFor(freedom),
    countsTurns ? JointFlag.CountsTurns : 0,
  );
  const isBounded = canBreak || rows.some(({ role }) => role !== Role.Lock);
  const signature = `${rows.map(({ freedom, role }) => `${freedom}:${role}`).join()} ${flags} ${+canBreak}`;
  return { rows, flags, canBreak, isBounded, signature };
}
