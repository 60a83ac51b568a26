import { percentile } from '../statistics.js';

export interface MoveTimes {
  count: number;
  median: number;
  p99: number;
}

export function moveTimes(spent: number[]): MoveTimes {
  return { count: spent.length, median: percentile(spent, 0.5), p99: percentile(spent, 0.99) };
}
