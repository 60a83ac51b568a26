import type { HavokPhysicsWithBindings, Result } from '@babylonjs/havok';

/** Havok's calls return a status with their value. */
export function valueOf<T>(havok: HavokPhysicsWithBindings, [result, value]: [Result, T]): T {
  if (result !== havok.Result.RESULT_OK) throw new Error('A call to Havok failed.');
  return value;
}
