import type { Vector, VectorInput } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';

/** How a character walks. The defaults suit a person, and are scaled by `unitsPerMeter`. */
export interface CharacterOptions {
  /** The highest step that it walks up, in world units. Default: 0.35 m. */
  stepHeight?: number;
  /** The steepest ground that it stands on, in radians. It slides down what is steeper. Default: 0.87, or 50°. */
  maxSlope?: number;
  /** The deepest drop that it follows without leaving the ground, in world units. Default: 0.3 m. */
  snap?: number;
  /** What it weighs on dynamic ground, and how hard it is to knock aside, in kilograms. Default: 70. */
  mass?: number;
  /** The most force with which it pushes dynamic bodies, in kg × world units / s². Default: 500 N. */
  pushForce?: number;
}

/** What a character stands on. */
export interface CharacterGround {
  /** The body under its feet. */
  body: RigidBody;
  /** Where the two touch, in world space. */
  point: Vector;
  /** The ground's unit normal, in world space. On the edge of a step it is the tread's. */
  normal: Vector;
}

/** Walks a kinematic body through its world, step by step. */
export interface Character {
  /** Whether it stands on something no steeper than `maxSlope`. */
  readonly grounded: boolean;
  /** What it stands on, or null. */
  readonly ground: CharacterGround | null;
  /**
   * Sets the wanted velocity across the ground, in world space. It lasts until the next call, and steers in the air too.
   * The part along gravity is left out.
   */
  move(velocity: VectorInput): void;
  /** Leaves the ground upwards at this speed, on top of the ground's own. Returns whether it was on the ground. */
  jump(speed: number): boolean;
  /** How fast it really moved in the last step, in world space. */
  getVelocity<T extends Vector = Vector>(target?: T): T;
  /** Changes the options that are given. `undefined` brings back a default. */
  set(options: CharacterOptions): void;
  /** Leaves the body standing where it is, as a plain kinematic one. Removing the body does this too. */
  remove(): void;
}
