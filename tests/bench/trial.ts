/** The process in which one trial runs. It takes the trial's name and arguments, and sends back the result. */
import type * as engineTrials from './trials/engine-trials.js';
import type * as gestureTrials from './trials/gesture-trials.js';
import type * as ownTrials from './trials/own-trials.js';

export type Trials = typeof engineTrials & typeof gestureTrials & typeof ownTrials;

const [name, ...args] = JSON.parse(process.argv[2]) as [keyof Trials, ...unknown[]];
const shared = await import('./trials/engine-trials.js');
const loadOwn = async (): Promise<object> => ({
  ...(await import('./trials/own-trials.js')),
  ...(await import('./trials/gesture-trials.js')),
});
const trials = (name in shared ? shared : await loadOwn()) as Trials;
const result = await (trials[name] as (...args: unknown[]) => unknown)(...args);
process.send?.(result, () => process.exit());
