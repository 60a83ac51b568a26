import type { IntList } from '../../storage/int-list.js';
import { BodyFlag, ContactFlag, ContactInt, NONE } from '../fields.js';
import { contactField, firstEdge, flagsOf, isActing, nextEdge, otherBody } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** Fills `neighbours` with the bodies that a body may push or pull. */
export function findNeighbours(sim: Simulation, id: number, neighbours: IntList): void {
  neighbours.length = 0;
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
    const isSolid = contactField(sim, edge >> 1, ContactInt.Flags) & ContactFlag.Solid;
    if (isSolid && contactField(sim, edge >> 1, ContactInt.Manifold) !== NONE)
      neighbours.push(otherBody(sim, edge));
  }
  const links = sim.allControllers.size > 0 ? sim.handles[id].wheelLinks : null;
  for (let i = 0; links && i < links.length; i++) if (links[i].enabled) neighbours.push(links[i].id);
  if (!(flagsOf(sim, id) & BodyFlag.Jointed)) return;
  const { constraints } = sim.handles[id];
  for (let i = 0; i < constraints.length; i++) {
    const { idA, idB } = constraints[i];
    if (isActing(sim, constraints[i])) neighbours.push(idA + idB - id);
  }
}
