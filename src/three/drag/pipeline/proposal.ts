import type { Quaternion, Vector3 } from 'three';

/** A pose within this many metres and radians of another is the same. */
export const UNMOVED = 1e-4;

/** A pose in world space. */
export interface Placing {
  readonly position: Vector3;
  readonly rotation: Quaternion;
}

/** A pose on its way through the pipeline. Each stage makes a new one. */
export interface Proposal extends Placing {
  /** Of the plane in which it slides and turns there. */
  readonly normal: Vector3;
  /** Whether it is on another surface than the body is, so that no way leads there. */
  readonly isLeap?: boolean;
  /** The outward normal of the wall that its back is against. */
  readonly wall?: Vector3;
}

/** How far one pose is above another's plane. */
export function riseOf({ position }: Placing, from: Placing, normal: Vector3): number {
  return position.clone().sub(from.position).dot(normal);
}

export function isSameRotation(a: Quaternion, b: Quaternion): boolean {
  return a.angleTo(b) < UNMOVED;
}
