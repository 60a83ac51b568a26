import { Aabb } from '../../math/aabb.js';
import { readChoice, readNonNegative, readOptions, refuse } from '../../math/input.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { TOUCH } from '../../collision/tolerances.js';
import { shapeDistance, shapesWithin } from '../../collision/distance/shape-distance.js';
import { Separation } from '../../collision/separation.js';
import { boundsOf } from '../../shapes/operations.js';
import type { Shape } from '../../shapes/shape.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import type { SlideOptions, SlidePlane } from './placement-types.js';
import { worldOf } from '../../world/bodies/body.js';

/** Of all the functions together, since a caller may well pass one object to each. */
const OPTIONS = ['gap', 'plane', 'nudge', 'tolerance', 'filter'];
const LOCKED_AXES = { xz: 'y', xy: 'z', yz: 'x' } as const;

/** Another body as one placement call sees it. */
export interface Obstacle {
  readonly body: RigidBody;
  readonly shape: Shape;
  /** Its pose, unless the mover starts in it: see `InitialOverlaps`. */
  readonly transform: Transform;
  /** How deep the mover may be in it and still only touch. */
  readonly tolerance: number;
  ignored: boolean;
}

export function readBody(name: string, value: unknown): RigidBody {
  if ((value as Partial<RigidBody> | null | undefined)?.readTransform) return value as RigidBody;
  return refuse(name, "a body, such as createBody returns or a bodyRef's current value", value);
}

/** A stand-in for a body that tries out poses among its neighbours, so that the body itself moves only once. */
export class Mover {
  readonly body: RigidBody;
  readonly shape: Shape;
  readonly transform = new Transform();
  readonly position = this.transform.position;
  /** `TOUCH` in world units. */
  readonly touch: number;
  readonly gap: number;
  /** The coordinate that the plane leaves as it is. */
  readonly locked: 'x' | 'y' | 'z' | undefined;
  private readonly filter: SlideOptions['filter'];
  private readonly known = new Map<RigidBody, Obstacle | null>();

  constructor(body: RigidBody, options: SlideOptions) {
    this.body = readBody('body', body);
    const { gap = 0, plane, filter } = readOptions('placement options', options, OPTIONS);
    if (filter !== undefined && typeof filter !== 'function') refuse('filter', 'a function', filter);
    const planes = Object.keys(LOCKED_AXES) as SlidePlane[];
    this.locked = plane === undefined ? plane : LOCKED_AXES[readChoice('plane', plane, planes)];
    this.gap = readNonNegative('gap', gap);
    this.filter = filter;
    this.shape = body.shape;
    this.touch = TOUCH * worldOf(body).unitsPerMeter;
    body.readTransform(this.transform);
  }

  /** Takes away the part of a vector that leaves the plane. */
  confine(vector: Vec3): Vec3 {
    if (this.locked) vector[this.locked] = 0;
    return vector;
  }

  bounds(margin: number): Aabb {
    return boundsOf(this.shape, this.transform, new Aabb()).grow(margin + this.touch);
  }

  /** Null for a body that is no obstacle to this one. */
  obstacleFor(other: RigidBody): Obstacle | null {
    let obstacle = this.known.get(other);
    if (obstacle === undefined) this.known.set(other, (obstacle = this.describe(other)));
    return obstacle?.ignored ? null : obstacle;
  }

  obstaclesIn(bounds: Aabb): Obstacle[] {
    if (this.body.removed) return [];
    return worldOf(this.body)
      .bodiesNear(bounds)
      .flatMap((other) => this.obstacleFor(other) ?? []);
  }

  isWithin({ shape, transform }: Pick<Obstacle, 'shape' | 'transform'>, distance: number): boolean {
    return shapesWithin(this.shape, this.transform, shape, transform, distance);
  }

  /** Those that it is deeper in than `tolerance`, or than each one's own. */
  overlapped(tolerance?: number): Obstacle[] {
    return this.obstaclesIn(this.bounds(0)).filter((it) => this.isWithin(it, -(tolerance ?? it.tolerance)));
  }

  separationFrom({ shape, transform }: Obstacle): Separation {
    const separation = new Separation();
    shapeDistance(this.shape, this.transform, shape, transform, separation);
    return separation;
  }

  /** Moves the body to where its stand-in is. A body that has not moved is left asleep. */
  commit(): void {
    if (this.body.getPosition(new Vec3()).sub(this.position).length() > 0)
      this.body.setPosition(this.position);
  }

  private describe(other: RigidBody): Obstacle | null {
    const { body, touch, filter } = this;
    if (other === body || other.sensor || !body.meets(other) || (filter && !filter(other))) return null;
    const settles = body.type === 'dynamic' || other.type === 'dynamic';
    const tolerance = settles ? Math.max(worldOf(body).settings.slop, touch) : touch;
    const transform = other.readTransform(new Transform());
    return { body: other, shape: other.shape, transform, tolerance, ignored: false };
  }
}
