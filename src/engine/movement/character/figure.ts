import { ShapeCursor } from '../../collision/distance/shape-cursor.js';
import { Quat } from '../../math/quat.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { isConvex } from '../../shapes/convex-shape.js';
import { isAllSensors } from '../../shapes/part-options.js';
import type { HullShape, PrimitiveShape, Shape } from '../../shapes/shape.js';
import { travelOf } from '../../world/bodies/pose.js';
import { limit } from '../../world/bodies/velocity.js';
import { BodyFlag, BodyReal } from '../../world/fields.js';
import type { BodyHandle } from '../../world/handles.js';
import { flagsOf, transformOf } from '../../world/rows.js';
import type { Simulation } from '../../world/simulation.js';
import type { CharacterSettings, CharacterState } from './character-state.js';

// As shares of the distance within which surfaces touch.
/** The gap that a shape with sharp edges keeps, so that it passes over a seam. A rounded one needs none. */
const SKIN = 0.75;
/** How far into that gap a move may go before it counts as stopped. */
const SLACK = 0.5;

const turn = new Quat();
const arm = new Vec3();
const center = new Vec3();
const origin = new Transform();

/** Whether a shape is convex, or a compound of one convex part and any sensors, as `<Collider>`s make. */
export function canWalk(shape: Shape): boolean {
  if (shape.kind !== 'compound') return isConvex(shape);
  return shape.leaves.length === 1 && isConvex(shape.leaves[0].shape) && !isAllSensors(shape);
}

/**
 * The character that is being moved, as its step begins. Places on its way are offsets from `transform`. All of a
 * world's characters take turns with one of these.
 */
export class Figure {
  body!: BodyHandle;
  state!: CharacterState;
  settings!: CharacterSettings;
  /** Its solid part, and where that is. */
  shape!: PrimitiveShape | HullShape;
  readonly transform = new Transform();
  readonly cursor = new ShapeCursor();
  /** Against gravity, or zero if there is none. */
  readonly up = new Vec3();
  gravity = 0;
  /** The height of its lowest point, along `up`. */
  feet = 0;
  /** Half its least width. */
  radius = 0;
  /** It comes to rest `skin` from a surface, and is stopped by one that it would come nearer to than `least`. */
  skin = 0;
  least = 0;

  constructor(readonly sim: Simulation) {}

  /** Takes a character at the position in its state. */
  begin(body: BodyHandle, state: CharacterState, settings: CharacterSettings, whole = body.shape): void {
    const { sim, up, cursor } = this;
    const { touch, gravity, maxSpeed, timeStep } = sim.settings;
    const part = whole.kind === 'compound' ? whole.leaves[0] : null;
    const shape = (this.shape = (part?.shape ?? whole) as PrimitiveShape | HullShape);
    this.body = body;
    this.state = state;
    this.settings = settings;
    this.gravity = limit(up.copy(gravity).scale(-body.settings.gravityScale), maxSpeed / timeStep).length();
    transformOf(sim, body.id, this.transform).position.copy(state.position);
    if (part) this.transform.compose(origin.copy(this.transform), part.transform);
    cursor.open(shape, this.transform);
    cursor.span(up.normalize());
    this.feet = cursor.low;
    this.radius = Math.max(shape.innerRadius, shape.outerRadius / 8);
    this.skin = shape.convexRadius > touch ? 0 : SKIN * touch;
    this.least = this.skin - SLACK * touch;
  }

  /** Whether a surface with this normal can be stood on. */
  isLevel(normal: Vec3): boolean {
    return normal.dot(this.up) >= this.settings.level;
  }

  /** Takes away a vector's part along gravity. */
  flatten(vector: Vec3): Vec3 {
    return vector.addScaled(this.up, -vector.dot(this.up));
  }

  /** The point under its centre at the height of the ground. */
  sole(out: Vec3): Vec3 {
    this.transform.apply(out, this.shape.mass.center);
    return out.addScaled(this.up, this.feet + this.state.ground.height - out.dot(this.up));
  }

  /** Whether a body is solid to it. */
  meets(other: BodyHandle): boolean {
    const { body, sim } = this;
    return other !== body && !other.sensor && body.meets(other) && sim.filters.allows(body, other);
  }

  /** Whether a body is so small and light, as a football is, that it is pushed and not taken for a step. */
  kicks({ type, shape, mass }: BodyHandle): boolean {
    return (
      type === 'dynamic' && shape.outerRadius < this.radius && mass * this.gravity < this.settings.pushForce
    );
  }

  /** How far a body has taken a point in this step, that was at `point` before. */
  carryOf({ id }: BodyHandle, point: Vec3, out: Vec3): Vec3 {
    const { reals } = this.sim.bodies;
    const at = id * BodyReal.Size;
    if (!(flagsOf(this.sim, id) & BodyFlag.Awake)) return out.set(0, 0, 0);
    arm.difference(point, center.load(reals, at + BodyReal.PreviousCenter));
    const { x, y, z, w } = turn.load(reals, at + BodyReal.PreviousQuaternion);
    turn.invert().rotate(center.copy(arm));
    turn.load(reals, at + BodyReal.Quaternion);
    travelOf(reals, at, out);
    // Turning there and back would leave rounding, and keep the character awake.
    const hasTurned = x !== turn.x || y !== turn.y || z !== turn.z || w !== turn.w;
    return hasTurned ? out.add(turn.rotate(center).sub(arm)) : out;
  }
}
