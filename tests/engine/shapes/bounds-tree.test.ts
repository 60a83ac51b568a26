import { PlaneGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { triangleMesh } from '../../../src/engine/index.js';
import { seededRandom } from '../../../src/engine/math/random.js';
import { buildTree } from '../../../src/engine/shapes/bounds-tree.js';
import { finish } from '../../../src/engine/shapes/job.js';

const COUNT = 1500;
const random = seededRandom(1);
const cube = (x: number, y: number, z: number, side = 1): number[] => [x, y, z, x + side, y + side, z + side];

describe.each<[string, (i: number) => number[]]>([
  ['at random', () => cube(40 * random(), 40 * random(), 40 * random(), 9 * random() ** 9)],
  ['in a grid far away', (i) => cube(1e9 + (i % 64), 0, i >> 6)],
  ['in one place', () => cube(1, 2, 3)],
  ['ever farther apart', (i) => cube(1.05 ** i, 0, 0)],
  ['with the largest all in one place', (i) => (i % 8 ? cube(random(), random(), 0) : cube(0, 0, 0, 5))],
])('a tree over boxes %s', (_, boxOf) => {
  const items = Array.from({ length: COUNT }, (_, i) => boxOf(i));

  it.each([0, 512])(
    'is tight and shallow, and has each subtree in one run (quick runs of %d)',
    (quickRun) => {
      const { tree, order } = finish(buildTree(Float64Array.from(items.flat()), 2, quickRun));
      let next = 0;
      const heightOf = (node: number): number => {
        const [first, count] = tree.nodes.subarray(2 * node);
        const start = next;
        if (count > 0) expect([first, count <= 2]).toEqual([start, true]);
        next += count;
        const height = count > 0 ? 0 : 1 + Math.max(heightOf(first), heightOf(first + 1));
        const held = Array.from(order.subarray(start, next), (item) => items[item]);
        const tight = held[0].map((_, k) => (k < 3 ? Math.min : Math.max)(...held.map((box) => box[k])));
        expect([...tree.boxes.subarray(6 * node, 6 * node + 6)]).toEqual(tight);
        return height;
      };
      expect(heightOf(0)).toBeLessThan(63);
      expect([next, new Set(order).size]).toEqual([COUNT, COUNT]);
    },
  );
});

it.each([50, 158])('cuts a grid of %i squared cells into boxes that hardly overlap', (cells) => {
  const { attributes, index } = new PlaneGeometry(10, 10, cells, cells);
  const { boxes } = triangleMesh(attributes.position.array, index!.array).tree;
  let area = 0;
  for (let at = 0; at < boxes.length; at += 6)
    area += (boxes[at + 3] - boxes[at]) * (boxes[at + 4] - boxes[at + 1]);
  // Each level of a perfect tree covers the square once.
  expect(area / 100).toBeLessThan(Math.log2(index!.count / 3) + 0.5);
});
