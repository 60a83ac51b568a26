import { BufferAttribute, BufferGeometry } from 'three';
import { heightField, type HeightFieldOptions, type HeightFieldShape } from '../../engine/index.js';
import { refuse } from '../../engine/math/input.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { stretchedField } from '../../engine/shapes/height-field/field-shape.js';
import { sameValue } from '../same-value.js';
import type { ColliderSource } from './collider-source.js';

/** The vertices and UVs of a turned `PlaneGeometry`, and its triangles less those at holes. */
function fieldGeometry({ grid, bounds }: HeightFieldShape): BufferGeometry {
  const { columns, rows } = grid;
  const positions = new Float32Array(3 * columns * rows);
  const uvs = new Float32Array(2 * columns * rows);
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  const point = new Vec3();
  let end = 0;
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) {
      const triangle = grid.triangleAt(column, row);
      // A NaN would spoil the geometry's bounds, though no triangle uses it.
      if (Number.isNaN(grid.loadVertex(grid.vertexOf(triangle, 0), point).y)) point.y = bounds.min.y;
      point.store(positions, 3 * at);
      uvs[2 * at] = column / (columns - 1);
      uvs[2 * at + 1] = 1 - row / (rows - 1);
      for (let half = triangle; half < triangle + 2; half++) {
        if (grid.has(half)) for (let i = 0; i < 3; i++) indices[end++] = grid.indexOf(grid.vertexOf(half, i));
      }
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('uv', new BufferAttribute(uvs, 2))
    .setIndex(new BufferAttribute(indices.subarray(0, end), 1));
  geometry.computeVertexNormals();
  return geometry;
}

/** A height field, as a collider and as a geometry that draws it. Bad input gives only the collider, which throws. */
export interface DrawnField {
  collider: ColliderSource;
  geometry?: BufferGeometry;
  field?: HeightFieldShape;
}

/** It compares with the field's own copy of the heights, since the caller's last array may have been edited. */
function isMadeOf(
  { grid }: HeightFieldShape,
  heights: ArrayLike<number>,
  { columns, size }: HeightFieldOptions,
): boolean {
  return sameValue([grid.columns, [grid.width, grid.depth], grid.heights], [columns, size, heights]);
}

/** Returns `last` if that is the same field. */
export function drawnField(
  heights: ArrayLike<number>,
  options: HeightFieldOptions,
  last?: DrawnField,
): DrawnField {
  if (last?.field && isMadeOf(last.field, heights, options)) return last;
  let field: HeightFieldShape | undefined;
  const fieldOf = (): HeightFieldShape => (field ??= heightField(heights, options));
  const collider: ColliderSource = {
    inputs: fieldOf,
    fit(_, { x, y, z }) {
      if (Math.min(x, y, z) <= 0) refuse('The scale of a height field', 'above 0 on each axis', [x, y, z]);
      return stretchedField(fieldOf(), x, y, z);
    },
  };
  try {
    return { geometry: fieldGeometry(fieldOf()), collider, field };
  } catch {
    // The binding meets the same error and reports it, so the canvas lives on.
    return { collider };
  }
}
