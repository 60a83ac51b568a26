import { BufferGeometry, Float32BufferAttribute } from 'three';
import type { HullShape } from '../../engine/index.js';
import { unpackLists } from '../../engine/shapes/polytope.js';

/** A hull's faces as flat-shaded triangles. */
export function hullGeometry({ core: { vertices, faces } }: HullShape): BufferGeometry {
  const positions: number[] = [];
  for (const corners of unpackLists(faces)) {
    for (let corner = 2; corner < corners.length; corner++) {
      for (const at of [0, corner - 1, corner]) {
        positions.push(...vertices.subarray(3 * corners[at], 3 * corners[at] + 3));
      }
    }
  }
  const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
  geometry.computeVertexNormals();
  return geometry;
}
