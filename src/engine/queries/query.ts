import type { Aabb } from '../math/aabb.js';
import { readBoolean, readGroupNames, readNonNegative, readOptions, refuse } from '../math/input.js';
import type { Vec3, Vector } from '../math/vec3.js';
import type { RigidBody } from '../world/bodies/body-types.js';
import type { Simulation } from '../world/simulation.js';
import { optionsOfPart, withSensors } from '../shapes/part-options.js';
import type { Shape } from '../shapes/shape.js';

/** Which bodies a query sees. */
export interface QueryOptions {
  /** How far a ray or a cast goes, in world units. `overlapShape` ignores it. Default: without end. */
  maxDistance?: number;
  /** Only bodies with one of these in their `collisionGroups`. Default: all bodies. */
  collidesWith?: readonly string[];
  /** Return false to leave a body out. It may run queries of its own. Default: keeps all. */
  filter?: (body: RigidBody) => boolean;
  /** Whether sensors and sensor parts count. Default: false. */
  sensors?: boolean;
}

/** Where a ray or a cast shape first meets a body. */
export interface QueryHit {
  /** The body that was hit. */
  body: RigidBody;
  /** The name of the part that was hit, if it has one. */
  part?: string;
  /** On the body's surface, in world space. */
  point: Vector;
  /** The body's outward unit normal there, in world space. */
  normal: Vector;
  /** How far the ray or the shape went, in world units. */
  distance: number;
}

function nearestFirst(a: QueryHit, b: QueryHit): number {
  return a.distance - b.distance || a.body.serial - b.body.serial;
}

const OPTIONS = ['maxDistance', 'collidesWith', 'filter', 'sensors'];

/** @internal One query's checked options. */
export class Query {
  private readonly options: QueryOptions;

  constructor(options: QueryOptions = {}) {
    readOptions('query options', options, OPTIONS);
    const { maxDistance = Infinity, collidesWith = [], filter, sensors = false } = options;
    if (maxDistance !== Infinity) readNonNegative('maxDistance', maxDistance);
    readGroupNames('collidesWith', collidesWith);
    if (filter !== undefined && typeof filter !== 'function') refuse('filter', 'a function', filter);
    readBoolean('sensors', sensors);
    this.options = options;
  }

  sees(body: RigidBody): boolean {
    const { collidesWith, filter, sensors } = this.options;
    if (body.isAnchor || (body.sensor && !sensors)) return false;
    if (collidesWith && !body.isInAny(collidesWith)) return false;
    return (!filter || filter(body)) && !body.removed;
  }

  /** What the query sees of a body. */
  shapeOf({ shape }: RigidBody): Shape {
    return this.options.sensors ? withSensors(shape) : shape;
  }

  /** `part` is a `Leaf.index` in what `shapeOf` gave. */
  hitOn(body: RigidBody, part: number, point: Vec3, { x, y, z }: Vec3, distance: number): QueryHit {
    // Adding 0 turns -0, which tests tell from 0, into 0.
    const hit: QueryHit = { body, point: point.export(), normal: { x: x + 0, y: y + 0, z: z + 0 }, distance };
    const { name } = optionsOfPart(this.shapeOf(body), part);
    if (name !== undefined) hit.part = name;
    return hit;
  }

  /** The hits that `test` finds as `bounds` moves, nearest first. Unless `all`, only the first is sure. */
  hitsAlong(
    world: Simulation,
    bounds: Aabb,
    direction: Vec3,
    all: boolean,
    test: (body: RigidBody, reach: number) => QueryHit | null,
  ): QueryHit[] {
    const hits: QueryHit[] = [];
    const waiting: RigidBody[] = [];
    let reach = this.options.maxDistance ?? Infinity;
    const visit = (body: RigidBody): void => {
      const hit = this.sees(body) && test(body, reach);
      if (!hit) return;
      hits.push(hit);
      if (!all) reach = hit.distance;
    };
    world.bodiesAlong(bounds, direction, reach, (body) => {
      // A filter may query or change the world, so it must not run in the middle of the tree's walk.
      if (this.options.filter) waiting.push(body);
      else visit(body);
      return reach;
    });
    waiting.forEach(visit);
    return hits.length > 1 ? hits.sort(nearestFirst) : hits;
  }
}
