import { readOptions } from '../../engine/math/input.js';
import type { Log } from '../driver/log.js';

declare const process: { env: { NODE_ENV?: string } };

/**
 * Names the props of @react-three/rapier and use-cannon that would do nothing here.
 * Like React's own warnings, it is left out of production builds.
 */
export function warnOfForeignProps(component: string, props: object, log: Log): void {
  if (process.env.NODE_ENV !== 'production') {
    // Inside the condition, or bundlers keep it.
    const ours: Record<string, string> = {
      colliders: 'collider',
      lockTranslations: 'enabledTranslations',
      solverGroups: 'collidesWith',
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

    if ('ccd' in props) log.warn(`${component} needs no ccd prop: fast bodies are always swept.`);
    for (const key in props) {
      if (Object.hasOwn(ours, key)) log.warn(`${component} has no ${key} prop. Use ${ours[key]}.`);
    }
  }
}

/** `<World>` passes no prop on, so one that it does not know is a slip. Also left out of production builds. */
export function warnOfUnknownWorldProps(props: object): void {
  if (process.env.NODE_ENV !== 'production') {
    const engine = ['gravity', 'timeStep', 'substeps', 'unitsPerMeter', 'canSleep', 'narrowPhase', 'simd'];
    const playing = ['paused', 'timeScale', 'interpolate', 'atStep', 'debug', 'updatePriority'];
    readOptions('props of <World>', props, [...engine, ...playing, 'onReady', 'onSettle', 'ref', 'children']);
  }
}
