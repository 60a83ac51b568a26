import type { RigidBody } from '../engine/index.js';
import { readBody } from '../engine/world/bodies/read-body.js';

/** A `bodyRef`, or the body itself. An empty ref counts as none. */
export type BodyOrRef =
  | RigidBody
  | {
      /** The body, once it has mounted. */
      readonly current: RigidBody | null | undefined;
    };

/** Undefined while there is none, or once it is removed. */
export function readBodyOrRef(name: string, value: BodyOrRef | null | undefined): RigidBody | undefined {
  const given = typeof value === 'object' && value && 'current' in value ? value.current : value;
  const body = given === undefined || given === null ? undefined : readBody(name, given);
  return body?.removed ? undefined : body;
}
