import type { DebugProps } from '../react/index.js';

/** A step's number, or the first step at which everything sleeps. */
export type Step = number | 'settled';

/** How `waitForStep` finds its stage, and what it shows. */
export interface WaitForStepOptions {
  /** Where to look for the stage; a `play` function's `canvasElement`. Default: the whole document. */
  within?: ParentNode;
  /** The overlay to draw: `true` for contacts and colliders, `false` for none. Default: as it is. */
  debug?: boolean | DebugProps;
  /** How long to wait, in milliseconds. Default: 30,000. */
  timeout?: number;
}

/** A stage's root element. The page is all that a story and an outside tool have in common. */
export interface StageElement extends HTMLDivElement {
  showStep?(step: Step, debug?: boolean | DebugProps): Promise<void>;
}

/**
 * Takes the stage to a step, holds it there, and resolves once that step has been drawn.
 * It refers to nothing outside itself, so a tool can send it to a page: `page.evaluate(waitForStep, 120)`.
 */
export async function waitForStep(step: Step, options: WaitForStepOptions = {}): Promise<void> {
  const { within = document, debug, timeout = 30_000 } = options;
  if (!(timeout > 0)) throw new Error(`timeout must be a number above 0, but got ${timeout}.`);
  const deadline = performance.now() + timeout;
  let drawing: Promise<boolean> | undefined;
  while (performance.now() < deadline) {
    drawing ??= within
      .querySelector<StageElement>('[data-physics-stage]')
      ?.showStep?.(step, debug)
      .then(() => true);
    const pause = new Promise<boolean>((resolve) => setTimeout(resolve, 20, false));
    if (await Promise.race([drawing ?? pause, pause])) return;
  }
  throw new Error(
    drawing
      ? `Step ${step} was not drawn within ${timeout} ms. Is the story still loading, or its tab hidden?`
      : `waitForStep found no stage within ${timeout} ms. Use the withPhysics decorator or <PhysicsStage>.`,
  );
}
