/** Checks that the world's lists, trees, sets and flags agree with one another. Only tests call it, between any calls. */
import { validateTree } from '../broadphase/validate.js';
import { MAX_POINTS } from '../collision/collision.js';
import { SolverManifold } from '../solver/layout.js';
import { IntList } from '../storage/int-list.js';
import { check, distinctItems, validateRows } from '../storage/validate.js';
import { firstManifold, nextManifold } from './contacts/manifolds.js';
import { partUnder } from './contacts/point-parts.js';
import { BodyFlag, BodyInt, BodyReal, ContactFlag, ContactInt, NONE } from './fields.js';
import { findNeighbours } from './islands/neighbours.js';
import {
  contactField,
  edgeField,
  firstEdge,
  flagsOf,
  isActing,
  leafOf,
  levelOf,
  nextEdge,
  otherBody,
  treeOf,
} from './rows.js';
import type { Simulation } from './simulation.js';

function validateBodies(sim: Simulation): void {
  const bodies = sim.allBodies.list;
  // Row 0 is the world itself.
  validateRows('the bodies', sim.bodies, new Set([0, ...bodies.map(({ id }) => id)]));
  check(sim.handles.filter(Boolean).length === bodies.length, 'only bodies in the world have a handle');
  bodies.forEach((body, i) => {
    const flags = flagsOf(sim, body.id);
    check(sim.handles[body.id] === body && !body.removed, `body ${body.id} has its handle`);
    check(i === 0 || bodies[i - 1].serial < body.serial, 'the bodies are listed oldest first');
    check(
      !!(flags & BodyFlag.Dynamic) === (body.enabled && body.type === 'dynamic'),
      `body ${body.id} is flagged by its type`,
    );
  });
  for (const body of sim.undrawn) check(!body.removed, 'no removed body waits to be drawn');
}

function validateAwakeSet(sim: Simulation): void {
  const awake = distinctItems('the awake list', sim.awake);
  for (const id of awake) {
    const index = sim.bodies.ints[id * BodyInt.Size + BodyInt.AwakeIndex];
    check(sim.awake.items[index] === id, `body ${id} knows its place in the awake list`);
    check(sim.handles[id]?.enabled && sim.handles[id].type !== 'fixed', `awake body ${id} can move`);
  }
  for (const { id } of sim.allBodies.list) {
    check(
      !!(flagsOf(sim, id) & BodyFlag.Awake) === awake.has(id),
      `body ${id} is flagged awake just if listed`,
    );
  }
}

/** Such a queue may also hold rows that have since been freed, which is why the flag has the last word. */
function validateQueue(sim: Simulation, name: string, { items, length }: IntList, flag: BodyFlag): void {
  const queued = new Set(items.subarray(0, length));
  for (const { id } of sim.allBodies.list) {
    check(!(flagsOf(sim, id) & flag) || queued.has(id), `body ${id} is in the queue of ${name}`);
  }
}

function validateTrees(sim: Simulation): void {
  const leaves = new Map([sim.fixedTree, sim.movingTree].map((tree) => [tree, validateTree(tree)]));
  for (const { id, enabled } of sim.allBodies.list) {
    check(enabled || firstEdge(sim, id) === NONE, `disabled body ${id} has no contact`);
    if (!enabled) continue;
    const items = leaves.get(treeOf(sim, id))!;
    check(items.get(leafOf(sim, id)) === id, `body ${id} has a leaf in the tree for its type`);
    items.delete(leafOf(sim, id));
  }
  for (const items of leaves.values()) check(items.size === 0, 'every leaf belongs to a body');
}

/** Returns the contacts that the bodies' linked lists reach. */
function validateEdges(sim: Simulation): Set<number> {
  const edges = new Set<number>();
  for (const { id } of sim.allBodies.list) {
    const others = new Set([id]);
    for (let edge = firstEdge(sim, id), previous = NONE; edge !== NONE; edge = nextEdge(sim, edge)) {
      check(!others.has(otherBody(sim, edge)), `body ${id} has one contact with each other body at most`);
      check(
        sim.contacts.ints[edgeField(edge, ContactInt.Body)] === id,
        `edge ${edge} is in its own body's list`,
      );
      check(
        sim.contacts.ints[edgeField(edge, ContactInt.PreviousEdge)] === previous,
        `edge ${edge} links back`,
      );
      others.add(otherBody(sim, edge));
      edges.add((previous = edge));
    }
  }
  for (const edge of edges) check(edges.has(edge ^ 1), `contact ${edge >> 1} is in both bodies' lists`);
  return new Set([...edges].map((edge) => edge >> 1));
}

function validateContacts(sim: Simulation, contacts: ReadonlySet<number>): void {
  validateRows('the contacts', sim.contacts, contacts);
  const active = distinctItems('the list of active contacts', sim.activeContacts);
  let touching = 0;
  for (let contact = 0; contact < sim.contacts.end; contact++) {
    const flags = contactField(sim, contact, ContactInt.Flags);
    check(
      !!(flags & ContactFlag.Active) === active.has(contact),
      `contact ${contact} is flagged active just if listed`,
    );
    check(
      !!(flags & ContactFlag.Kind) === contacts.has(contact),
      `contact ${contact} has a kind just if linked`,
    );
    if (!contacts.has(contact)) continue;
    const [a, b] = [0, 1].map((side) => sim.handles[contactField(sim, contact, ContactInt.Body + side)]);
    const isAwake = (flagsOf(sim, a.id) | flagsOf(sim, b.id)) & BodyFlag.Awake;
    check(a.serial < b.serial, `contact ${contact} has the older body first`);
    check(!isAwake || active.has(contact), `contact ${contact} of an awake body is active`);
    if (flags & ContactFlag.Touching && !(flags & ContactFlag.Sensor)) touching++;
  }
  for (const { entries } of [sim.touchingParts, sim.sensedParts])
    for (const contact of entries.keys())
      check(contacts.has(contact), `contact ${contact} has names just if linked`);
  check(touching === sim.touchingCount, 'the touching pairs are counted');
}

function validateManifold(sim: Simulation, contact: number, row: number): void {
  const field = (name: SolverManifold): number => sim.solver.manifoldInts[row * SolverManifold.Size + name];
  const pointCount = field(SolverManifold.PointCount);
  check(pointCount >= 1 && pointCount <= MAX_POINTS, `manifold ${row} has one to four points`);
  for (let side = 0; side < 2; side++) {
    const id = field(SolverManifold.BodyA + side);
    check(
      id === contactField(sim, contact, ContactInt.Body + side),
      `manifold ${row} has its contact's bodies`,
    );
    const { shape } = sim.handles[id];
    // A body that has just been given a new shape keeps its old points until they are updated.
    if (shape.kind !== 'compound' || flagsOf(sim, id) & BodyFlag.Changed) continue;
    for (let point = 0; point < pointCount; point++) {
      check(partUnder(sim, row, point, side) < shape.leaves.length, `manifold ${row} names parts that exist`);
    }
  }
}

function validateLevels(sim: Simulation): void {
  const neighbours = new IntList();
  for (const { id } of sim.allBodies.list) {
    if (!(flagsOf(sim, id) & BodyFlag.Dynamic)) continue;
    const substep = sim.bodies.reals[id * BodyReal.Size + BodyReal.Substep];
    check(substep === sim.settings.levels[levelOf(sim, id)].substep, `body ${id} is scaled for its level`);
    if (flagsOf(sim, id) & BodyFlag.NeedsLevel) continue;
    findNeighbours(sim, id, neighbours);
    for (const other of neighbours.items.subarray(0, neighbours.length)) {
      const isSettled = (flagsOf(sim, other) & (BodyFlag.Dynamic | BodyFlag.NeedsLevel)) === BodyFlag.Dynamic;
      check(!isSettled || levelOf(sim, other) === levelOf(sim, id), `body ${id} has its island's level`);
    }
  }
}

function validateManifolds(sim: Simulation, contacts: ReadonlySet<number>): void {
  const rows = new Set<number>();
  for (const contact of contacts) {
    const first = firstManifold(sim, contact);
    const mayHaveMany = contactField(sim, contact, ContactInt.Flags) & ContactFlag.ManyManifolds;
    for (let row = first; row !== NONE; row = nextManifold(sim, row)) {
      check(!rows.has(row), `manifold ${row} is in one list, once`);
      check(row === first || mayHaveMany, `contact ${contact} is flagged as having many manifolds`);
      rows.add(row);
      validateManifold(sim, contact, row);
    }
  }
  validateRows('the manifolds', sim.solver.manifoldRows, rows);
}

function validateJoints(sim: Simulation): void {
  const joints = sim.allJoints.list;
  const constraints = [...joints, ...sim.allGrabs.list];
  const rows = new Set(constraints.map(({ row }) => row));
  check(rows.size === constraints.length, 'no two joints share a row');
  validateRows('the joints', sim.solver.jointRows, rows);
  for (const { a, b } of joints) check(!a.removed && !b?.removed, 'no joint holds a removed body');
  for (const body of sim.allBodies.list) {
    const own = constraints.filter(({ idA, idB }) => idA === body.id || idB === body.id);
    const isListed =
      own.length === body.constraints.length && own.every((it) => body.constraints.includes(it));
    check(isListed, `body ${body.id} lists its joints and grabs`);
    const enabled = own.filter((it) => isActing(sim, it));
    check(
      !!(flagsOf(sim, body.id) & BodyFlag.Jointed) === enabled.length > 0,
      `body ${body.id} is flagged as jointed`,
    );
    const mechanism = sim.mechanisms.byBody[body.id];
    if (!mechanism) continue;
    const isWhole = enabled.every((it) => mechanism.constraints.includes(it));
    const isCurrent = mechanism.constraints.every((it) => !it.removed && isActing(sim, it));
    check(body.type === 'dynamic' && isWhole && isCurrent, `body ${body.id}'s mechanism is up to date`);
  }
}

/** Throws at the first thing that is wrong. It changes nothing. */
export function validateWorld(sim: Simulation): void {
  validateBodies(sim);
  validateAwakeSet(sim);
  validateQueue(sim, 'changed bodies', sim.changed, BodyFlag.Changed);
  validateQueue(sim, 'bodies that need pairs', sim.needingPairs, BodyFlag.NeedsPairs);
  validateTrees(sim);
  const contacts = validateEdges(sim);
  validateContacts(sim, contacts);
  validateManifolds(sim, contacts);
  validateJoints(sim);
  validateLevels(sim);
}
