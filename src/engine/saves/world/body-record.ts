import { readBoolean } from '../../math/input.js';
import { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import { DEFAULTS, SETTING_NAMES, optionsOf } from '../../world/bodies/body-settings.js';
import type { BodyOptions, RigidBody } from '../../world/bodies/body-types.js';
import type { Body } from '../../world/bodies/body.js';
import { loadOwnVelocity } from '../../world/bodies/move-target.js';
import { readItem, readList } from '../fields.js';
import type { ShapeList } from '../shapes/shape-list.js';

export interface BodyRecord {
  readonly name: string;
  readonly key?: string | number;
  /** As JSON text of its own, so that nothing in it is taken for a part of the format. */
  readonly userData?: string;
  /** A place among the shapes, or null for an anchor. */
  readonly shape: number | null;
  /** Places among the bodies. */
  readonly ignore?: readonly number[];
  /** Its pose and velocities, and each other option that is not at its default. */
  readonly options: Partial<BodyOptions>;
  readonly sleeping: boolean;
}

function userDataText({ name, userData }: RigidBody): string | undefined {
  try {
    return JSON.stringify(userData);
  } catch (cause) {
    const reason = (cause as Error).message;
    throw new Error(`Cannot save this world: the userData of body '${name}' is not JSON. ${reason}`, {
      cause,
    });
  }
}

function isDefault(name: string, value: unknown): boolean {
  const usual = DEFAULTS[name as keyof typeof DEFAULTS];
  return Array.isArray(usual) ? JSON.stringify(value) === JSON.stringify(usual) : value === usual;
}

function savedOptionsOf(body: Body): BodyRecord['options'] {
  const settings = Object.entries({ ...optionsOf(body.settings), shape: undefined, ignore: [] });
  const [linearVelocity, angularVelocity] = [new Vec3(), new Vec3()];
  loadOwnVelocity(body.world, body.id, linearVelocity, angularVelocity);
  return {
    ...Object.fromEntries(settings.filter(([name, value]) => !isDefault(name, value))),
    position: body.getPosition(),
    quaternion: body.getQuaternion(),
    linearVelocity,
    angularVelocity,
  };
}

export function hasSavedOptions(body: Body, { options }: BodyRecord): boolean {
  return JSON.stringify(savedOptionsOf(body)) === JSON.stringify(options);
}

export function bodyRecord(
  body: Body,
  shapes: ShapeList,
  places: ReadonlyMap<RigidBody, number>,
): BodyRecord {
  const ignore = body.settings.ignore.flatMap((other) => places.get(other) ?? []);
  return {
    name: body.name,
    key: body.key,
    userData: userDataText(body),
    shape: body.isAnchor ? null : shapes.add(body.shape),
    ignore: ignore.length > 0 ? ignore : undefined,
    options: savedOptionsOf(body),
    sleeping: body.sleeping,
  };
}

const AT_DEFAULTS = /* @__PURE__ */ Object.fromEntries(SETTING_NAMES.map((name) => [name, undefined]));

/** All that it takes to make the body, or to make another like it, but for `ignore` and `userData`. */
export function readBodyOptions(record: BodyRecord, shapes: readonly Shape[]): BodyOptions {
  readBoolean('sleeping', record.sleeping);
  const shape = record.shape === null ? null : readItem("A body's shape", record.shape, shapes);
  return { ...AT_DEFAULTS, ...record.options, shape, name: record.name };
}

export function readIgnored({ ignore = [] }: BodyRecord, bodies: readonly (Body | undefined)[]): Body[] {
  return readList('ignore', ignore).flatMap((place) => readItem('An ignored body', place, bodies) ?? []);
}

/** What a body has is kept if it would be saved alike, since it may hold more than JSON can, such as functions. */
export function readUserData({ userData }: BodyRecord, body: RigidBody): unknown {
  try {
    if (userDataText(body) === userData) return body.userData;
  } catch {
    // It is no JSON, and so is not what was saved.
  }
  return userData === undefined ? undefined : JSON.parse(userData);
}
