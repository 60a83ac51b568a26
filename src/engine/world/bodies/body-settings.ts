import {
  capRate,
  readBoolean,
  readChoice,
  readDirection,
  readFinite,
  readNonNegative,
  readOffset,
  readOptions,
  readPositive,
  readQuaternion,
  readVector,
  refuse,
} from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Vec3, type Vector } from '../../math/vec3.js';
import { sphere } from '../../shapes/primitives/sphere.js';
import { readShape } from '../../shapes/read-shape.js';
import type { MassProperties, Shape } from '../../shapes/shape.js';
import type { BodyOptions, RigidBody } from './body-types.js';
import { type ConnectorSettings, readConnectors } from './connector-settings.js';
import { massOf, spreadOf } from './mass-spread.js';
import { readBody } from './read-body.js';

type Motion = 'position' | 'quaternion' | 'linearVelocity' | 'angularVelocity';
type Optional = 'mass' | 'collidesWith' | 'frictionRule' | 'restitutionRule';
type OptionalVector = 'centerOfMass' | 'inertia' | 'surfaceVelocity' | 'oneWay';

/** The options of a body that the step does not change. Each change makes a new one, which snapshots share. */
export type BodySettings = Readonly<
  Required<
    Omit<BodyOptions, Motion | Optional | OptionalVector | 'shape' | 'connectors' | 'name' | 'userData'>
  > &
    Pick<BodyOptions, Optional> &
    Partial<Record<OptionalVector, Vector>> & {
      shape: Shape;
      isAnchor: boolean;
      spread: MassProperties;
      connectors: readonly ConnectorSettings[];
    }
>;

type SettingName = keyof BodySettings & keyof BodyOptions;

/** The pose and velocities among some options, checked. */
export interface BodyMotion {
  position?: Vec3;
  quaternion?: Quat;
  linearVelocity?: Vec3;
  angularVelocity?: Vec3;
}

/** The solver keeps inverse masses and inertias in single precision. */
const MASS_RANGE = 1e18;
const INERTIA_RANGE = 1e30;
/** From the weakest to the strongest. */
export const COMBINE_RULES = ['average', 'min', 'multiply', 'max'] as const;
/** What `spread` follows from. */
const WEIGHED = ['shape', 'density', 'mass', 'centerOfMass', 'inertia'] as const;
const ALL_AXES = [true, true, true];
const ZERO = [0, 0, 0];
/** In metres: the radius of the ball that gives an anchor its inertia. */
const ANCHOR_RADIUS = 0.25;

export const DEFAULTS: Omit<BodySettings, 'shape' | 'spread'> & { shape: undefined; spread: undefined } = {
  shape: undefined,
  spread: undefined,
  isAnchor: false,
  type: 'dynamic',
  density: 1,
  mass: undefined,
  centerOfMass: undefined,
  inertia: undefined,
  friction: 0.5,
  restitution: 0,
  rollingFriction: 0,
  frictionRule: undefined,
  restitutionRule: undefined,
  surfaceVelocity: undefined,
  oneWay: undefined,
  linearDamping: 0,
  angularDamping: 0.05,
  gravityScale: 1,
  enabledTranslations: ALL_AXES,
  enabledRotations: ALL_AXES,
  lockRotations: false,
  enabled: true,
  canSleep: true,
  sensor: false,
  collisionGroups: [],
  collidesWith: undefined,
  ignore: [],
  connectors: [],
};

function readCoefficient(name: string, value: unknown): number {
  return capRate(readNonNegative(name, value));
}

function readAxes(name: string, value: unknown): boolean[] {
  const isAxes = Array.isArray(value) && value.length === 3 && value.every((on) => typeof on === 'boolean');
  return isAxes ? [...value] : refuse(name, 'three booleans, for x, y and z', value);
}

function readGroups(name: string, value: unknown): string[] {
  const isNames = Array.isArray(value) && value.every((group) => typeof group === 'string');
  return isNames ? [...value] : refuse(name, "a list of names, such as ['furniture']", value);
}

function readInertia(name: string, value: unknown): Vector {
  const { x, y, z } = readVector(name, value, new Vec3());
  if (Math.min(x, y, z) > 1 / INERTIA_RANGE && Math.max(x, y, z) < INERTIA_RANGE) return { x, y, z };
  return refuse(
    name,
    'three moments between 1e-30 and 1e30 (to stop it turning, use enabledRotations)',
    value,
  );
}

/** A belt that has stopped is no belt, and lets its load sleep. */
function readBelt(name: string, value: unknown): Vector | undefined {
  const velocity = readOffset(name, value, new Vec3());
  return velocity.isZero() ? undefined : velocity.export();
}

/** A unit vector keeps its bits, so that options which are read out and given back are the same. */
function readSide(name: string, value: unknown): Vector {
  const side = readVector(name, value, new Vec3());
  return (Math.abs(side.lengthSquared() - 1) < 1e-14 ? side : readDirection(name, value)).export();
}

function readBodies(name: string, value: unknown): RigidBody[] {
  if (!Array.isArray(value)) refuse(name, 'a list of bodies', value);
  return Array.from(value, (body, i) => readBody(`${name}[${i}]`, body));
}

const READERS: { [K in SettingName]-?: (name: string, value: unknown) => BodyOptions[K] } = {
  shape: (name, value) => (value === null ? null : readShape(name, value)),
  type: (name, value) => readChoice(name, value, ['dynamic', 'fixed', 'kinematic'] as const),
  density: readPositive,
  mass: readPositive,
  centerOfMass: (name, value) => readOffset(name, value, new Vec3()).export(),
  inertia: readInertia,
  friction: readCoefficient,
  restitution: readCoefficient,
  rollingFriction: readCoefficient,
  frictionRule: (name, value) => readChoice(name, value, COMBINE_RULES),
  restitutionRule: (name, value) => readChoice(name, value, COMBINE_RULES),
  surfaceVelocity: readBelt,
  oneWay: readSide,
  linearDamping: readNonNegative,
  angularDamping: readNonNegative,
  gravityScale: readFinite,
  enabledTranslations: readAxes,
  enabledRotations: readAxes,
  lockRotations: readBoolean,
  enabled: readBoolean,
  canSleep: readBoolean,
  sensor: readBoolean,
  collisionGroups: readGroups,
  collidesWith: readGroups,
  ignore: readBodies,
  connectors: readConnectors,
};

export const SETTING_NAMES = Object.keys(READERS);
const NAMES = SETTING_NAMES.concat(
  'position',
  'quaternion',
  'linearVelocity',
  'angularVelocity',
  'name',
  'userData',
);

function holds(shape: Shape, kind: Shape['kind']): boolean {
  if (shape.kind === 'compound') return shape.leaves.some((leaf) => leaf.shape.kind === kind);
  return shape.kind === kind;
}

function checkTogether(settings: BodySettings, unitsPerMeter: number): void {
  const { type, shape } = settings;
  if (shape.kind === 'halfSpace' && type !== 'fixed') refuse('type', "'fixed' for a half space", type);
  if (type !== 'dynamic') return;
  if (holds(shape, 'heightField')) refuse('type', "'fixed' or 'kinematic' for a height field", type);
  if (holds(shape, 'mesh')) {
    const advice = "(to let it fall, use convexHull or decompose, or the collider 'hull' or 'parts')";
    refuse('type', `'fixed' or 'kinematic' for a triangle mesh ${advice}`, type);
  }
  const mass = massOf(settings, unitsPerMeter);
  if (!(mass < MASS_RANGE && mass > 1 / MASS_RANGE)) {
    refuse('mass, or density × volume,', `between ${1 / MASS_RANGE} and 1e18`, mass);
  }
}

/** Lays options over a body's settings, or the defaults. Returns `previous` itself if they hold no setting. */
export function readBodySettings(
  options: Partial<BodyOptions>,
  unitsPerMeter: number,
  previous?: BodySettings,
): BodySettings {
  const settings: Record<string, unknown> = { ...(previous ?? DEFAULTS) };
  let isChanged = false;
  for (const name in readOptions('body options', options, NAMES)) {
    if (!Object.hasOwn(READERS, name)) continue;
    const key = name as SettingName;
    settings[key] = options[key] === undefined ? DEFAULTS[key] : READERS[key](key, options[key]);
    isChanged = true;
  }
  if (previous && !isChanged) return previous;
  if ('shape' in options) settings.isAnchor = options.shape === null;
  if (settings.shape === null) settings.shape = sphere(ANCHOR_RADIUS * unitsPerMeter);
  readShape('shape', settings.shape);
  if (options.density !== undefined && options.mass === undefined) settings.mass = undefined;
  if (!previous || WEIGHED.some((name) => settings[name] !== previous[name]))
    settings.spread = spreadOf(settings as BodySettings, unitsPerMeter);
  checkTogether(settings as BodySettings, unitsPerMeter);
  return settings as BodySettings;
}

function readMotionVector(
  options: Partial<BodyOptions>,
  name: Exclude<Motion, 'quaternion'>,
): Vec3 | undefined {
  const { [name]: value = ZERO } = options;
  return name in options ? readVector(name, value, new Vec3()) : undefined;
}

export function readBodyMotion(options: Partial<BodyOptions>): BodyMotion {
  const { quaternion = [0, 0, 0, 1] } = options;
  return {
    position: readMotionVector(options, 'position'),
    quaternion: 'quaternion' in options ? readQuaternion('quaternion', quaternion, new Quat()) : undefined,
    linearVelocity: readMotionVector(options, 'linearVelocity'),
    angularVelocity: readMotionVector(options, 'angularVelocity'),
  };
}

/** The options that would make these settings, in a copy that the caller may change. */
export function optionsOf({ shape, isAnchor, ignore, ...settings }: BodySettings): BodyOptions {
  const options: Record<string, unknown> = {};
  for (const name of SETTING_NAMES) {
    const value: unknown = settings[name as keyof typeof settings];
    options[name] = typeof value === 'object' ? JSON.parse(JSON.stringify(value)) : value;
  }
  return { ...options, shape: isAnchor ? null : shape, ignore: ignore.filter(({ removed }) => !removed) };
}
