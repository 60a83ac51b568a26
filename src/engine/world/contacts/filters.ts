/** Asks the contact filters about near pairs. A pair that they refuse keeps its contact, but gets no manifold. */
import { ContactFlag, ContactInt, ContactReal } from '../fields.js';
import { wake } from '../islands/sleep.js';
import { contactField, markChanged } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** Stores the filters' answer for a contact, and says whether it has changed. */
export function askFilters(sim: Simulation, contact: number): boolean {
  const { ints } = sim.contacts;
  const at = contact * ContactInt.Size;
  const flags = ints[at + ContactInt.Flags];
  if (!(flags & ContactFlag.Solid)) return false;
  const a = sim.handles[ints[at + ContactInt.Body]];
  const b = sim.handles[ints[at + ContactInt.Body + 1]];
  if (sim.filters.allows(a, b) === !(flags & ContactFlag.Refused)) return false;
  ints[at + ContactInt.Flags] ^= ContactFlag.Refused;
  return true;
}

function reconsider(sim: Simulation, contact: number): void {
  if (!askFilters(sim, contact)) return;
  sim.contacts.reals[contact * ContactReal.Size + ContactReal.RecycleDistance] = -Infinity;
  for (let side = 0; side < 2; side++) {
    const id = contactField(sim, contact, ContactInt.Body + side);
    if (sim.handles[id].type !== 'dynamic') continue;
    wake(sim, id);
    markChanged(sim, id);
  }
}

/** After a filter has come or gone, even sleeping pairs are asked about. */
export function refilterAll(sim: Simulation): void {
  sim.filters.isStale = false;
  for (let contact = 0; contact < sim.contacts.end; contact++) reconsider(sim, contact);
}

export function refilterAwake(sim: Simulation): void {
  if (sim.filters.isEmpty || sim.filters.isStale) return;
  const { activeContacts } = sim;
  for (let i = 0; i < activeContacts.length; i++) reconsider(sim, activeContacts.items[i]);
}
