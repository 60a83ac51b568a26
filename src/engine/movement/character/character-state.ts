import { readNonNegative, readOptions, readPositive, refuse } from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import type { BodyHandle } from '../../world/handles.js';
import type { CharacterOptions } from './character-types.js';

export const CHARACTER_OPTIONS = ['stepHeight', 'maxSlope', 'snap', 'mass', 'pushForce'] as const;

/** A slope that is built at exactly the limit can be walked, whatever the rounding of its cosine. */
const ROUNDING = 1e-6;
/** The cosine of 89.9°. A wall is never ground. */
const LEAST_LEVEL = 0.002;

/** A character's options, checked and in world units. They are replaced and never changed. */
export class CharacterSettings {
  readonly options: CharacterOptions;
  readonly stepHeight: number;
  readonly snap: number;
  readonly mass: number;
  readonly pushForce: number;
  /** The cosine of `maxSlope`. */
  readonly level: number;

  constructor(given: CharacterOptions, unit: number, previous?: CharacterSettings) {
    this.options = { ...previous?.options, ...readOptions('character options', given, CHARACTER_OPTIONS) };
    const { stepHeight = 0.35 * unit, snap = 0.3 * unit, maxSlope = 0.87 } = this.options;
    const { mass = 70, pushForce = 500 * unit } = this.options;
    this.stepHeight = readNonNegative('stepHeight', stepHeight);
    this.snap = readNonNegative('snap', snap);
    this.mass = readPositive('mass', mass);
    this.pushForce = readNonNegative('pushForce', pushForce);
    if (readNonNegative('maxSlope', maxSlope) > Math.PI / 2)
      refuse('maxSlope', 'in radians, from 0 to π/2', maxSlope);
    const cosine = new Quat().setRotationVector(new Vec3().set(2 * maxSlope, 0, 0)).w;
    this.level = Math.max(cosine - ROUNDING, LEAST_LEVEL);
  }
}

/** Where a character stands. */
export class Footing {
  /** Null in the air. */
  body: BodyHandle | null = null;
  /** Both in world space. */
  readonly point = new Vec3();
  readonly normal = new Vec3();
  /** How far the ground is above the shape's lowest point, as the edge of a step is under a capsule. */
  height = 0;

  copy(other: Footing): void {
    this.body = other.body;
    this.point.copy(other.point);
    this.normal.copy(other.normal);
    this.height = other.height;
  }
}

/** All that one step of a character hands on to the next. */
export class CharacterState {
  readonly ground = new Footing();
  /** Where the last step left the body. If it is elsewhere, it has been teleported. */
  readonly position = new Vec3();
  /** Whether it has been made or teleported since the last step, and so may be anywhere. */
  isPlaced = true;
  /** Whether another step would change nothing, unless its surroundings do. */
  isResting = false;

  /** What `move` asked for. */
  readonly wish = new Vec3();
  /** How fast it rises in the air, on top of `drift`. */
  rise = 0;
  /** Velocity that is not its own doing: from a blow, and in the air from the ground that it left. */
  readonly drift = new Vec3();
  /** Whether a wall stopped that in the last step, so that it can give way no further. */
  isPinned = false;
  /** How fast the ground took it along in the last step. */
  readonly carried = new Vec3();
  /** How fast it moved in all. */
  readonly velocity = new Vec3();

  /** The force with which it presses on dynamic ground, and how fast that ground was rising. */
  load = 0;
  groundRise = 0;
  /** The share of its weight that has had time to bear. */
  borne = 0;

  /** It keeps the ground's velocity. */
  leaveGround(rise: number): void {
    this.ground.body = null;
    this.drift.add(this.carried);
    this.carried.set(0, 0, 0);
    this.rise = rise;
    this.isResting = false;
    this.load = this.borne = 0;
  }

  /** Forgets its ground and its fall, but not a jump. Returns `position`, to be filled. */
  place(): Vec3 {
    this.leaveGround(Math.max(0, this.rise));
    this.drift.set(0, 0, 0);
    this.isPlaced = true;
    return this.position;
  }

  /** Its feet take over its drift. */
  land(up: Vec3): void {
    this.groundRise = this.rise + this.drift.dot(up);
    this.rise = 0;
    this.carried.copy(this.drift);
    this.drift.set(0, 0, 0);
  }

  copy(other: CharacterState): this {
    this.ground.copy(other.ground);
    this.position.copy(other.position);
    this.isPlaced = other.isPlaced;
    this.isResting = other.isResting;
    this.wish.copy(other.wish);
    this.rise = other.rise;
    this.drift.copy(other.drift);
    this.isPinned = other.isPinned;
    this.carried.copy(other.carried);
    this.velocity.copy(other.velocity);
    this.load = other.load;
    this.groundRise = other.groundRise;
    this.borne = other.borne;
    return this;
  }
}
