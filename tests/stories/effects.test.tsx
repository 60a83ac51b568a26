/** What the controls do at their ends, in the stories that are only watched. */
import { expect, test } from 'vitest';
import { FRAME, pass, soon } from './test-clock.js';
import { asleep, at, DESKTOP, named, pieces, useVisits, visit } from './visit.js';

useVisits();
const heights = () => pieces().map((body) => at(body).y);
const balls = () => pieces().filter(({ shape }) => shape.kind === 'sphere');

/** How high each ball comes after it first lands. */
async function rebounds(fall: number): Promise<number[]> {
  const seconds = Math.sqrt((2 * fall) / 9.81);
  await pass(seconds + 2 * FRAME);
  let highest = balls().map(() => 0);
  for (let time = 0; time < 1.5 * seconds; time += FRAME) {
    await pass(FRAME);
    highest = balls().map((ball, i) => Math.max(highest[i], at(ball).y));
  }
  return highest;
}

test.each([
  { height: 2, restitution: 1, rebound: 2 },
  { height: 6, restitution: 1, rebound: 6 },
  { height: 6, restitution: 0, rebound: 0.5 },
])(
  'First scene: from $height m with restitution $restitution the ball comes back to $rebound m',
  async ({ rebound, ...args }) => {
    await visit('basics-first-scene--first-scene', DESKTOP, args);
    const [highest] = await rebounds(args.height - 0.5);
    expect(highest / rebound).toBeCloseTo(1, 1);
  },
);

test.each([0.5, 4])('Bounce: from %d m each ball comes back by the square of its label', async (height) => {
  await visit('basics-friction-and-bounce--bounce', DESKTOP, { height });
  const shares = (await rebounds(height)).map((y) => (y - 0.35) / height);
  expect(shares).toEqual([0, 0.4, 0.6, 0.8, 0.95].map((it) => expect.closeTo(it ** 2, 1)));
});

test.each([
  [5, '0.09', 0],
  [25, '0.47', 4],
  [40, '0.84', 5],
])('Friction: at %d° the hint says %s, and %d blocks slide', async (degrees, tangent, sliding) => {
  await visit('basics-friction-and-bounce--friction', DESKTOP, { degrees });
  const start = heights();
  await asleep();
  expect(document.querySelector('.hint')!.textContent).toContain(`tan ${degrees}° = ${tangent}`);
  expect(heights().map((y, lane) => start[lane] - y > 0.05)).toEqual(start.map((_, lane) => lane < sliding));
});

test.each([0.6, 3])('Shapes: from %d m the cup and the crater catch their balls', async (height) => {
  await visit('basics-shapes--shapes', DESKTOP, { height });
  expect(heights()[0]).toBe(height);
  await asleep();
  const cup = pieces().find(({ shape }) => shape.kind === 'compound')!;
  const [, inCup, inCrater] = balls().map(at);
  expect(inCup.distanceTo(at(cup))).toBeLessThan(0.55);
  expect(Math.hypot(inCrater.x - 2.8, inCrater.z - 2.8)).toBeLessThan(0.3);
});

test.each([2, 24])(
  'Impact: at the step that it holds, the ball has hit a pyramid of %d rows',
  async (rows) => {
    await visit('basics-pyramid--impact', DESKTOP, { rows });
    const boxes = pieces().filter(({ shape }) => shape.kind === 'box');
    expect(boxes).toHaveLength((rows * (rows + 1)) / 2);
    await pass(44 * FRAME);
    expect(Math.max(...boxes.map((box) => at(box).z))).toBeGreaterThan(0.3);
  },
);

test('Raining hulls: a lone gem lands before it falls again, and only if the rain is endless', async () => {
  await visit('basics-raining-hulls--raining-hulls', DESKTOP, { count: 1 });
  await soon(() => expect(heights()[0]).toBeGreaterThan(7), 3);
  await soon(() => expect(heights()[0]).toBeLessThan(0.5), 2);
  await soon(() => expect(heights()[0]).toBeGreaterThan(7), 3);
});

test('Raining hulls: the rain can end, and each gem has the vertices that are asked for', async () => {
  await visit('basics-raining-hulls--raining-hulls', DESKTOP, { endless: false, vertices: 4 });
  expect(pieces().map(({ shape }) => shape.kind === 'hull' && shape.points.length / 3)).toEqual(
    Array(70).fill(4),
  );
  await asleep();
  await pass(3);
  expect(Math.max(...heights())).toBeLessThan(2);
});

test.each([2, 4])(
  'Marble run: a lone marble rolls down %d turns into the dish, and starts again',
  async (turns) => {
    await visit('scenes-marble-run--marble-run', DESKTOP, { marbles: 1, turns });
    const top = 0.9 + 0.75 * turns;
    await soon(() => expect(heights()[0]).toBeGreaterThan(top));
    await soon(() => expect(heights()[0]).toBeLessThan(1.2));
    // It is at the chute's wide end, so it has not fallen off on the way.
    expect(at(pieces()[0]).setY(0).length()).toBeCloseTo(2.2, 0);
    await soon(() => expect(heights()[0]).toBeGreaterThan(top));
  },
);

test.each([
  { links: 5, weight: 1, degrees: 90, topples: true },
  { links: 40, weight: 30, degrees: 90, topples: true },
  { links: 40, weight: 30, degrees: 0, topples: false },
])('Chain: $links links hold a ball of $weight that swings from $degrees°', async ({ topples, ...args }) => {
  await visit('scenes-chain--chain', DESKTOP, args);
  expect(pieces()).toHaveLength(args.links + 25);
  expect(named('ball').mass).toBeCloseTo(args.weight);
  for (let i = 0; i < 30; i++) {
    await pass(0.1);
    expect(at(named('ball')).distanceTo({ x: 0, y: 5.2, z: 0 })).toBeLessThan(1.03 * 4.42);
  }
  const standing = pieces().filter((body) => body.shape.kind === 'box' && at(body).y > 2);
  expect(standing.length < 4).toBe(topples);
});

test.each([625, 10_000])('5,000 instances: there can be %d', async (count) => {
  await visit('scenes-5-000-instances--instances', DESKTOP, { count });
  expect(pieces()).toHaveLength(count);
});
