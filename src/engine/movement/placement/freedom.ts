import { readChoice, readDirection, refuse } from '../../math/input.js';
import { Vec3 } from '../../math/vec3.js';
import type { PlaneOptions, SlidePlane } from './placement-types.js';

const NORMALS = { xz: [0, 1, 0], xy: [0, 0, 1], yz: [1, 0, 0] };
/** An axis whose sine with a plane is above this does not lie in it. */
const IN_PLANE = 1e-6;

/** The unit normal of a plane that is given by name or by a normal. */
export function readPlane(name: string, value: unknown): Vec3 {
  if (typeof value === 'object') return readDirection(name, value);
  return new Vec3().load(NORMALS[readChoice(name, value, Object.keys(NORMALS) as SlidePlane[])], 0);
}

/** Which ways a move may go: anywhere, in a plane, or along a line. */
export class Freedom {
  /** Unit vectors at right angles to each other: those that it may move along, and those that it may not. */
  readonly free: Vec3[];
  readonly locked: Vec3[];

  constructor({ plane, axis }: Pick<PlaneOptions, 'plane' | 'axis'>) {
    const normal = plane === undefined ? undefined : readPlane('plane', plane);
    const line = axis === undefined ? undefined : readDirection('axis', axis);
    if (normal && line && Math.abs(normal.dot(line)) > IN_PLANE) refuse('axis', 'in the plane', axis);
    const first = line ?? normal ?? new Vec3().set(0, 1, 0);
    const second = new Vec3().perpendicular(first);
    const others = [second, new Vec3().cross(first, second)];
    this.free = line ? [line] : normal ? others : [first, ...others];
    this.locked = line ? others : normal ? [normal] : [];
  }

  /** Takes away the part of a vector that is not allowed. */
  confine(vector: Vec3): Vec3 {
    for (const axis of this.locked) vector.addScaled(axis, -vector.dot(axis));
    return vector;
  }

  /** Moves `target` to the nearest point that can be reached from `start`. A locked coordinate keeps its very bits. */
  confineTarget(target: Vec3, start: Vec3): Vec3 {
    const way = this.confine(new Vec3().difference(target, start));
    for (const key of ['x', 'y', 'z'] as const)
      if (this.locked.some((axis) => axis[key] !== 0)) target[key] = start[key] + way[key];
    return target;
  }
}
