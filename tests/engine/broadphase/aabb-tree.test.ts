import { Box3, Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { AabbTree } from '../../../src/engine/broadphase/aabb-tree.js';
import { walkAlong, walkInnerNodes } from '../../../src/engine/broadphase/tree-walks.js';
import { validateTree } from '../../../src/engine/broadphase/validate.js';
import { Aabb } from '../../../src/engine/math/aabb.js';
import { seededRandom } from '../../../src/engine/math/random.js';
import { Vec3 } from '../../../src/engine/math/vec3.js';
import { IntList } from '../../../src/engine/storage/int-list.js';
import { randomVector } from '../world/scenes.js';

const flat = ({ min, max }: Box3) => Float64Array.from([...min, ...max]);
const aabb = (box: Box3) => new Aabb().load(flat(box), 0);
const sorted = (items: Iterable<number>) => [...items].sort((a, b) => a - b);

test('queries and rays agree with brute force through inserts, moves and removals', () => {
  const random = seededRandom(3);
  const vector = (size: number) => new Vector3(...randomVector(random, size));
  const randomBox = () =>
    new Box3().setFromCenterAndSize(vector(10), vector(2).addScalar(random() < 0.02 ? 80 : 2.1));
  const tree = new AabbTree();
  const live = new Map<number, { leaf: number; box: Box3 }>();
  for (let turn = 0; turn < 3000; turn++) {
    const item = Math.floor(random(0, 200));
    const entry = live.get(item);
    const box = randomBox();
    if (!entry) live.set(item, { leaf: tree.insert(aabb(box), item), box });
    else if (random() < 0.6) tree.move(entry.leaf, aabb(entry.box.translate(vector(0.5))));
    else if (random() < 0.7) tree.move(entry.leaf, aabb(entry.box.copy(box)));
    else if (live.delete(item)) tree.remove(entry.leaf);
    if (random() < 0.8) continue;
    expect(validateTree(tree).size).toBe(live.size);

    const meeting = (test: (box: Box3) => boolean) =>
      sorted([...live].filter(([, e]) => test(e.box)).map(([i]) => i));
    const found = new IntList();
    tree.query(aabb(box), found);
    expect(sorted(found.items.subarray(0, found.length))).toEqual(
      meeting((other) => other.intersectsBox(box)),
    );

    const ray = new Ray(vector(12), vector(1).normalize());
    const visited: number[] = [];
    walkAlong(
      tree,
      aabb(new Box3(ray.origin, ray.origin)),
      new Vec3().copy(ray.direction),
      Infinity,
      (i) => (visited.push(i), Infinity),
    );
    expect(sorted(visited)).toEqual(meeting((other) => ray.intersectsBox(other)));
  }
  expect(tree.currentRoot()).toBeGreaterThanOrEqual(0);
  expect(tree.nodes.count).toBe(2 * live.size - 1);
});

test.each([
  ['in a row', 1],
  ['all in one place', 0],
])('boxes added one at a time %s keep the tree shallow', (_, spacing) => {
  const tree = new AabbTree();
  for (let i = 0; i < 2000; i++) {
    tree.insert(
      aabb(new Box3().setFromCenterAndSize(new Vector3(i * spacing, 0, 0), new Vector3(1, 1, 1))),
      i,
    );
    tree.currentRoot();
  }
  let deepest = 0;
  walkInnerNodes(tree, (_bounds, depth) => (deepest = Math.max(deepest, depth)));
  expect(deepest).toBeLessThan(4 * Math.log2(2000));
});

test('a box that crosses a crowd in short moves leaves no large boxes behind it', () => {
  const tree = new AabbTree();
  const at = (x: number) => aabb(new Box3(new Vector3(x, 0, 0), new Vector3(x + 1, 1, 1)));
  const [traveller] = Array.from({ length: 1024 }, (_, i) => tree.insert(at(i), i));
  const totalLength = () => {
    let total = 0;
    tree.currentRoot();
    walkInnerNodes(tree, ({ min, max }) => (total += max.x - min.x));
    return total;
  };
  const before = totalLength();
  for (let x = 0; x < 900; x += 0.9) {
    tree.move(traveller, at(x));
    tree.currentRoot();
  }
  expect(totalLength()).toBeLessThan(1.5 * before);
});
