import type { Engine, EngineName } from './engine.js';

/** Loads only the engine asked for, so that no other shares its process. */
export async function loadEngine(name: EngineName): Promise<Engine> {
  if (name === 'havok') return (await import('./havok.js')).loadHavok();
  if (name === 'rapier' || name === 'rapier-simd') return (await import('./rapier.js')).loadRapier(name);
  const { simulate } = await import('./ours.js');
  return (scene) => simulate(scene, name === 'ours');
}
