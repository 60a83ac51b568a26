import { readOptions } from '../../engine/math/input.js';
import type { Log } from '../driver/log.js';
import { HAS_NODE_ENV } from '../node-env.js';
import type { BodySettings } from './body-props.js';

declare const process: { env: { NODE_ENV?: string } };

type Bounce = Pick<BodySettings, 'restitution' | 'restitutionRule'>;

/** Props of @react-three/rapier and use-cannon that would do nothing here, each with the one to use. */
const REPLACEMENTS: Record<string, string> = {
  colliders: 'collider',
  lockTranslations: 'enabledTranslations',
  solverGroups: 'collidesWith',
  frictionCombineRule: 'frictionRule',
  restitutionCombineRule: 'restitutionRule',
  massProperties: 'mass, centerOfMass and inertia',
  velocity: 'linearVelocity',
  isTrigger: 'sensor',
  fixedRotation: 'lockRotations',
  allowSleep: 'canSleep',
  linearFactor: 'enabledTranslations',
  angularFactor: 'enabledRotations',
  collisionFilterGroup: 'collisionGroups',
  collisionFilterMask: 'collidesWith',
  onCollide: 'onCollisionEnter',
  onCollideBegin: 'onCollisionEnter',
  onCollideEnd: 'onCollisionExit',
};

const WORLD_PROPS = [
  'gravity',
  'timeStep',
  'substeps',
  'unitsPerMeter',
  'canSleep',
  'narrowPhase',
  'simd',
  'paused',
  'timeScale',
  'interpolate',
  'atStep',
  'debug',
  'updatePriority',
  'onReady',
  'onSettle',
  'ref',
  'children',
];

/** Names the props of other libraries. Like React's own warnings, it is silent in production. */
export function warnOfForeignProps(component: string, props: object, log: Log): void {
  if (!HAS_NODE_ENV || process.env.NODE_ENV === 'production') return;
  if ('ccd' in props) log.warn(`${component} needs no ccd prop: fast bodies are always swept.`);
  for (const key in props) {
    if (Object.hasOwn(REPLACEMENTS, key))
      log.warn(`${component} has no ${key} prop. Use ${REPLACEMENTS[key]}.`);
  }
}

/** `<World>` passes no prop on, so one that it does not know is a slip. Also silent in production. */
export function warnOfUnknownWorldProps(props: object): void {
  if (HAS_NODE_ENV && process.env.NODE_ENV !== 'production')
    readOptions('props of <World>', props, WORLD_PROPS);
}

/** Most engines average two restitutions, and users of those give one side more than 1 to make up for it. */
export function warnOfRunawayBounce(label: string, { restitution, restitutionRule }: Bounce, log: Log): void {
  if (!HAS_NODE_ENV || process.env.NODE_ENV === 'production' || !(restitution! > 1) || restitutionRule)
    return;
  log.warn(
    `${label} has a restitution above 1. A pair takes the larger of its two, so each bounce gains speed. Lower it, or give a restitutionRule: 'average' is Rapier's, and 'max' keeps this.`,
  );
}
