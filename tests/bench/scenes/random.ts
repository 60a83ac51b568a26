import { times } from './scene.js';

/** A seeded source of numbers, so that every engine and every run gets the same scene. */
export class Random {
  constructor(private state: number) {}

  between(low: number, high: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * this.state) / 2 ** 32;
  }

  /** A unit vector, any as likely as another. With four dimensions it is a rotation. */
  unit(dimensions: number): number[] {
    for (;;) {
      const point = times(dimensions, () => this.between(-1, 1));
      const length = Math.hypot(...point);
      if (length > 0.1 && length <= 1) return point.map((value) => value / length);
    }
  }
}
