import type { VectorInput } from '../math/vec3.js';

/** What a world is made with. */
export interface WorldOptions {
  /** In world units a second². Default: `[0, -9.81 × unitsPerMeter, 0]`. */
  gravity?: VectorInput;
  /** Seconds a step. Default: 1/60. */
  timeStep?: number;
  /** Solver passes a step, up to 256; more make stacks stiffer. Default: 4 to 32, as each island's loads need. */
  substeps?: number;
  /** 1000 for millimetres. Scales every tolerance and default. Default: 1. */
  unitsPerMeter?: number;
  /** Whether bodies at rest fall asleep. Default: true. */
  canSleep?: boolean;
  /** `'gjk'` sends every pair through GJK and EPA, with no SAT or closed form. Default: `'auto'`. */
  narrowPhase?: 'auto' | 'gjk';
  /** False, or a runtime without WebAssembly, runs plain JavaScript with the same bits. Default: true. */
  simd?: boolean;
}

/** The options that a running world can change. One given as `undefined` goes back to its default. */
export type WorldSettings = Omit<WorldOptions, 'unitsPerMeter' | 'simd'>;

/** Milliseconds that a step spent in each stage. */
export interface StageTimes {
  /** Finding the pairs whose boxes overlap. */
  broadphase: number;
  /** Finding where those pairs touch, and sweeping fast bodies. */
  narrowphase: number;
  /** Solving contacts and joints. */
  solve: number;
  /** Poses, bounds and sleep. */
  integrate: number;
  /** All stages together. */
  total: number;
}

/** What a world holds and what its last step cost. */
export interface WorldStats {
  /** Which build of the solver runs. */
  backend: 'simd' | 'js';
  /** Bodies of every type. */
  bodies: number;
  /** Those that a step moves. */
  awakeBodies: number;
  /** Pairs whose boxes overlap. */
  pairs: number;
  /** Pairs that touch. */
  contacts: number;
  /** Joints of every type. */
  joints: number;
  /**
   * Milliseconds that the last step took, by stage. After 120 steps in which nothing reads `stats`, only every
   * 120th step is timed, so the next reading may be that old.
   */
  time: StageTimes;
}

/** A world's state at one moment, for `restore`. It is opaque and lives in memory. */
export interface Snapshot {
  /** The step at which it was taken. */
  readonly stepCount: number;
}

/** The options of `restore`. */
export interface RestoreOptions {
  /** Also undoes the making and removing of bodies, joints, characters and vehicles. Old handles work again. Default: false. */
  rewindBodies?: boolean;
}
