import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { hasTriangles, loadCorner } from '../../shapes/mesh/read-triangles.js';
import { firstItemOf } from '../../shapes/read-tree.js';
import type { Shape } from '../../shapes/shape.js';

const point = new Vec3();
const partPlace = new Transform();

/** Some point that belongs to a shape, in its frame. */
function pointOf(shape: Shape): Vec3 {
  if (hasTriangles(shape)) return loadCorner(shape, firstItemOf(shape.tree, 0), 0, point);
  if (shape.kind !== 'compound') return point.copy(shape.mass.center);
  return shape.leaves[0].transform.apply(point, pointOf(shape.leaves[0].shape));
}

/** Whether `ground` is or has a height field that a shape lies under. The shape must not cross its surface. */
export function isUnderground(
  shape: Shape,
  place: Transform,
  ground: Shape,
  groundPlace: Transform,
): boolean {
  if (ground.kind === 'heightField')
    return ground.grid.isOver(groundPlace.applyInverse(point, place.apply(point, pointOf(shape))));
  if (ground.kind !== 'compound') return false;
  for (const { shape: part, transform } of ground.leaves) {
    if (
      part.kind === 'heightField' &&
      isUnderground(shape, place, part, partPlace.compose(groundPlace, transform))
    )
      return true;
  }
  return false;
}
