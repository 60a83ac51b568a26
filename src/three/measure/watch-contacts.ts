import type { Contact, RigidBody } from '../../engine/index.js';
import type { WorldDriver } from '../driver/world-driver.js';
import { sameValue } from '../same-value.js';

/**
 * Reports a body's contacts after each frame that changes them. Its points shift on every step while it moves, so
 * then only a change in the bodies touched counts. Returns the function that stops it.
 */
export function watchContacts(
  driver: WorldDriver,
  getBody: () => RigidBody | null,
  onChange: (contacts: Contact[]) => void,
): () => void {
  const { internals } = driver.world;
  let reported: Contact[] | undefined;
  let revision = -1;
  let wasStill = false;
  return driver.onFrame(() => {
    const body = getBody();
    const isStill = !driver.running || Boolean(body?.sleeping);
    if (isStill === wasStill && revision === internals.revision && driver.running) return;
    revision = internals.revision;
    wasStill = isStill;
    const next = body && !body.removed ? driver.world.readContacts(body) : [];
    if (reported && (isStill ? sameValue(reported, next) : haveSameBodies(reported, next))) return;
    reported = next;
    onChange(next);
  });
}

function haveSameBodies(first: Contact[], second: Contact[]): boolean {
  const covers = (all: Contact[], some: Contact[]): boolean =>
    some.every(({ a, b }) => all.some((contact) => contact.a === a && contact.b === b));
  return covers(first, second) && covers(second, first);
}
