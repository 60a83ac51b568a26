import { BufferGeometry, Float32BufferAttribute } from 'three';
import type { HullShape } from '../engine/index.js';

/** A hull's faces as flat-shaded triangles. */
export function hullGeometry({ core: { vertices, faceStarts, faceVertices } }: HullShape): BufferGeometry {
  const positions: number[] = [];
  for (let face = 0; face + 1 < faceStarts.length; face++) {
    const first = faceStarts[face];
    for (let corner = first + 2; corner < faceStarts[face + 1]; corner++) {
      for (const at of [first, corner - 1, corner]) {
        positions.push(...vertices.subarray(3 * faceVertices[at], 3 * faceVertices[at] + 3));
      }
    }
  }
  const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
  geometry.computeVertexNormals();
  return geometry;
}
