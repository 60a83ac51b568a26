import type { DebugProps } from '../react/index.js';

export const OVERLAYS = [
  'contacts',
  'colliders',
  'bounds',
  'pairs',
  'tree',
  'velocities',
  'joints',
  'stats',
] as const;

export type Overlay = (typeof OVERLAYS)[number];

/** Every switch spelled out, so that the toolbar and the picture agree. */
export function switchesOf(debug: boolean | DebugProps): DebugProps {
  const given: DebugProps = typeof debug === 'boolean' ? { contacts: debug, colliders: debug } : debug;
  return { ...given, ...Object.fromEntries(OVERLAYS.map((name) => [name, given[name] ?? false])) };
}
