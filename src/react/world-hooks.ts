'use client';
import type { PhysicsWorld } from '../engine/index.js';
import type { StepHook, StepHookKind } from '../three/driver/stepper.js';
import type { WorldDriver } from '../three/driver/world-driver.js';
import { useUntilUnmount } from './use-until-unmount.js';
import { useDriver } from './world-context.js';

/** The nearest `<World>`'s world, usable from the first render. */
export function useWorld(): PhysicsWorld {
  return useDriver('useWorld').world;
}

/** Keeps its place among the hooks from render to render, since their order can affect the motion. */
class HookEntry {
  private callback: StepHook | undefined;
  private isHidden = false;
  private readonly call: StepHook = (world) => (this.isHidden ? undefined : this.callback?.(world));

  constructor(
    private readonly driver: WorldDriver,
    private readonly kind: StepHookKind,
  ) {}

  update(callback: StepHook): void {
    this.callback = callback;
    this.driver.addStepHook(this.kind, this.call);
  }

  setHidden(isHidden: boolean): void {
    this.isHidden = isHidden;
  }

  release(): void {
    this.driver.removeStepHook(this.kind, this.call);
  }
}

function useStepHook(kind: StepHookKind, callback: StepHook): void {
  const driver = useDriver(kind);
  useUntilUnmount(
    () => new HookEntry(driver, kind),
    (entry) => entry.update(callback),
  );
}

/** Calls back before each step, which is the place to apply forces. Scrubbing replays it. */
export function useBeforeStep(callback: (world: PhysicsWorld) => void): void {
  useStepHook('useBeforeStep', callback);
}

/** Calls back after each step and its events. Scrubbing replays it. */
export function useAfterStep(callback: (world: PhysicsWorld) => void): void {
  useStepHook('useAfterStep', callback);
}
