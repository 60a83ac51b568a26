import {
  boundsOf,
  box,
  connectionsOf,
  distanceBetween,
  dropDown,
  findFreePosition,
  gapAlong,
  overlapsIn,
  overlapsOf,
  resizeTo,
  signedDistance,
  slideTo,
  snapToConnectors,
  snapToNearby,
  turnTo,
} from 'react-three-bodies/engine';
import { seededRandom } from '../../../src/engine/math/random.js';
import { randomTurn, randomVector } from '../../engine/world/scenes.js';
import type { Run } from '../run.js';
import { addGround, fixedShapes, movingShapes } from './props.js';

const everyShape = () => Object.entries({ ...movingShapes(), ...fixedShapes() });

/** A walled room with one of every shape in it, some of them in each other. */
function showroom(run: Run) {
  const world = run.world();
  const random = seededRandom(15);
  addGround(world);
  const room = world.createBody({
    type: 'fixed',
    shape: box([14, 6, 14]),
    position: [0, 3, 0],
    sensor: true,
  });
  for (const x of [-6, 6])
    world.createBody({ type: 'fixed', shape: box([0.02, 4, 12]), position: [x, 2, 0] });
  const bodies = everyShape().map(([name, shape], i) =>
    shape.kind === 'heightField'
      ? world.createBody({ name, type: 'fixed', shape, position: [0, 0.3, 0] })
      : world.createBody({
          name,
          type: 'kinematic',
          shape,
          position: [(i % 5) * 2 - 4, 1.3, Math.floor(i / 5) * 2 - 4],
          quaternion: randomTurn(random),
        }),
  );
  return { world, random, room, bodies: bodies.filter(({ type }) => type === 'kinematic') };
}

export function distancesOfEveryPair(run: Run) {
  const random = seededRandom(16);
  const shapes = everyShape();
  const pose = (reach: number) => ({ position: randomVector(random, reach), quaternion: randomTurn(random) });
  shapes.forEach(([nameA, a], i) => {
    for (const [nameB, b] of shapes.slice(0, i + 1)) {
      for (const reach of [0.3, 2])
        run.note(`${nameA} and ${nameB}`, signedDistance(a, pose(reach), b, pose(reach)));
    }
  });
}

export function queries(run: Run) {
  const { world, random, bodies } = showroom(run);
  let hits = 0;
  for (let i = 0; i < 500; i++) {
    const ray = [[random(-5, 5), random(0.5, 2), random(-5, 5)], randomVector(random, 1)] as const;
    if (run.note('raycast', world.raycast(...ray))?.body.name) hits++;
    run.note('raycastAll', world.raycastAll(...ray, { sensors: true, maxDistance: 9 }));
  }
  for (const { name, shape } of [...bodies, ...bodies]) {
    const pose = { position: [random(-4, 4), random(1, 3), random(-4, 4)], quaternion: randomTurn(random) };
    run.note(`castShape of a ${name}`, world.castShape(shape, pose, [random(-1, 1), -0.3, random(-1, 1)]));
    run.note(`overlapShape of a ${name}`, world.overlapShape(shape, pose));
  }
  run.require('rays hit', hits > 100);
}

export function measuring(run: Run) {
  const { world, random, room, bodies } = showroom(run);
  run.require('some overlap', run.note('overlapsIn', overlapsIn(world)).length > 0);
  bodies.forEach((body, i) => {
    run.note(`bounds of a ${body.name}`, boundsOf(body));
    run.note(`overlaps of a ${body.name}`, overlapsOf(body, { within: room }));
    for (const plane of [undefined, 'xz'] as const) {
      run.note(
        `distance from a ${body.name}`,
        distanceBetween(body, bodies[(i + 7) % bodies.length], { plane }),
      );
      run.note(
        `gap from a ${body.name}`,
        gapAlong(body, [random(-1, 1), 0, random(-1, 1)], { plane, within: room }),
      );
    }
  });
}

export function placement(run: Run) {
  const { world, random, room: within, bodies } = showroom(run);
  let stops = 0;
  for (const [i, body] of bodies.entries()) {
    const moved = i % 6 === 5 ? [body, bodies[i - 1]] : body;
    const note = <T>(what: string, result: T) =>
      run.note(`${what} of a ${body.name}`, [result, body.getPosition(), body.getQuaternion()] as const)[0];
    const free = note(
      'findFreePosition',
      findFreePosition(body, { near: [random(-4, 4), 1, random(-4, 4)], within }),
    );
    if (free) body.setPosition(free);
    stops += note('slideTo', slideTo(moved, [random(-9, 9), 1, random(-9, 9)], { gap: 0.002, within }))
      .blockedBy.length;
    note('dropDown', dropDown(moved));
    note('turnTo', turnTo(moved, randomTurn(random), { nudge: i % 2 === 0, within }));
    note('snapToNearby', snapToNearby(moved, 0.5, { plane: 'xz' }));
  }
  run.require('slides are stopped', stops > 5);
  run.noteWorld(world);
}

export function modularProducts(run: Run) {
  const world = run.world();
  const holes = {
    type: 'hole',
    fits: ['pin'],
    position: [0.01, -0.8, 0],
    quaternion: [0, 1, 0, 1],
    repeat: { step: [0, 0.032, 0], count: 50 },
  };
  world.createBody({ type: 'fixed', shape: box([0.02, 2, 3]), position: [0, 1, 0], connectors: [holes] });
  const [shelf] = [0.43, 1.3, 2.15].map((x) =>
    world.createBody({
      type: 'kinematic',
      shape: box([0.8, 0.1, 0.3]),
      position: [x, 0.53, 0.01],
      quaternion: [0.01, 0.03, 0, 1],
      connectors: [{ type: 'pin', fits: ['hole'], position: [-0.4, 0, 0], quaternion: [0, -1, 0, 1] }],
    }),
  );
  run.note('snapToConnectors', snapToConnectors(shelf, 0.1));
  run.require('the shelf joins', run.note('connectionsOf', connectionsOf(shelf)).length > 0);
  run.require(
    'it makes room',
    run.note('resizeTo', resizeTo(shelf, box([1.2, 0.1, 0.4]), { push: true })).fits,
  );
  run.noteWorld(world);
}
