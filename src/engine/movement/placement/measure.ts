import { readBoolean, readNonNegative } from '../../math/input.js';
import { signedDistance, type SignedDistance } from '../../collision/distance/signed-distance.js';
import type { Pose } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { Mover, readBody } from './mover.js';
import type { Bodies, Overlap, OverlapOptions } from './placement-types.js';

/** As a share of the touching distance: the least tolerance, below which rounding would decide. */
const LEAST_TOLERANCE = 1e-5;

function poseOf(body: RigidBody): Pose {
  return { position: body.getPosition(), quaternion: body.getQuaternion() };
}

/** The signed distance between two bodies where they now stand, as `signedDistance` gives it for shapes. */
export function distanceBetween(a: RigidBody, b: RigidBody): SignedDistance {
  return signedDistance(readBody('a', a).shape, poseOf(a), readBody('b', b).shape, poseOf(b));
}

/** The solid bodies that a body overlaps, deepest first. Touching is not overlapping. */
export function overlapsOf(body: Bodies, options: OverlapOptions = {}): Overlap[] {
  const mover = new Mover(body, options);
  let { tolerance } = options;
  if (tolerance !== undefined) {
    tolerance = Math.max(readNonNegative('tolerance', tolerance), LEAST_TOLERANCE * mover.touch);
  }
  const hasDepth = readBoolean('depth', options.depth ?? true);
  const overlaps = mover.overlapped(tolerance).map((obstacle) => {
    if (!hasDepth)
      return { other: obstacle.body, depth: 0, normal: new Vec3().export(), point: mover.position.export() };
    const { distance, normal, pointA, pointB } = mover.separationFrom(obstacle);
    const point = pointA.add(pointB).scale(0.5).export();
    return { other: obstacle.body, depth: -distance, normal: normal.export(), point };
  });
  overlaps.sort((first, second) => second.depth - first.depth);
  // It may stick out through several walls of `within`.
  return overlaps.filter(({ other }, i) => overlaps.findIndex((it) => it.other === other) === i);
}
