/**
 * Finds the contacts that may be in the way when a body is pushed. A slab can be struck from one side by thousands of
 * things in a step, so what is found for a body with many contacts is kept, and serves every push that is nearly alike.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverManifold } from '../../solver/layout.js';
import { IntList } from '../../storage/int-list.js';
import { firstManifold, nextManifold } from '../contacts/manifolds.js';
import { NONE } from '../fields.js';
import { firstEdge, nextEdge } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** A surface is in the way of a push, or holds a body up against gravity, if the cosine between them is more. */
export const IN_THE_WAY = 0.2;
/** Two pushes are alike if their unit vectors are nearer. No cosine can then differ by more. */
const ALIKE = 0.1;
/** A search that goes through more is kept. It also ends once it has found so many: a bounce has room for only a few. */
const MANY_CONTACTS = 64;

class Search {
  readonly push = new Vec3();
  readonly edges = new IntList();
}

/** Two for each body, since a slab is pushed one way by its loads and the other way by the floor. */
const kept = new Map<number, Search>();
let search = new Search();
const vector = new Vec3();

function mayBeInTheWay(sim: Simulation, edge: number, push: Vec3): boolean {
  for (let row = firstManifold(sim, edge >> 1); row !== NONE; row = nextManifold(sim, row)) {
    const along = vector
      .load(sim.solver.manifolds, row * SolverManifold.Size + SolverManifold.Normal)
      .dot(push);
    if ((edge & 1 ? -along : along) > IN_THE_WAY - ALIKE) return true;
  }
  return false;
}

/** The body's edges, in their order, less those that are surely not in the way. The list lasts until the next call. */
export function edgesInTheWay(sim: Simulation, id: number, push: Vec3): IntList {
  const key = 2 * id + +(push.x + push.y + push.z > 0);
  const earlier = kept.get(key);
  if (earlier && vector.difference(earlier.push, push).length() < ALIKE) return earlier.edges;
  const { edges } = search;
  let contacts = (edges.length = 0);
  for (
    let edge = firstEdge(sim, id);
    edge !== NONE && edges.length < MANY_CONTACTS;
    edge = nextEdge(sim, edge)
  ) {
    contacts++;
    if (mayBeInTheWay(sim, edge, push)) edges.push(edge);
  }
  if (contacts > MANY_CONTACTS) {
    search.push.copy(push);
    kept.set(key, search);
    search = earlier ?? new Search();
  }
  return edges;
}

/** Must be called in each step before any search. */
export function forgetSearches(): void {
  if (kept.size > 0) kept.clear();
}
