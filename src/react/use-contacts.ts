'use client';
import { type RefObject, useEffect, useState } from 'react';
import type { Contact, RigidBody } from '../engine/index.js';
import { sameValue } from '../three/same-value.js';
import { useDriver } from './world-context.js';

/**
 * A body's contacts. It renders when the bodies touched change, when the body falls asleep and when a stopped
 * world changes them, and not as points shift in motion. For those, call `world.getContacts()` in `useAfterStep`.
 */
export function useContacts(bodyRef: RefObject<RigidBody | null>): readonly Contact[] {
  const driver = useDriver('useContacts');
  const [contacts, setContacts] = useState<readonly Contact[]>([]);
  useEffect(() => {
    const { internals } = driver.world;
    let shown: Contact[] | undefined;
    let revision = -1;
    let wasStill = false;
    return driver.onFrame(() => {
      const body = bodyRef.current;
      const isStill = !driver.running || Boolean(body?.sleeping);
      if (isStill === wasStill && revision === internals.revision && driver.running) return;
      revision = internals.revision;
      wasStill = isStill;
      const next = body && !body.removed ? driver.world.readContacts(body) : [];
      if (shown && (isStill ? sameValue(shown, next) : touchTheSame(shown, next))) return;
      shown = next;
      setContacts((last) => (last.length + next.length > 0 ? next : last));
    });
  }, [driver, bodyRef]);
  return contacts;
}

function touchTheSame(first: Contact[], second: Contact[]): boolean {
  const covers = (all: Contact[], some: Contact[]): boolean =>
    some.every(({ a, b }) => all.some((contact) => contact.a === a && contact.b === b));
  return covers(first, second) && covers(second, first);
}
