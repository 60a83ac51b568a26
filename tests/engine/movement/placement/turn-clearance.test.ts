/** A turn skips the steps that it has proved clear. These tests measure every pose on the way. */
import { Quaternion, SphereGeometry, TorusKnotGeometry } from 'three';
import { expect, test } from 'vitest';
import { createWorld, halfSpace, signedDistance, turnTo } from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { randomTurn, randomVector } from '../../shapes/samples.js';
import { everyKind, meshOf } from './furniture.js';

test.each([
  [1, 0],
  [1, 0.03],
  [1000, 0],
])('at %i units to the metre, with a gap of %f m, a turn ends where it first meets anything', (unit, gap) => {
  const random = seededRandom(unit + 100 * gap);
  const shapes = Object.entries({
    ...everyKind(random, unit),
    knot: meshOf(new TorusKnotGeometry(0.25 * unit, 0.02 * unit, 60, 6)),
    egg: meshOf(new SphereGeometry(unit, 24, 16).scale(0.5, 0.2, 0.3)),
  });
  const obstacles = [...shapes, ['half space', halfSpace()] as const];
  const counts = { blocked: 0, free: 0 };
  for (let round = 0; round < 150; round++) {
    const [[name, shape], [otherName, other]] = [
      shapes[round % shapes.length],
      obstacles[round % obstacles.length],
    ];
    const place = {
      position: randomVector(random).setLength(random(0.5, 0.9) * unit),
      quaternion: randomTurn(random),
    };
    const [from, to] = [randomTurn(random), randomTurn(random)];
    const gapAt = (quaternion: Quaternion): number =>
      signedDistance(shape, { quaternion }, other, place).distance / unit - gap;
    if (gapAt(from) < 1e-3) continue;

    const world = createWorld({ unitsPerMeter: unit });
    world.createBody({ type: 'fixed', shape: other, ...place });
    const body = world.createBody({ type: 'kinematic', shape, quaternion: from });
    const isBlocked = turnTo(body, to, { gap: gap * unit }).blockedBy.length > 0;
    const end = body.getQuaternion(new Quaternion());
    world.dispose();
    counts[isBlocked ? 'blocked' : 'free']++;
    const pair = `${name} and ${otherName}`;
    if (isBlocked) expect(Math.abs(gapAt(end)), pair).toBeLessThan(1e-4);
    // A graze between two of its poses, 4 mm apart, is less than half that deep.
    for (let i = 1; i < 40; i++) expect(gapAt(from.clone().slerp(end, i / 40)), pair).toBeGreaterThan(-2e-3);
  }
  expect(Math.min(counts.blocked, counts.free)).toBeGreaterThan(10);
});
