import { expect, test } from 'vitest';
import { Box, Node } from '../../../src/engine/broadphase/tree-nodes.js';
import { BodyFlag, BodyInt, ContactInt, NONE } from '../../../src/engine/world/fields.js';
import { edgeField, firstEdge, leafOf, setFlag } from '../../../src/engine/world/rows.js';
import type { Simulation } from '../../../src/engine/world/simulation.js';
import { validateWorld } from '../../../src/engine/world/validate.js';
import { heap } from './scenes.js';

/** The rows of the floor and of a body on it. */
const [FLOOR, BODY] = [1, 2];

const DAMAGE: [string, (sim: Simulation) => unknown][] = [
  ['links back', (sim) => (sim.contacts.ints[edgeField(firstEdge(sim, FLOOR), ContactInt.PreviousEdge)] = 0)],
  ["both bodies' lists", (sim) => (sim.bodies.ints[FLOOR * BodyInt.Size + BodyInt.FirstEdge] = NONE)],
  ['box of node', (sim) => (sim.movingTree.nodes.reals[leafOf(sim, BODY) * Box.Size + Box.MinX] = -99)],
  [
    'points to its parent',
    (sim) => (sim.movingTree.nodes.ints[leafOf(sim, BODY) * Node.Size + Node.Parent] = NONE),
  ],
  ['flagged awake', (sim) => sim.awake.pop()],
  ['flagged active', (sim) => sim.activeContacts.pop()],
  ['queue of changed', (sim) => setFlag(sim, BODY, BodyFlag.Changed, true)],
  ['of the manifolds is either', (sim) => sim.solver.addManifold(0)],
  ['of the bodies is either', (sim) => sim.bodies.remove(BODY)],
  ['touching pairs', (sim) => sim.touchingCount++],
  ['flagged as jointed', (sim) => setFlag(sim, BODY, BodyFlag.Jointed, true)],
];

test.each(DAMAGE)('the validators notice damage: %s', (claim, damage) => {
  const world = heap({ canSleep: false }, 12);
  world.step(90);
  validateWorld(world.internals);
  damage(world.internals);
  expect(() => validateWorld(world.internals)).toThrow(claim);
});
