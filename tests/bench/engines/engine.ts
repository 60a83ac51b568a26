import type { Scene } from '../scenes/scene.js';

export interface Simulation {
  step(): void;
  /** Removes a body, given by its index in the scene, and makes it anew as it began. */
  respawn(index: number): void;
  /** Casts the scene's rays, and says how many hit. */
  castRays(): number;
  /** Writes each body's position and quaternion, in the scene's order, by the engine's quickest public way. */
  readPoses(frame: Float32Array): void;
  dispose(): void;
}

/** Builds a scene, with the engine's default settings for all that the scene does not name. */
export type Engine = (scene: Scene) => Simulation;

export const ENGINE_LABELS = {
  ours: 'react-three-bodies',
  'ours-js': 'react-three-bodies, JavaScript',
  rapier: 'Rapier 0.19',
  'rapier-simd': 'Rapier 0.21 SIMD',
  havok: 'Havok',
};

export type EngineName = keyof typeof ENGINE_LABELS;

/** Calls `make` once for each key. */
export function memoised<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key)!;
  };
}

export function storePose(
  frame: Float32Array,
  at: number,
  position: { x: number; y: number; z: number },
  quaternion: { x: number; y: number; z: number; w: number },
): void {
  frame[at] = position.x;
  frame[at + 1] = position.y;
  frame[at + 2] = position.z;
  frame[at + 3] = quaternion.x;
  frame[at + 4] = quaternion.y;
  frame[at + 5] = quaternion.z;
  frame[at + 6] = quaternion.w;
}
