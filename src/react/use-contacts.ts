'use client';
import { type RefObject, useEffect, useState } from 'react';
import type { Contact, RigidBody } from '../engine/index.js';
import { watchContacts } from '../three/measure/watch-contacts.js';
import { useDriver } from './world-context.js';

/**
 * A body's contacts. It renders when the bodies touched change, when the body falls asleep and when a stopped
 * world changes them, and not as points shift in motion. For those, call `world.getContacts()` in `useAfterStep`.
 */
export function useContacts(bodyRef: RefObject<RigidBody | null>): readonly Contact[] {
  const driver = useDriver('useContacts');
  const [contacts, setContacts] = useState<readonly Contact[]>([]);
  useEffect(() => {
    // One empty list for another would render for nothing.
    const show = (next: Contact[]): void =>
      setContacts((last) => (last.length + next.length > 0 ? next : last));
    return watchContacts(driver, () => bodyRef.current, show);
  }, [driver, bodyRef]);
  return contacts;
}
