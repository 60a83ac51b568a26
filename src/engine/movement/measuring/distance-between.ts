import { signedDistance, type SignedDistance } from '../../collision/distance/signed-distance.js';
import { TOUCH } from '../../collision/tolerances.js';
import { readOptions } from '../../math/input.js';
import type { Pose } from '../../math/transform.js';
import type { VectorInput } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { worldOf } from '../../world/bodies/body.js';
import { readPlane } from '../placement/freedom.js';
import { readBody } from '../../world/bodies/read-body.js';
import type { SlidePlane } from '../placement/placement-types.js';
import { centreLineOnPlan } from './centre-line.js';
import { placed } from './extent.js';
import { outlineDistance } from './outline-distance.js';

/** What `distanceBetween` takes. */
export interface DistanceOptions {
  /**
   * Measures between the bodies' outlines on this plane, given by two of the world's axes or by a normal, as a floor
   * plan does. Outlines that overlap are 0 apart. Default: it measures in space.
   */
  plane?: SlidePlane | VectorInput;
}

function poseOf(body: RigidBody): Pose {
  return { position: body.getPosition(), quaternion: body.getQuaternion() };
}

/** The signed distance between two bodies where they now stand, as `signedDistance` gives it for shapes. */
export function distanceBetween(a: RigidBody, b: RigidBody, options: DistanceOptions = {}): SignedDistance {
  readBody('a', a);
  readBody('b', b);
  const { plane } = readOptions('distanceBetween options', options, ['plane']);
  if (plane === undefined) return signedDistance(a.shape, poseOf(a), b.shape, poseOf(b));

  const up = readPlane('plane', plane);
  const [first, second] = [placed(a), placed(b)];
  const line = outlineDistance(first, second, up);
  centreLineOnPlan(line, first, second, TOUCH * worldOf(a).unitsPerMeter, up);
  const { start, direction, distance } = line;
  const pointA = start.export();
  return {
    distance,
    normal: direction.export(),
    pointA,
    pointB: start.addScaled(direction, distance).export(),
  };
}
