import { useThree } from '@react-three/fiber';
import { useEffect } from 'react';
import { useDriver } from '../react/world-context.js';
import type { WorldDriver } from '../three/driver/world-driver.js';
import type { Step } from './wait-for-step.js';

/** A request, from `waitForStep`, to be told when a step has been drawn. */
export interface DrawRequest {
  step: Step;
  onDrawn(): void;
}

/** The first frame reaches the step; the second shows any React state that reaching it has set. */
const FRAMES = 2;

function useDrawRequest(request: DrawRequest | undefined, driver?: WorldDriver): void {
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => {
    if (!request) return;
    let frames = 0;
    let handle = 0;
    const draw = (): void => {
      // In this order, so that fiber has drawn by the time of the check.
      invalidate();
      handle = requestAnimationFrame(() => {
        frames = !driver || driver.isShowing(request.step) ? frames + 1 : 0;
        if (frames < FRAMES) draw();
        // Text is invisible while its font loads.
        else void document.fonts.ready.then(request.onDrawn);
      });
    };
    draw();
    return () => cancelAnimationFrame(handle);
  }, [request, driver, invalidate]);
}

/** Answers a request once the world around it has drawn the step. */
export function ReportStepDrawn({ request }: { request: DrawRequest | undefined }): null {
  useDrawRequest(request, useDriver('<PhysicsStage>'));
  return null;
}

/** Answers a request once a scene with no world has loaded and been drawn. */
export function ReportSceneDrawn({ request }: { request: DrawRequest | undefined }): null {
  useDrawRequest(request);
  return null;
}
