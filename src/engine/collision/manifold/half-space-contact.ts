import { Transform } from '../../math/transform.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { Corners } from './corners.js';
import { Feature } from './feature.js';
import type { Collision } from './manifold.js';
import { Patch } from './patch.js';

const frame = new Transform();
const feature = new Feature(1);
const nearby = new Corners();
const patch = new Patch();

function addCorners({ items, count }: Corners, { rounding }: ConvexShape, collision: Collision): void {
  for (let i = 0; i < count; i++) {
    const separation = items[i].z - rounding;
    collision.gap = Math.min(collision.gap, Math.max(separation, 0));
    if (separation > collision.margin) continue;
    const corner = patch.add().copy(items[i]);
    corner.z = separation / 2;
    corner.separation = separation;
  }
}

/** A half space's own frame is the contact's, and there is nothing to clip against. */
export function collideHalfSpace(
  plane: Transform,
  shape: ConvexShape,
  place: Transform,
  collision: Collision,
): void {
  frame.relative(plane, place);
  feature.direction.set(-frame.zx, -frame.zy, -frame.zz);
  feature.choose(shape, 0);
  feature.gather(shape, frame, collision);
  nearby.count = patch.count = 0;
  if (shape.kind === 'hull') feature.gatherNearby(shape, frame, collision, nearby);
  addCorners(feature.corners, shape, collision);
  addCorners(nearby, shape, collision);
  patch.isRounded = nearby.count > 0;
  patch.frame.copy(plane);
  patch.write(collision);
}
