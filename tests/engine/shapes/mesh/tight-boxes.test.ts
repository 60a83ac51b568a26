import { CylinderGeometry, TorusKnotGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import type { MeshShape } from '../../../../src/engine/index.js';
import { TightBoxes } from '../../../../src/engine/shapes/mesh/tight-boxes.js';
import { block, meshOf } from '../../movement/placement/furniture.js';

function cornersBelow(mesh: MeshShape, node: number): Vector3[] {
  const [first, count] = mesh.tree.nodes.subarray(2 * node);
  if (count === 0) return [...cornersBelow(mesh, first), ...cornersBelow(mesh, first + 1)];
  const corners = [...mesh.triangles.subarray(3 * first, 3 * (first + count))];
  return corners.map((vertex) => new Vector3().fromArray(mesh.vertices, 3 * vertex));
}

test.each([1e-8, 1, 1e8])(
  'at a size of %f, turned boxes are square and just hold their triangles',
  (size) => {
    for (const geometry of [
      new TorusKnotGeometry(1, 0.2, 40, 6),
      new CylinderGeometry(0.01, 0.01, 3, 8, 9).rotateX(1).rotateY(1),
    ]) {
      const mesh = meshOf(geometry.scale(size, size, size));
      const tight = TightBoxes.of(mesh);
      const nodes = mesh.tree.nodes.length / 2;
      let [turned, worst] = [0, 0];
      for (let node = 0; node < nodes; node++) {
        const at = tight.placeOf(node);
        if (at < 0) continue;
        turned++;
        const axes = [0, 3, 6].map((i) => new Vector3().fromArray(tight.boxes, at + i));
        axes.forEach((axis, i) => {
          const reach = cornersBelow(mesh, node).map((corner) => corner.dot(axis));
          const errors = [
            axis.length() - 1,
            axis.dot(axes[(i + 1) % 3]),
            (Math.min(...reach) - tight.boxes[at + 9 + i]) / size,
            (Math.max(...reach) - tight.boxes[at + 12 + i]) / size,
          ];
          worst = Math.max(worst, ...errors.map(Math.abs));
        });
      }
      expect(worst).toBeLessThan(1e-14);
      expect(turned).toBeGreaterThan(nodes / 2);
    }
  },
);

test("a cube keeps the tree's own boxes", () => {
  const mesh = meshOf(block([1, 1, 1]));
  const places = Array.from({ length: mesh.tree.nodes.length / 2 }, (_, node) =>
    TightBoxes.of(mesh).placeOf(node),
  );
  expect(places.filter((place) => place >= 0)).toEqual([]);
});
