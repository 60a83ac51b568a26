import {
  readBoolean,
  readChoice,
  readCount,
  readOptions,
  readPositive,
  readVector,
  refuse,
} from '../math/input.js';
import { Vec3 } from '../math/vec3.js';
import { TOUCH } from '../collision/tolerances.js';
import type { SolverSettings } from '../solver/solver.js';
import type { WorldOptions } from './world-types.js';

// In metres and seconds. Most follow Erin Catto's Box3D.

/** How far resting bodies may settle into one another. */
const SLOP = 0.005;
/** Speculative contacts are made at this distance, and are recycled through about this much relative motion. */
const TOLERANCE = 0.02;
/** Below this radius a body's tolerances shrink with it. */
const FULL_SIZE = 0.25;
/** Overlap is pushed out no faster, so that bodies made inside one another part calmly. */
const MAX_PUSH_SPEED = 3;
/** Above the speed of sound, and low enough that single precision holds. */
const MAX_SPEED = 400;
/** A body is at rest while no point of it moves faster. */
const SLEEP_SPEED = 0.05;

/** The numbers of substeps that an island may take. Its level is its place in this list. */
export const SUBSTEP_LADDER = [4, 6, 8, 12, 16, 24, 32];
/** Far past the point at which single precision undoes what more substeps gain. */
const MAX_SUBSTEPS = 256;

const NAMES = ['gravity', 'timeStep', 'substeps', 'unitsPerMeter', 'canSleep', 'narrowPhase', 'simd'];

function readSubsteps(value: number): number {
  return readCount('substeps', value, 1) <= MAX_SUBSTEPS
    ? value
    : refuse('substeps', `${MAX_SUBSTEPS} at most`, value);
}

/** A world's options, checked, with every constant in its units. */
export class Settings {
  readonly options: WorldOptions;
  readonly gravity = new Vec3();
  readonly timeStep: number;
  /** By an island's level. If `substeps` is given there is only one. */
  readonly levels: readonly SolverSettings[];
  readonly unitsPerMeter: number;
  readonly canSleep: boolean;
  readonly fastPaths: boolean;
  readonly simd: boolean;
  readonly slop: number;
  readonly tolerance: number;
  readonly fullSize: number;
  readonly touch: number;
  readonly maxPushSpeed: number;
  readonly maxSpeed: number;
  /** How far a body at rest can fall in a step. Contacts are made this much earlier still. */
  readonly fall: number;
  /** A body's slop, and how far it may move in a step and still be resting, as shares of its tolerance. */
  readonly slopShare = SLOP / TOLERANCE;
  readonly restShare: number;

  constructor(given: WorldOptions, previous?: Settings) {
    const options = { ...previous?.options, ...readOptions('world options', given, NAMES) };
    const { unitsPerMeter = 1, timeStep = 1 / 60, substeps } = options;
    const unit = (this.unitsPerMeter = readPositive('unitsPerMeter', unitsPerMeter));
    if (unit < 1e-18 || unit > 1e18) refuse('unitsPerMeter', 'from 1e-18 to 1e18', unit);
    const { gravity = [0, -9.81 * unit, 0], canSleep = true, narrowPhase = 'auto', simd = true } = options;
    this.options = { ...options, gravity: readVector('gravity', gravity, this.gravity) };
    this.timeStep = readPositive('timeStep', timeStep);
    if (timeStep < 1e-12 || timeStep > 1e5) refuse('timeStep', 'from 1e-12 to 1e5 seconds', timeStep);
    this.canSleep = readBoolean('canSleep', canSleep);
    this.fastPaths = readChoice('narrowPhase', narrowPhase, ['auto', 'gjk']) === 'auto';
    this.simd = readBoolean('simd', simd);
    this.slop = SLOP * unit;
    this.tolerance = TOLERANCE * unit;
    this.fullSize = FULL_SIZE * unit;
    this.touch = TOUCH * unit;
    this.maxPushSpeed = MAX_PUSH_SPEED * unit;
    this.maxSpeed = MAX_SPEED * unit;
    this.fall = Math.min(this.gravity.length() * timeStep * timeStep, this.tolerance);
    this.restShare = (SLEEP_SPEED * timeStep) / TOLERANCE;
    const { slop } = this;
    const counts = substeps === undefined ? SUBSTEP_LADDER : [readSubsteps(substeps)];
    this.levels = counts.map((count) => ({ substeps: count, substep: timeStep / count, slop }));
  }
}
