import { readPose } from '../../math/input.js';
import { Transform, type Pose } from '../../math/transform.js';
import type { Vector } from '../../math/vec3.js';
import { readShape } from '../../shapes/read-shape.js';
import type { Shape } from '../../shapes/shape.js';
import { Separation } from '../separation.js';
import { shapeDistance } from './shape-distance.js';

/** How two things stand to each other, in world space: `pointB − pointA = distance × normal`. */
export interface SignedDistance {
  /** In world units. Negative is penetration: moving the second that far along `normal` parts them. */
  distance: number;
  /** A unit vector from the first to the second. */
  normal: Vector;
  /** The point of the first that is nearest to the second, or deepest in it. */
  pointA: Vector;
  /** The point of the second that is nearest to the first, or deepest in it. */
  pointB: Vector;
}

const separation = new Separation();

/**
 * The distance between two placed shapes, with no margins or rounded corners. It is exact for convex shapes. For
 * compounds and meshes it is exact when they are apart, and a short way out when they overlap.
 */
export function signedDistance(shapeA: Shape, poseA: Pose, shapeB: Shape, poseB: Pose): SignedDistance {
  shapeDistance(
    readShape('shapeA', shapeA),
    readPose('poseA', poseA, new Transform()),
    readShape('shapeB', shapeB),
    readPose('poseB', poseB, new Transform()),
    separation,
  );
  const { distance, normal, pointA, pointB } = separation;
  return { distance, normal: normal.export(), pointA: pointA.export(), pointB: pointB.export() };
}
