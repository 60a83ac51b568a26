import { Matrix4, type Quaternion, Vector3 } from 'three';
import type { ParentTransform } from '../driver/parent-transform.js';
import type { Log } from '../driver/log.js';
import { HAS_NODE_ENV } from '../node-env.js';

declare const process: { env: { NODE_ENV?: string } };

/** The cosine between two axes beyond which a body is visibly out of square. */
const SHEAR_LIMIT = 0.01;

const drawn = new Matrix4();
const x = new Vector3();
const y = new Vector3();
const z = new Vector3();

function isSkewed({ matrix }: ParentTransform, quaternion: Quaternion): boolean {
  drawn.makeRotationFromQuaternion(quaternion).premultiply(matrix).extractBasis(x, y, z);
  x.normalize();
  y.normalize();
  z.normalize();
  return Math.hypot(x.dot(y), y.dot(z), z.dot(x)) > SHEAR_LIMIT;
}

/** A parent that stretches some directions more than others skews what turns inside it. Silent in production. */
export function warnOfSkew(parent: ParentTransform, quaternion: Quaternion, log: Log): void {
  if (HAS_NODE_ENV && process.env.NODE_ENV !== 'production') {
    if (!isSkewed(parent, quaternion)) return;
    log.warn(
      'A body is turned inside a parent with uneven scale, so it is drawn skewed while its collider stays ' +
        'rigid. Put the scale on the body itself.',
    );
  }
}
