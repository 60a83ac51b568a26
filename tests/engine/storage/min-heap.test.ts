import { expect, it } from 'vitest';
import { randomIndex, seededRandom } from '../../../src/engine/math/random.js';
import { MinHeap } from '../../../src/engine/storage/min-heap.js';

it('gives items out as a list that is kept sorted does, the newest of equals first', () => {
  const random = seededRandom(1);
  const heap = new MinHeap<{ id: number; cost: number }>();
  const sorted: { id: number; cost: number }[] = [];
  for (let id = 0; id < 2000; id++) {
    if (random() < (id < 1000 ? 0.7 : 0.2)) {
      const item = { id, cost: randomIndex(random, 30) };
      heap.push(item, item.cost);
      sorted.push(item);
      sorted.sort((a, b) => b.cost - a.cost);
    } else expect(heap.pop()).toBe(sorted.pop());
  }
});
