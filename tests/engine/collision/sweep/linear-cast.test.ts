import { expect, it } from 'vitest';
import { box, capsule, compound, createWorld, cylinder, sphere } from '../../../../src/engine/index.js';

const SHAPES = {
  box: box([1, 1, 1]),
  sphere: sphere(0.5),
  capsule: capsule(0.2, 0.6),
  cylinder: cylinder(0.4, 1),
};

it.each(Object.entries(SHAPES))(
  'lets a %s that is sunk into a floor pass the corner of the next',
  (_, shape) => {
    for (const tile of [box([2, 1, 2]), compound([{ shape: box([2, 1, 2]) }])]) {
      const world = createWorld();
      world.createBody({ shape: box([4, 1, 4]), type: 'fixed', position: [-3, 0, 0] });
      world.createBody({ shape: tile, type: 'fixed' });
      for (let z = 0.9; z < 1.1; z += 0.005) {
        for (const sideways of [-0.02, 0, 0.02]) {
          expect(world.castShape(shape, { position: [-3, 0.999, z] }, [1, 0, sideways])).toBeNull();
        }
      }
    }
  },
);
