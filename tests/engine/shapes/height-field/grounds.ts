import {
  type BodyOptions,
  createWorld,
  heightField,
  type Shape,
  triangleMesh,
} from 'react-three-bodies/engine';
import { PlaneGeometry } from 'three';

export type Relief = (x: number, z: number) => number;

export const flat: Relief = () => 0;
export const hills: Relief = (x, z) => 0.6 * Math.sin(0.7 * x) * Math.cos(0.9 * z) + 0.05 * x;

/** A terrain as a height field, and as three draws it, less the triangles at holes. Its vertices must fit 32 bits. */
export function groundOf(relief: Relief, size = [16, 12], cells = [32, 12]) {
  const geometry = new PlaneGeometry(size[0], size[1], cells[0], cells[1]).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const heights = Float32Array.from({ length: position.count }, (_, i) =>
    relief(position.getX(i), position.getZ(i)),
  );
  heights.forEach((height, i) => position.setY(i, height || 0));
  const all = Array.from(geometry.index!.array);
  const indices = all.filter((_, i) =>
    all.slice(i - (i % 3), i - (i % 3) + 3).every((corner) => !Number.isNaN(heights[corner])),
  );
  return {
    heights,
    geometry: geometry.setIndex(indices),
    field: heightField(heights, { columns: cells[0] + 1, size }),
    mesh: triangleMesh(position.array, indices),
  };
}

export function worldOn(shape: Shape, options?: Partial<BodyOptions>, world = createWorld()) {
  return { world, ground: world.createBody({ type: 'fixed', shape, ...options }) };
}
