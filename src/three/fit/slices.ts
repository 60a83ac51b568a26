/** Runs jobs a few milliseconds at a time, so that the page draws and answers in between. */
import type { Job } from '../../engine/shapes/job.js';

declare const setImmediate: ((callback: () => void) => unknown) | undefined;

/** In milliseconds, for all the jobs together. It leaves most of a frame to the app. */
const SLICE = 4;

/** How a slow call is watched and stopped. */
export interface ProgressOptions {
  /** Stops the work. The promise then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called with the share that is done. It only rises, and ends at 1. */
  onProgress?(share: number): void;
}

/** Works until a time, and returns whether there is more to do. */
type Turn = (deadline: number) => boolean;

/** In the order of their next turns. */
const waiting = new Set<Turn>();
let isScheduled = false;
let channel: MessageChannel | undefined;

/** A timer would crawl in a background tab, and under Node an open channel would keep the process alive. */
function schedule(): void {
  if (isScheduled || waiting.size === 0) return;
  isScheduled = true;
  if (typeof setImmediate === 'function') setImmediate(runSlice);
  else {
    channel ??= new MessageChannel();
    channel.port1.onmessage = runSlice;
    channel.port2.postMessage(null);
  }
}

function runSlice(): void {
  const deadline = performance.now() + SLICE;
  for (const turn of waiting) {
    waiting.delete(turn);
    if (turn(deadline)) waiting.add(turn);
    if (performance.now() >= deadline) break;
  }
  isScheduled = false;
  schedule();
}

export function runInSlices<T>(job: Job<T>, { signal, onProgress }: ProgressOptions): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let share = 0;
    let reported = 0;
    let isOver = false;

    function end(): void {
      isOver = true;
      waiting.delete(turn);
      signal?.removeEventListener('abort', abort);
      job.return(undefined as T);
    }

    function abort(): void {
      end();
      reject(signal!.reason);
    }

    function turn(deadline: number): boolean {
      try {
        let step: ReturnType<typeof job.next>;
        do {
          step = job.next();
          // Only the end is 1, though a job may have a little left to do when it says so.
          share = step.done ? 1 : Math.max(share, Math.min(step.value ?? 0, 0.99));
        } while (!step.done && performance.now() < deadline);
        if (share > reported) onProgress?.((reported = share));
        if (!step.done) return !isOver;
        resolve(step.value);
      } catch (error) {
        reject(error);
      }
      end();
      return false;
    }

    signal?.addEventListener('abort', abort);
    waiting.add(turn);
    schedule();
  });
}
