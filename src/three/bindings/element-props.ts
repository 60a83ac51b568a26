import { HANDLER_EVENTS, MOTION_SETTINGS } from './body-props.js';
import type { WorldDriver } from '../driver/world-driver.js';
import { warnOfForeignProps } from './foreign-props.js';

const BODY_PROPS = new Set<string>([...MOTION_SETTINGS, ...Object.keys(HANDLER_EVENTS), 'bodyRef', 'ref']);

/** The props that are for the three element. `name` and `userData` go to both it and the body. */
export function elementPropsOf(
  component: string,
  props: object,
  driver: WorldDriver,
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
  warnOfForeignProps(component, props, driver);
  return rest;
}
