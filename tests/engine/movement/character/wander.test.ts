import { expect, test } from 'vitest';
import { ROOMS, wander } from './wander.js';

/** The seed also chooses the shape. `SOAK=50` runs fifty times as many. */
const seeds = Array.from({ length: 5 * Number(process.env.SOAK ?? 1) }, (_, i) => i + 1);

test.each(ROOMS.flatMap((room) => seeds.map((seed) => [room, seed] as const)))(
  'a random walk among %s, seed %i, never ends inside anything or stuck',
  (room, seed) => expect(wander(seed, room, 500)).toBeNull(),
);
