import { readBoolean, readNonNegative, readOptions, refuse } from '../../math/input.js';
import type { Vector } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { overlapsOf } from '../placement/measure.js';

/** What `overlapsIn` takes. */
export interface OverlapsInOptions {
  /** Also lists the solid bodies that stand in sensors, such as door swings. Default: false. */
  sensors?: boolean;
  /** False only says who overlaps, which is far quicker for meshes. Each `depth` is then 0. Default: true. */
  depth?: boolean;
  /** The depth up to which bodies only touch, in world units. Default: 0.1 mm, or with a dynamic body the solver's slop. */
  tolerance?: number;
  /** Is asked about each near pair both ways round, and false either way leaves the pair out. Default: all count. */
  filter?: (body: RigidBody, other: RigidBody) => boolean;
}

/** Two bodies that overlap. */
export interface PairOverlap {
  /** The older body. */
  a: RigidBody;
  /** The younger body. */
  b: RigidBody;
  /** How far `b` must move along `normal` to get out, in world units. */
  depth: number;
  /** A unit vector from `a` to `b`. */
  normal: Vector;
  /** Where they overlap, in world space. */
  point: Vector;
}

const isBuilding = ({ type, sensor }: RigidBody): boolean => type === 'fixed' && !sensor;

/**
 * Every pair of bodies that overlaps, deepest first. Touching is not overlapping. Two solid fixed bodies are never
 * a pair, since walls cross at their corners, and nor are two sensors.
 */
export function overlapsIn(
  world: { readonly bodies: readonly RigidBody[] },
  options: OverlapsInOptions = {},
): PairOverlap[] {
  if (!Array.isArray(world?.bodies as unknown))
    refuse('world', 'a world, such as createWorld returns', world);
  readOptions('overlapsIn options', options, ['sensors', 'depth', 'tolerance', 'filter']);
  const { sensors = false, depth = true, tolerance, filter = () => true } = options;
  readBoolean('sensors', sensors);
  readBoolean('depth', depth);
  if (tolerance !== undefined) readNonNegative('tolerance', tolerance);
  if (typeof filter !== 'function') refuse('filter', 'a function', filter);

  const overlaps = world.bodies.flatMap((a) => {
    if (a.sensor && !sensors) return [];
    const counts = (b: RigidBody): boolean =>
      b.serial > a.serial && !(isBuilding(a) && isBuilding(b)) && filter(a, b) && filter(b, a);
    const asked = { sensors, depth, tolerance, filter: counts };
    return overlapsOf(a, asked).map(({ other, ...overlap }) => ({ a, b: other, ...overlap }));
  });
  return overlaps.sort((first, second) => second.depth - first.depth);
}
