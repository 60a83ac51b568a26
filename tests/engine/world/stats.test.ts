import { afterEach, expect, test, vi } from 'vitest';
import { cube, ground } from './scenes.js';

afterEach(() => vi.restoreAllMocks());

/** A world that never rests, on a clock that moves `tick.size` milliseconds each time it is read. */
function timedWorld() {
  const { world } = ground({ canSleep: false });
  world.createBody({ shape: cube, position: [0, 0.5, 0] });
  world.step();
  const tick = { size: 1, now: 0 };
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (tick.now += tick.size));
  return { world, tick, clock };
}

test("stats that are read give the last step's time, however long the world runs", () => {
  const { world, tick } = timedWorld();
  for (let size = 1; size <= 5; size++) {
    world.step(100);
    tick.size = size;
    const start = tick.now;
    world.step();
    const { total, ...stages } = world.stats.time;
    // From the step's first reading of the clock to its last.
    expect(total).toBe(tick.now - start - size);
    expect(Object.values(stages).reduce((sum, time) => sum + time)).toBe(total);
    expect(Math.min(...Object.values(stages))).toBeGreaterThan(0);
  }
});

test('while nothing reads stats, one step in 120 reads the clock, and a late reader gets its time', () => {
  const { world, tick, clock } = timedWorld();
  world.step(200);
  tick.size = 7;
  const spans = [];
  for (let step = 0; step < 600; step++) {
    const start = tick.now;
    clock.mockClear();
    world.step();
    if (clock.mock.calls.length > 0) spans.push(tick.now - start - 7);
  }
  expect(spans).toHaveLength(5);
  expect(world.stats.time.total).toBe(spans[4]);
});
