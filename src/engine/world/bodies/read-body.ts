import { refuse } from '../../math/input.js';
import type { RigidBody } from './body-types.js';

export function readBody(name: string, value: unknown): RigidBody {
  if ((value as Partial<RigidBody> | null | undefined)?.readTransform) return value as RigidBody;
  return refuse(name, "a body, such as createBody returns or a bodyRef's current value", value);
}
