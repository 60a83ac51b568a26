import { seededRandom } from './random.js';

/** Points scattered over a ball, whose hull looks like a cut stone. */
export function gemPoints(seed: number, count: number, radius: number): [number, number, number][] {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, i) => {
    const y = 1 - (2 * i + 1) / count;
    const angle = 2.4 * i + random();
    const reach = radius * (0.85 + 0.3 * random());
    const ring = reach * Math.sqrt(1 - y * y);
    return [ring * Math.cos(angle), reach * y, ring * Math.sin(angle)];
  });
}
