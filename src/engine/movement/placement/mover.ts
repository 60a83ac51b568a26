import { Aabb } from '../../math/aabb.js';
import { readBoolean, readNonNegative, readOptions, refuse } from '../../math/input.js';
import type { Quat } from '../../math/quat.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { TOUCH } from '../../collision/tolerances.js';
import { shapeDistance, shapesWithin } from '../../collision/distance/shape-distance.js';
import { Separation } from '../../collision/separation.js';
import { boundsOf } from '../../shapes/operations.js';
import { halfSpace } from '../../shapes/primitives/half-space.js';
import type { Shape } from '../../shapes/shape.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { worldOf } from '../../world/bodies/body.js';
import { depthInside, wallsOf } from './container.js';
import { Freedom } from './freedom.js';
import { readBody } from '../../world/bodies/read-body.js';
import { Group } from './group.js';
import type { Bodies, SlideOptions } from './placement-types.js';

/** Of all the functions together, since a caller may well pass one object to each. */
const OPTIONS =
  'gap plane axis within nudge tolerance depth near maxDistance maxTurn push sensors filter'.split(' ');

/** Another body, or a wall of `within`, as one placement call sees it. */
export interface Obstacle {
  readonly body: RigidBody;
  readonly shape: Shape;
  /** Its pose, unless the mover starts in it: see `InitialOverlaps`. */
  readonly transform: Transform;
  /** As much of the mover as collision groups let it meet, in the mover's frame. */
  readonly met: Shape;
  /** How deep the mover may be in it and still only touch. */
  readonly tolerance: number;
  ignored: boolean;
}

/** A stand-in for some bodies that tries out poses among their neighbours, so that they themselves move only once. */
export class Mover {
  /** The first of `bodies`, whose pose `transform` is. */
  readonly body: RigidBody;
  readonly bodies: readonly RigidBody[];
  readonly shape: Shape;
  readonly transform = new Transform();
  readonly position = this.transform.position;
  /** `TOUCH` in world units. */
  readonly touch: number;
  readonly gap: number;
  readonly freedom: Freedom;
  /** Those of `within`. */
  readonly walls: readonly Obstacle[];
  private readonly group: Group;
  /** The bodies that `shape` is made of. Sensors are left out, unless there is nothing else or they are asked for. */
  private readonly members: readonly RigidBody[];
  private readonly countsSensors: boolean;
  private readonly within: RigidBody | undefined;
  private filter: SlideOptions['filter'];
  private readonly known = new Map<RigidBody, Obstacle | null>();

  /** `firstShape` stands in for the first body's own. */
  constructor(bodies: Bodies, options: SlideOptions & { sensors?: boolean }, firstShape?: Shape) {
    this.group = new Group(bodies, firstShape);
    this.bodies = this.group.bodies;
    [this.body] = this.bodies;
    const { gap = 0, within, filter, sensors = false } = readOptions('placement options', options, OPTIONS);
    if (filter !== undefined && typeof filter !== 'function') refuse('filter', 'a function', filter);
    this.freedom = new Freedom(options);
    this.gap = readNonNegative('gap', gap);
    this.filter = filter;
    this.countsSensors = readBoolean('sensors', sensors);
    const shaped = this.bodies.filter((body) => !body.isAnchor);
    const counted = shaped.filter((body) => sensors || !body.sensor);
    this.members = [counted, shaped, [this.body]].find((list) => list.length > 0)!;
    this.shape = this.group.shapeOf(this.members);
    this.touch = TOUCH * worldOf(this.body).unitsPerMeter;
    this.body.readTransform(this.transform);
    this.within = within === undefined ? within : readBody('within', within);
    this.walls = this.within ? this.describeWalls(this.within) : [];
  }

  /** For a move or a turn, in which a sensor is stopped by nothing but `within`. */
  letSensorsPass(): this {
    if (this.members.every(({ sensor }) => sensor)) this.filter = () => false;
    return this;
  }

  /** Takes away the part of a vector that leaves the plane or the axis. */
  confine(vector: Vec3): Vec3 {
    return this.freedom.confine(vector);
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
    const others = worldOf(this.body).bodiesNear(bounds);
    const walls = this.walls.filter(({ transform }) => crosses(bounds, transform));
    return [...others.flatMap((other) => this.obstacleFor(other) ?? []), ...walls];
  }

  isWithin({ met, shape, transform }: Obstacle, distance: number): boolean {
    return shapesWithin(met, this.transform, shape, transform, distance);
  }

  /** Those that it is deeper in than `tolerance`, or than each one's own. */
  overlapped(tolerance?: number): Obstacle[] {
    return this.obstaclesIn(this.bounds(0)).filter((it) => this.isWithin(it, -(tolerance ?? it.tolerance)));
  }

  firstOverlapped(): Obstacle | undefined {
    return this.obstaclesIn(this.bounds(0)).find((it) => this.isWithin(it, -it.tolerance));
  }

  isFree(): boolean {
    return !this.firstOverlapped();
  }

  separationFrom({ met, shape, transform }: Obstacle): Separation {
    const separation = new Separation();
    shapeDistance(met, this.transform, shape, transform, separation);
    return separation;
  }

  /** Moves the bodies to where their stand-in is. If that has turned, its `rotation` must be given. */
  commit(rotation?: Quat): void {
    this.group.place(this.position, rotation);
  }

  private describe(other: RigidBody): Obstacle | null {
    const { filter } = this;
    if (this.group.has(other) || other === this.within || (other.sensor && !this.countsSensors)) return null;
    const members = this.members.filter((member) => member.meets(other) && !(member.sensor && other.sensor));
    if (members.length === 0 || (filter && !filter(other))) return null;
    const tolerance = this.toleranceOf(members, other);
    const transform = other.readTransform(new Transform());
    const met = this.group.shapeOf(members);
    return { body: other, shape: other.shape, transform, met, tolerance, ignored: false };
  }

  /** Simulated bodies settle a little into things. One that only rides along lends the others no such allowance. */
  private toleranceOf(members: readonly RigidBody[], other: RigidBody): number {
    const settles = other.type === 'dynamic' || members.every(({ type }) => type === 'dynamic');
    return settles ? Math.max(worldOf(other).settings.slop, this.touch) : this.touch;
  }

  private describeWalls(body: RigidBody): Obstacle[] {
    const tolerance = this.toleranceOf(this.members, body);
    const wall = { body, shape: halfSpace(), met: this.shape, tolerance, ignored: false };
    return wallsOf(body).map((transform) => ({ ...wall, transform }));
  }
}

/** Whether some of a box lies outside a wall. */
function crosses({ min, max }: Aabb, wall: Transform): boolean {
  const corner = new Vec3().set(
    (wall.xz > 0 ? min : max).x,
    (wall.yz > 0 ? min : max).y,
    (wall.zz > 0 ? min : max).z,
  );
  return depthInside(wall, corner) <= 0;
}

/** The bodies of some obstacles, each once. */
export function bodiesOf(obstacles: readonly Obstacle[]): RigidBody[] {
  return [...new Set(obstacles.map(({ body }) => body))];
}
