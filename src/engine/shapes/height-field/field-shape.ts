/** Apart from the maker, so that an app that only scales shapes downloads neither the grid nor its tree. */
import { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import { readSize } from '../limits.js';
import { sheetVolume } from '../mass.js';
import { uprightMass } from '../primitives/common.js';
import type { HeightFieldShape } from '../shape.js';
import type { GridTree } from './grid-tree.js';
import type { HeightGrid } from './height-grid.js';

/** @internal */
export function fieldOf(grid: HeightGrid, tree: GridTree): HeightFieldShape {
  const bounds = new Aabb().load(tree.boxes, 6 * tree.locate(0));
  const size = new Vec3().difference(bounds.max, bounds.min);
  const [x, y, z] = [size.x, size.y, size.z].map((side) => (side * side) / 12);
  const mass = uprightMass(sheetVolume(size.x * size.z), y + z, x + z, x + y);
  mass.center.copy(bounds.min).addScaled(size, 0.5);
  return {
    kind: 'heightField',
    volume: 0,
    mass,
    bounds,
    innerRadius: 0,
    outerRadius: size.length() / 2,
    grid,
    tree,
  };
}

/** @internal A field that is stretched along each axis by a factor above 0. It shares the heights. */
export function stretchedField(field: HeightFieldShape, x: number, y: number, z: number): HeightFieldShape {
  if (x === 1 && y === 1 && z === 1) return field;
  const grid = field.grid.scaled(x, y, z);
  readSize('heightField width', grid.width);
  readSize('heightField depth', grid.depth);
  readSize(
    'The greatest height of a scaled field',
    y * Math.max(-field.bounds.min.y, field.bounds.max.y),
    true,
  );
  return fieldOf(grid, field.tree.over(grid));
}
