import type { Transform } from '../../math/transform.js';
import { operationsOf } from '../../shapes/operations.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { Corners } from '../../shapes/corners.js';
import { ContactFeature } from './contact-feature.js';
import type { Collision } from '../collision.js';
import { Patch } from './patch.js';

const feature = new ContactFeature(1);
const nearby = new Corners();
const patch = new Patch();

function addCorners({ items, count }: Corners, { convexRadius }: ConvexShape, collision: Collision): void {
  for (let i = 0; i < count; i++) {
    const separation = items[i].z - convexRadius;
    collision.gap = Math.min(collision.gap, Math.max(separation, 0));
    if (separation > collision.margin) continue;
    const corner = patch.add().copy(items[i]);
    corner.z = separation / 2;
    corner.separation = separation;
  }
}

/**
 * All the points of a shape that are within the margin of a half space, valid until the next call. Its own frame is the
 * contact's, and there is nothing to clip against.
 */
export function patchOnHalfSpace(
  plane: Transform,
  shape: ConvexShape,
  place: Transform,
  collision: Collision,
): Patch {
  const frame = feature.frame.relative(plane, place);
  const operations = operationsOf(shape);
  feature.direction.set(-frame.zx, -frame.zy, -frame.zz);
  feature.choose(shape, operations, 0);
  feature.gather(shape, operations, collision);
  nearby.count = patch.count = 0;
  if (shape.kind === 'hull') feature.gatherNearby(shape, collision, nearby);
  addCorners(feature.corners, shape, collision);
  addCorners(nearby, shape, collision);
  patch.spansFaces = nearby.count > 0;
  patch.frame.copy(plane);
  return patch;
}
