'use client';
import type { PhysicsWorld } from '../engine/index.js';
import type { StepHook } from '../three/driver/world-driver.js';
import { useUntilUnmount } from './use-until-unmount.js';
import { useDriver } from './world-context.js';

/** The nearest `<World>`'s world, usable from the first render. */
export function useWorld(): PhysicsWorld {
  return useDriver('useWorld').world;
}

/** Keeps its place among the hooks from render to render, since their order can affect the motion. */
class HookEntry {
  private callback: StepHook | undefined;
  private readonly call: StepHook = (world) => this.callback?.(world);

  constructor(private readonly hooks: Set<StepHook>) {}

  update(callback: StepHook): void {
    this.callback = callback;
    this.hooks.add(this.call);
  }

  release(): void {
    this.hooks.delete(this.call);
  }
}

function useStepHook(hooks: Set<StepHook>, callback: StepHook): void {
  useUntilUnmount(
    () => new HookEntry(hooks),
    (entry) => entry.update(callback),
  );
}

/** Calls back before each step, which is the place to apply forces. Scrubbing replays it. */
export function useBeforeStep(callback: (world: PhysicsWorld) => void): void {
  useStepHook(useDriver('useBeforeStep').beforeStep, callback);
}

/** Calls back after each step and its events. Scrubbing replays it. */
export function useAfterStep(callback: (world: PhysicsWorld) => void): void {
  useStepHook(useDriver('useAfterStep').afterStep, callback);
}
