import {
  applySave,
  decompose,
  loadShape,
  loadWorld,
  saveShape,
  saveWorld,
  type Shape,
  sweptShape,
} from 'react-three-bodies/engine';
import { seededRandom } from '../../../src/engine/math/random.js';
import { arena, pickFrom, randomCalls } from '../../engine/world/random-calls.js';
import type { Run } from '../run.js';
import { addGround, fixedShapes, movingShapes, pour, torus } from './props.js';

/** The bytes of a world that an earlier release saved. A shell cannot be counted on to read files. */
declare const STORED_SAVE: number[];

export function shapesAndTheirBytes(run: Run) {
  const moving = movingShapes();
  const shapes = Object.entries<Shape>({
    ...moving,
    ...fixedShapes(),
    fine: decompose(...torus(1, 0.3), { tolerance: 0.01 }),
  });
  for (const name of ['box', 'cone', 'hull', 'hammer']) {
    const shape = moving[name];
    shapes.push([`swung ${name}`, sweptShape(shape, { anchor: [0.4, 0, 0], axis: [0, 1, 0.2], angle: 1.9 })]);
    shapes.push([`slid ${name}`, sweptShape(shape, { offset: [0.3, 0.1, 0.7] })]);
  }
  for (const [name, shape] of shapes) {
    const loaded = loadShape(run.note(`saveShape of a ${name}`, saveShape(shape)));
    run.note(
      `size and mass of a ${name}`,
      [shape, loaded].map(({ bounds, volume, mass }) => [bounds, volume, mass]),
    );
  }
}

export function snapshotsAndSaves(run: Run) {
  const world = run.world();
  addGround(world);
  const [first] = pour(world, Object.values(movingShapes()), seededRandom(17));
  first.userData = { name: 'ü\u{1f9f1}', price: 0.1 + 0.2 };
  run.step(world, 60);
  const [snapshot, bytes] = [world.snapshot(), saveWorld(world)];
  run.step(world, 30);
  const ending = world.hash();
  first.remove();
  world.restore(snapshot, { rewindBodies: true });
  run.step(world, 30);
  run.require('a snapshot replays', world.hash() === ending);
  const loaded = run.watch(loadWorld(bytes, { simd: run.simd }));
  run.step(loaded, 30);
  run.require('a save replays', loaded.hash() === ending);
  run.note('applySave', applySave(world, run.note('without caches', saveWorld(loaded, { caches: false }))));
  run.step(world, 30);
}

export function aStoredSave(run: Run) {
  run.step(run.watch(loadWorld(new Uint8Array(STORED_SAVE), { simd: run.simd })), 120);
}

export function randomCallsOfEveryKind(run: Run) {
  for (const seed of [18, 19, 20, 21]) {
    const random = seededRandom(seed);
    const world = run.watch(arena(random, run.simd));
    for (let call = 0; call < 400; call++) {
      const { comingAndGoing, others } = randomCalls(world, random);
      pickFrom<() => unknown>(random, random() < 0.25 ? comingAndGoing : others)();
      run.note(`seed ${seed}, call ${call}`, world.hash());
    }
    run.noteWorld(world);
  }
}
