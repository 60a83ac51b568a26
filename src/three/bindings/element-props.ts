import { HANDLER_EVENTS, MOTION_SETTINGS } from './body-props.js';
import type { Log } from '../driver/log.js';
import { warnOfForeignProps } from './foreign-props.js';

const BODY_PROPS = new Set<string>([
  ...MOTION_SETTINGS,
  ...Object.keys(HANDLER_EVENTS),
  'ignore',
  'bodyRef',
  'ref',
]);

/** The props that are for the three element. `name` and `userData` go to both it and the body. */
export function elementPropsOf(
  component: string,
  props: object,
  log: Log,
  withheld: readonly string[] = [],
): Record<string, unknown> {
  const rest: Record<string, unknown> = {};
  for (const key in props) {
    const value = (props as Record<string, unknown>)[key];
    if (BODY_PROPS.has(key) || withheld.includes(key)) continue;
    // three expects an object there.
    if (key === 'userData' && (typeof value !== 'object' || !value)) continue;
    rest[key] = value;
  }
  warnOfForeignProps(component, props, log);
  return rest;
}
