import { expect, test } from 'vitest';
import { boundsOf } from 'react-three-bodies/engine';
import { Box } from '../../../../src/engine/broadphase/tree-nodes.js';
import { Aabb } from '../../../../src/engine/math/aabb.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { type Body, worldOf } from '../../../../src/engine/world/bodies/body.js';
import { leafOf } from '../../../../src/engine/world/rows.js';
import { ground, randomShape, randomTurn, randomVector } from '../scenes.js';

const AXES = ['x', 'y', 'z'] as const;

test.each([1, 0.05])(
  'thrown bodies of size %f stay in their fat boxes, which are snug once they rest',
  (size) => {
    const { world } = ground();
    const random = seededRandom(2);
    const bodies = Array.from({ length: 18 }, (_, kind) =>
      world.createBody({
        shape: randomShape(random, kind, size),
        position: [3 * kind * size, 3 * size, 0],
        quaternion: randomTurn(random),
        linearVelocity: randomVector(random, 3 * size),
        angularVelocity: randomVector(random, 8),
        rollingFriction: 0.3,
      }),
    ) as Body[];
    const room = (body: Body) => {
      const sim = worldOf(body);
      const fat = new Aabb().load(sim.movingTree.nodes.reals, leafOf(sim, body.id) * Box.Size);
      const { min, max } = boundsOf(body);
      return AXES.flatMap((axis) => [min[axis] - fat.min[axis], fat.max[axis] - max[axis]]);
    };
    for (let step = 0; step < 300; step++) {
      world.step();
      expect(Math.min(...bodies.flatMap(room))).toBeGreaterThan(0);
    }
    for (const body of bodies.filter(({ sleeping }) => sleeping))
      expect(Math.max(...room(body))).toBeLessThan(body.shape.outerRadius);
    expect(bodies.filter(({ sleeping }) => sleeping).length).toBeGreaterThan(9);
  },
);
