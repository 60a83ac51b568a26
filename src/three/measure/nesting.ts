/** Which bodies belong together, going by how their objects are nested. */
import type { Object3D } from 'three';
import type { RigidBody } from '../../engine/index.js';
import { bodyObjects } from '../fit/body-objects.js';

/** A body that `createBody` made has none. */
const objectOf = (body: RigidBody): Object3D | undefined => (body as { object?: Object3D }).object;

export function isAtOrBelow(node: Object3D | null | undefined, top: Object3D): boolean {
  while (node && node !== top) node = node.parent;
  return node === top;
}

/** The object of the outermost solid body that a body is nested in. */
function productAround(body: RigidBody): Object3D | undefined {
  let product: Object3D | undefined;
  for (let node = objectOf(body)?.parent; node; node = node.parent)
    if (bodyObjects.get(node)?.bodyAt()?.sensor === false) product = node;
  return product;
}

/** Whether `body` is a sensor nested in a product, and `other` is that product or another part of it. */
export function isZoneOf(body: RigidBody, other: RigidBody): boolean {
  const product = body.sensor && productAround(body);
  return !!product && isAtOrBelow(objectOf(other), product);
}

/** Whether `other` is nested in `body`, and so goes wherever that goes. */
export function carries(body: RigidBody, other: RigidBody): boolean {
  const object = objectOf(body);
  return !!object && isAtOrBelow(objectOf(other)?.parent, object);
}
