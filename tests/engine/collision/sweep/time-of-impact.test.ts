import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Sweep } from '../../../../src/engine/collision/sweep/sweep.js';
import { timeOfImpact } from '../../../../src/engine/collision/sweep/time-of-impact.js';
import { box, compound, convexHull, cylinder, halfSpace, sphere } from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { randomTurn, randomVector } from '../../shapes/samples.js';
import {
  contactsOf,
  distanceOf,
  KINDS,
  place,
  randomPlace,
  randomShape,
  reachAlong,
  SLOP,
  terrain,
  turned,
  type Placed,
} from '../placed.js';

const SEEDS = Number(process.env.SEEDS ?? 1);

interface Moving extends Placed {
  travel?: Vector3;
  turn?: Vector3;
}

function sweepOf({ position, quaternion, travel = new Vector3(), turn = new Vector3() }: Moving): Sweep {
  const sweep = new Sweep();
  sweep.pivot.copy(position);
  sweep.quaternion.copy(quaternion);
  sweep.travel.copy(travel);
  sweep.turn.copy(turn);
  return sweep;
}

function at(
  { shape, position, quaternion, travel = new Vector3(), turn = new Vector3() }: Moving,
  time: number,
): Placed {
  const turning = turned(...turn.clone().multiplyScalar(time).toArray());
  return {
    shape,
    position: position.clone().addScaledVector(travel, time),
    quaternion: turning.multiply(quaternion),
  };
}

const impactOf = (a: Moving, b: Moving) => timeOfImpact(a.shape, sweepOf(a), b.shape, sweepOf(b), SLOP, true);

const grounds: [string, Placed][] = [
  ['a thin box', place(box([20, 0.01, 20]), 0, -0.005)],
  ['a flat hull', place(convexHull([-10, 0, -10, 10, 0, -10, 10, 0, 10, -10, 0, 10]))],
  ['a mesh', place(terrain(20, 50))],
  ['a half space', place(halfSpace(), 0, 0, 0, turned(-Math.PI / 2, 0, 0))],
  ['flush parts', place(compound([-5, 5].map((x) => ({ shape: box([10, 1, 20]), position: [x, -0.5, 0] }))))],
];

describe('timeOfImpact', () => {
  it.each(KINDS)('stops a tumbling %s at the first overlap that small steps find', (kind) => {
    const random = seededRandom(KINDS.indexOf(kind));
    for (let i = 0; i < 21 * SEEDS; i++) {
      const [a, b] = [kind, KINDS[i % KINDS.length]].map((k, side): Moving => {
        const body = randomPlace(randomShape(k, random), random, 0.5);
        body.position.x += side ? 2 : -2;
        return {
          ...body,
          travel: randomVector(random).setX(side ? -3 : 3),
          turn: randomVector(random).multiplyScalar(0.5),
        };
      });
      const time = impactOf(a, b);
      const distanceAt = (t: number) => distanceOf(at(a, t), at(b, t)).distance;
      for (let step = 0; step <= 40; step++)
        expect(distanceAt((time * step) / 40)).toBeGreaterThan(-2 * SLOP);
      if (time < 1)
        expect(distanceAt(time)).toBeLessThan(a.shape.volume + b.shape.volume ? -0.9 * SLOP : SLOP);
    }
  });

  describe.each(grounds)('against %s', (_, ground) => {
    it('S2: stops each kind of bullet, in either order, where the contact pushes it back', () => {
      const random = seededRandom(40);
      const bullets = [
        sphere(0.05),
        box([0.1, 0.02, 0.05]),
        randomShape('flat', random),
        randomShape('cone', random),
      ];
      for (const shape of bullets) {
        const travel = new Vector3(random(-1, 1), -4, random(-1, 1));
        const bullet = {
          ...place(shape, random(-1, 1), 2, random(-1, 1), randomTurn(random)),
          travel,
          turn: randomVector(random).multiplyScalar(0.4),
        };
        const time = impactOf(ground, bullet);
        expect(impactOf(bullet, ground)).toBeCloseTo(time, 3);
        expect(Math.abs(reachAlong(at(bullet, time), new Vector3(0, -1, 0)))).toBeLessThan(1.2 * SLOP);
        expect(contactsOf(ground, at(bullet, time), { motion: travel })[0].normal.y).toBeGreaterThan(0.9);
      }
    });

    it('stops a compound by its leading part', () => {
      const dumbbell = compound([-1, 1].map((y) => ({ shape: sphere(0.1), position: [0, y, 0] })));
      expect(impactOf({ ...place(dumbbell, 1, 2), travel: new Vector3(0, -10, 0) }, ground)).toBeCloseTo(
        (0.9 + SLOP) / 10,
        4,
      );
    });

    it('never stops what slides or rolls along it', () => {
      const travel = new Vector3(3, 0, 0);
      const rolling = { travel, turn: new Vector3(0, 0, -6) };
      expect(
        impactOf(ground, { ...place(box([1, 1, 1]), -2, 0.499), travel, turn: new Vector3(0, 0.7, 0) }),
      ).toBe(1);
      expect(impactOf(ground, { ...place(sphere(0.5), -2, 0.499), ...rolling })).toBe(1);
      expect(
        impactOf(ground, { ...place(cylinder(0.5, 1), -2, 0.499, 0, turned(Math.PI / 2, 0, 0)), ...rolling }),
      ).toBe(1);
    });

    it('lets what starts deep in it leave, but not go through', () => {
      const sunk = place(sphere(0.1), 1, 0.05);
      expect(impactOf(ground, { ...sunk, travel: new Vector3(0, 1, 0) })).toBe(1);
      expect(impactOf(ground, { ...sunk, travel: new Vector3(0, -1, 0) })).toBeLessThan(0.02);
    });
  });

  it('lets two loose cards that have cut into one another move on, but holds a card in an immovable one', () => {
    const card = box([0.063, 0.0004, 0.088]);
    const lying = place(card);
    const cutting = {
      ...place(card, 0, 0.02, 0, turned(0, 0, Math.PI / 2)),
      travel: new Vector3(0, -0.002, 0),
    };
    const impact = (isAgainstImmovable: boolean) =>
      timeOfImpact(card, sweepOf(lying), card, sweepOf(cutting), SLOP, isAgainstImmovable);
    expect(impact(false)).toBeGreaterThan(0.1);
    expect(impact(true)).toBeLessThan(0.01);
  });

  it('sees a paddle that only turns hit a ball that is still', () => {
    const paddle = { ...place(box([4, 0.02, 1])), turn: new Vector3(0, 0, 0.75) };
    const ball = place(sphere(0.05), 1.5 * Math.cos(0.4), 1.5 * Math.sin(0.4));
    expect(0.75 * impactOf(paddle, ball)).toBeCloseTo(0.4 - Math.asin((0.06 - SLOP) / 1.5), 3);
  });
});
