/** A kit is one scene, written for one library as its own docs would have it. */
import { useEffect, type ReactNode } from 'react';
import type { Layout } from '../layouts.js';

/** Each is also the name of its file, which exports it as `Kit`. */
export const KIT_NAMES = ['ours', 'rapier', 'plain'] as const;

export type KitName = (typeof KIT_NAMES)[number];

/** How the page sees into a mounted scene. */
export interface Probe {
  steps: number;
  /** How many bodies have their colliders, the floor included. */
  countBodies(): number;
}

export interface KitProps {
  layout: Layout;
  probe: Probe;
}

export type KitComponent = (props: KitProps) => ReactNode;

export const keyed = (layout: Layout) => layout.instances.map((position, key) => ({ key, position }));

export function useCount(probe: Probe, countBodies: () => number): void {
  useEffect(() => void Object.assign(probe, { countBodies }));
}

export const countStep = (probe: Probe) => (): void => void probe.steps++;
