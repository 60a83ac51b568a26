/** Contacts as callers see them: in `getContacts` and in events. */
import { Vec3, type Vector } from '../../math/vec3.js';
import { SolverManifold, SolverPoint } from '../../solver/layout.js';
import type { BodyHandle } from '../handles.js';
import type { Contact, ContactPoint } from '../bodies/body-types.js';
import { BodyReal, ContactFlag, ContactInt, NONE } from '../fields.js';
import { firstManifold, nextManifold } from '../contacts/manifolds.js';
import { contactField, firstEdge, nextEdge, transformOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { loadVelocity } from '../bodies/velocity.js';
import { Transform } from '../../math/transform.js';
import { hasPartOptions } from '../../shapes/part-options.js';
import { partUnder } from '../contacts/point-parts.js';
import { namesOf, nearestParts, type PartNames } from './part-names.js';

const normal = new Vec3();
const anchor = new Vec3();
const linear = new Vec3();
const angular = new Vec3();
const placeA = new Transform();
const placeB = new Transform();

function bodyOf(sim: Simulation, contact: number, side: number): BodyHandle {
  return sim.handles[contactField(sim, contact, ContactInt.Body + side)];
}

function manifoldsOf(sim: Simulation, contact: number): number[] {
  const offsets: number[] = [];
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    offsets.push(row * SolverManifold.Size);
  }
  return offsets;
}

function namesUnder(sim: Simulation, contact: number, at: number, point: number): PartNames {
  const row = at / SolverManifold.Size;
  const [a, b] = [bodyOf(sim, contact, 0).shape, bodyOf(sim, contact, 1).shape];
  return namesOf(a, partUnder(sim, row, point, 0), b, partUnder(sim, row, point, 1));
}

function hasNames(sim: Simulation, contact: number): boolean {
  return hasPartOptions(bodyOf(sim, contact, 0).shape) || hasPartOptions(bodyOf(sim, contact, 1).shape);
}

/** The parts that have pushed hardest, or else are nearest. Undefined if no part of either body has options. */
function mainParts(sim: Simulation, contact: number): PartNames | undefined {
  if (!hasNames(sim, contact)) return undefined;
  const { manifolds, manifoldInts } = sim.solver;
  let names: PartNames | undefined;
  let hardest = -Infinity;
  let nearest = Infinity;
  for (const at of manifoldsOf(sim, contact)) {
    for (let i = 0; i < manifoldInts[at + SolverManifold.PointCount]; i++) {
      const point = at + SolverManifold.Points + i * SolverPoint.Size;
      const impulse = manifolds[point + SolverPoint.TotalImpulse];
      const separation = manifolds[point + SolverPoint.Separation];
      if (impulse < hardest || (impulse === hardest && separation >= nearest)) continue;
      [hardest, nearest, names] = [impulse, separation, namesUnder(sim, contact, at, i)];
    }
  }
  const [a, b] = [bodyOf(sim, contact, 0), bodyOf(sim, contact, 1)];
  return (
    names ?? nearestParts(a.shape, transformOf(sim, a.id, placeA), b.shape, transformOf(sim, b.id, placeB))
  );
}

/**
 * A manifold's points that touch or have pushed, as one contact for each pair of part names. Those that the solver only
 * has an eye on are left out.
 */
function readManifold(sim: Simulation, contact: number, at: number): Contact[] {
  const { manifolds, manifoldInts } = sim.solver;
  const { reals } = sim.bodies;
  const a = bodyOf(sim, contact, 0);
  const b = bodyOf(sim, contact, 1);
  // A recycled point stays nearest the truth on the smaller body.
  const onA = a.shape.outerRadius < b.shape.outerRadius;
  const row = (onA ? a : b).id * BodyReal.Size;
  const gap = Math.max(sim.settings.touch, reals[row + BodyReal.Tolerance] * sim.settings.slopShare);
  const contacts: Contact[] = [];
  const isNamed = hasNames(sim, contact);
  normal.load(manifolds, at + SolverManifold.Normal).normalize();
  for (let i = 0; i < manifoldInts[at + SolverManifold.PointCount]; i++) {
    const point = at + SolverManifold.Points + i * SolverPoint.Size;
    const separation = manifolds[point + SolverPoint.Separation];
    const impulse = manifolds[point + SolverPoint.TotalImpulse];
    if (separation > gap && !(impulse > 0)) continue;
    anchor.load(manifolds, point + (onA ? SolverPoint.AnchorA : SolverPoint.AnchorB));
    anchor
      .add(linear.load(reals, row + BodyReal.Center))
      .addScaled(normal, (onA ? separation : -separation) / 2);
    const { part, otherPart }: PartNames = isNamed ? namesUnder(sim, contact, at, i) : {};
    let found = contacts.find(({ partA, partB }) => partA === part && partB === otherPart);
    if (!found) contacts.push((found = { a, b, normal: normal.export(), points: [] }));
    if (part !== undefined) found.partA = part;
    if (otherPart !== undefined) found.partB = otherPart;
    found.points.push({ position: anchor.export(), depth: 0 - separation, impulse });
  }
  return contacts;
}

export function readContacts(sim: Simulation, body?: BodyHandle): Contact[] {
  const contacts: Contact[] = [];
  function read(contact: number): void {
    if (!(contactField(sim, contact, ContactInt.Flags) & ContactFlag.Touching)) return;
    for (const at of manifoldsOf(sim, contact)) contacts.push(...readManifold(sim, contact, at));
  }
  if (!body) for (let contact = 0; contact < sim.contacts.end; contact++) read(contact);
  else if (!body.removed)
    for (let edge = firstEdge(sim, body.id); edge !== NONE; edge = nextEdge(sim, edge)) read(edge >> 1);
  return contacts;
}

function speedAlong(sim: Simulation, body: BodyHandle, point: Vector, direction: Vec3): number {
  anchor.copy(point).sub(linear.load(sim.bodies.reals, body.id * BodyReal.Size + BodyReal.Center));
  loadVelocity(sim, body.id, linear, angular);
  return linear.add(angular.cross(angular, anchor)).dot(direction);
}

function reportEnter(
  sim: Simulation,
  contact: number,
  target: BodyHandle,
  other: BodyHandle,
  names?: PartNames,
): void {
  const wasSolved = contactField(sim, contact, ContactInt.Flags) & ContactFlag.Solved;
  const event = {
    target,
    other,
    ...names,
    normal: normal.export(),
    points: [] as ContactPoint[],
    impactSpeed: -Infinity,
  };
  for (const at of manifoldsOf(sim, contact)) {
    const contacts = readManifold(sim, contact, at);
    for (const point of contacts.flatMap(({ points }) => points)) {
      // Once the solver has stopped them, only it knows how fast they came.
      const speed = wasSolved
        ? sim.solver.manifolds[at + SolverManifold.ClosingSpeed]
        : speedAlong(sim, target, point.position, normal) - speedAlong(sim, other, point.position, normal);
      if (speed > event.impactSpeed) [event.impactSpeed, event.normal] = [speed, contacts[0].normal];
      event.points.push(point);
    }
  }
  event.impactSpeed = Math.max(0, event.impactSpeed);
  sim.events.emit('collisionEnter', event);
}

/** Each change of state gives one event, so every enter has its exit. */
export function setTouching(sim: Simulation, contact: number, isTouching: boolean): void {
  const flags = contactField(sim, contact, ContactInt.Flags);
  if (((flags & ContactFlag.Touching) !== 0) === isTouching) return;
  sim.contacts.ints[contact * ContactInt.Size + ContactInt.Flags] ^= ContactFlag.Touching;
  const isSensor = flags & ContactFlag.Sensor;
  if (!isSensor) sim.touchingCount += isTouching ? 1 : -1;

  const { entries } = sim.touchingParts;
  const names = isTouching ? mainParts(sim, contact) : entries.get(contact);
  if (names && isTouching) entries.set(contact, names);
  else if (names) entries.delete(contact);

  const enter = isSensor ? 'intersectionEnter' : 'collisionEnter';
  const exit = isSensor ? 'intersectionExit' : 'collisionExit';
  const name = isTouching ? enter : exit;
  const target = bodyOf(sim, contact, 0);
  const other = bodyOf(sim, contact, 1);
  if (!sim.events.wants(name, target, other)) return;
  if (name === 'collisionEnter') reportEnter(sim, contact, target, other, names);
  else sim.events.emit(name, { target, other, ...names });
}

export function reportForce(sim: Simulation, contact: number): void {
  const target = bodyOf(sim, contact, 0);
  const other = bodyOf(sim, contact, 1);
  if (!sim.events.wants('contactForce', target, other)) return;
  const { manifolds } = sim.solver;
  linear.set(0, 0, 0);
  for (const at of manifoldsOf(sim, contact)) {
    linear.addScaled(
      normal.load(manifolds, at + SolverManifold.Normal),
      manifolds[at + SolverManifold.TotalImpulse],
    );
  }
  const force = linear.length() / sim.settings.timeStep;
  sim.events.emit('contactForce', {
    target,
    other,
    ...mainParts(sim, contact),
    normal: (force > 0 ? linear : normal).normalize().export(),
    force,
  });
}
