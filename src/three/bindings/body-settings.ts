import type { RigidBody } from '../../engine/index.js';
import type { Collider } from '../fit/collider-source.js';
import { sameShape } from '../../engine/shapes/definition.js';
import { changesIn, sameValue } from '../same-value.js';
import { type BodySettings, MOTION_SETTINGS } from './body-props.js';
import { refuse } from '../../engine/math/input.js';
import { readBodyOrRef } from '../body-or-ref.js';

/** Settings by name, as they were last given to a body or are about to be. */
export type SettingValues = Record<string, unknown>;

/** The bodies that the refs in `ignore` now hold. */
function ignoredBodies({ ignore }: BodySettings): RigidBody[] | undefined {
  if (ignore === undefined) return undefined;
  if (!Array.isArray(ignore as unknown)) refuse('ignore', 'a list of bodyRefs', ignore);
  return ignore.flatMap((ref, i) => readBodyOrRef(`ignore[${i}]`, ref) ?? []);
}

/**
 * What must be set on a body, or on one about to be created, for it to match its props and a newly fitted shape.
 * Returns undefined if nothing must.
 */
export function changedSettings(
  body: RigidBody | null,
  props: BodySettings,
  applied: SettingValues,
  shape: Collider | null,
): SettingValues | undefined {
  let changes = changesIn(props, applied, MOTION_SETTINGS);
  const ignore = ignoredBodies(props);
  if (!sameValue(ignore, applied.ignore)) (changes ??= {}).ignore = ignore;
  // The engine lets a new density replace the mass, but among props `mass` wins.
  if (changes?.density) changes.mass = props.mass;
  if (shape === false && !body?.isAnchor) (changes ??= {}).shape = null;
  if (shape && (!body || body.isAnchor || !sameShape(body.shape, shape))) (changes ??= {}).shape = shape;
  return changes;
}

/** Sets `name` and `userData` only when their props change, so that what an app writes to the body stays. */
export function applyNameAndUserData(body: RigidBody, props: BodySettings, applied: SettingValues): void {
  if (props.name !== applied.name) {
    applied.name = props.name;
    body.name = props.name ?? '';
  }
  if (!sameValue(props.userData, applied.userData)) body.userData = applied.userData = props.userData;
}
