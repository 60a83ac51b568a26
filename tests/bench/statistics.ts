/** The least value that `share` of them do not exceed. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** Other work on the machine only ever adds time, so the fastest round is the truest. */
export function fastest<T>(rounds: T[], timeOf: (round: T) => number): T {
  return rounds.reduce((best, round) => (timeOf(round) < timeOf(best) ? round : best));
}

/** Rounds repeat the same steps, so each step's fastest time leaves out even brief interruptions. */
function meanOfFastest(rounds: number[][]): number {
  const least = rounds[0].map((_, step) => Math.min(...rounds.map((round) => round[step])));
  return least.reduce((sum, time) => sum + time) / least.length;
}

/** In milliseconds. */
export interface StepTimes {
  mean: number;
  /** The 99th percentile. */
  slowest: number;
}

/** The slowest steps are taken within one round, so that pauses to collect or compile count wherever they fall. */
export function summariseSteps(rounds: number[][]): StepTimes {
  return {
    mean: meanOfFastest(rounds),
    slowest: Math.min(...rounds.map((round) => percentile(round, 0.99))),
  };
}

/** The mean time of one call, in milliseconds. */
export function timeEach(count: number, work: () => void): number {
  const start = performance.now();
  for (let i = 0; i < count; i++) work();
  return (performance.now() - start) / count;
}

/** The same for work so brief that compiling or one interruption would swamp it: the best of ten batches. */
export function timeBrief(work: () => void): number {
  return Math.min(...Array.from({ length: 10 }, () => timeEach(250, work)));
}
