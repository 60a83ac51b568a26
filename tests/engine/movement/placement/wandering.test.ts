import { PlaneGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import {
  box,
  createWorld,
  distanceBetween,
  dropDown,
  findFreePosition,
  overlapsOf,
  type RigidBody,
  slideTo,
  snapToNearby,
  turnTo,
} from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { randomTurn, randomVector } from '../../shapes/samples.js';
import { everyKind, meshOf, yaw } from './furniture.js';

/** Set PLACEMENT_SEEDS for a longer run. */
const SEEDS = Number(process.env.PLACEMENT_SEEDS ?? 1);
const MOVES = 40;
const HALF = 2;

const cases = Object.keys(everyKind(seededRandom(0))).flatMap((kind, i) =>
  Array.from({ length: 2 * SEEDS }, (_, run) => ({ kind, unit: run % 2 ? 1000 : 1, seed: 1000 * run + i })),
);

test.each(cases)(
  'no moves of a $kind end in an overlap or cross a thin wall ($unit a metre, seed $seed)',
  (given) => {
    const { kind, unit, seed } = given;
    const random = seededRandom(seed);
    const world = createWorld({ unitsPerMeter: unit });
    const anywhere = (reach: number): Vector3 => randomVector(random).multiplyScalar(reach * unit);

    const sheets = [
      meshOf(new PlaneGeometry(20 * unit, 20 * unit, 3, 3)),
      box([20 * unit, 20 * unit, 0.001 * unit]),
    ];
    for (let side = 0; side < 6; side++) {
      const position = new Vector3().setComponent(side % 3, (side < 3 ? HALF : -HALF) * unit);
      const quaternion = [
        [0, 1, 0, 1],
        [1, 0, 0, 1],
        [0, 0, 0, 1],
      ][side % 3];
      world.createBody({ type: 'fixed', shape: sheets[random() > 0.5 ? 1 : 0], position, quaternion });
    }
    for (const shape of Object.values(everyKind(random, unit))) {
      world.createBody({ type: 'fixed', shape, position: anywhere(HALF), quaternion: randomTurn(random) });
    }
    const body = world.createBody({ type: 'kinematic', shape: everyKind(random, unit)[kind] });
    do body.setPosition(anywhere(1));
    while (overlapsOf(body).length > 0);
    expect(findFreePosition(body)).toEqual(body.getPosition());

    const touch = 1e-4 * unit;
    for (let move = 0; move < MOVES; move++) {
      const gap = random() > 0.5 ? 0 : 0.01 * unit;
      const choice = random(-1, 1);
      let blockedBy: RigidBody[] = [];
      if (choice < 0.4) {
        const target = anywhere(choice < -0.3 ? 5 : HALF);
        ({ blockedBy } = slideTo(body, target, { gap }));
        if (blockedBy.length === 0) expect(body.getPosition()).toEqual({ ...target });
      } else if (choice < 0.8) {
        const target = random() > 0.5 ? randomTurn(random) : yaw(random(-3, 3));
        turnTo(body, target, { gap, nudge: random() > 0.5 });
      } else if (choice < 0.9) {
        ({ blockedBy } = dropDown(body));
      } else {
        blockedBy = snapToNearby(body, 0.2 * unit, { gap }).snappedTo.slice(-1);
      }

      const { x, y, z } = body.getPosition();
      const where = `move ${move}, choice ${choice}, gap ${gap}`;
      expect(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)), where).toBeLessThan((HALF + 0.4) * unit);
      expect(
        overlapsOf(body).map(({ depth }) => depth),
        where,
      ).toEqual([]);
      for (const other of blockedBy) {
        expect(distanceBetween(body, other).distance, where).toBeLessThan(gap + 2 * touch);
      }
    }
  },
);
