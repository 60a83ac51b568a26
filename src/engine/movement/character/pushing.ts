/**
 * A character among dynamic bodies. To the solver it is kinematic, and so endlessly strong. So the solver is shown only
 * how it is carried and how it gives way, and its own walk acts through a limited force.
 */
import { MAX_POINTS } from '../../collision/collision.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverManifold, SolverPoint } from '../../solver/layout.js';
import { dropManifolds, firstManifold, nextManifold } from '../../world/contacts/manifolds.js';
import { expireContacts } from '../../world/contacts/pairs.js';
import { BodyReal, NONE } from '../../world/fields.js';
import type { BodyHandle } from '../../world/handles.js';
import { wake } from '../../world/islands/sleep.js';
import { firstEdge, nextEdge, otherBody } from '../../world/rows.js';
import type { Figure } from './figure.js';
import { addForce, inverseMassAt } from './forces.js';
import type { Weight } from './weight.js';

/** With no gravity to give its feet a grip, a blow fades at this rate, in m/s². */
const WEIGHTLESS_GRIP = 2;
/** In its own weights. More force than this in the last step was a blow, and has been taken already. */
const MAX_LEANING = 2;
/** In m/s². A steady push that is harder for the body's mass would sink it into a wall behind it. */
const MAX_PRESS = 200;

/** The manifold in hand. Its normal points at the character. */
const contact = { normal: new Vec3(), point: new Vec3(), gap: 0, impulse: 0 };
/** The impulses that its feet can still hold, and that it can still push with, in this step. */
const left = { grip: 0, push: 0 };
const heading = new Vec3();
const velocity = new Vec3();
const vector = new Vec3();

/** `side` is the other body's: 0 for A and 1 for B. */
function readManifold({ sim }: Figure, row: number, other: number, side: number): void {
  const { manifolds, manifoldInts } = sim.solver;
  const { normal, point } = contact;
  const at = row * SolverManifold.Size;
  const least = manifolds[at + SolverManifold.LeastSeparation];
  normal.load(manifolds, at + SolverManifold.Normal).scale(side ? -1 : 1);
  contact.gap = Math.max(0, least);
  contact.impulse = 0;
  point.set(0, 0, 0);
  let weights = 0;
  for (let i = 0; i < manifoldInts[at + SolverManifold.PointCount]; i++) {
    const from = at + SolverManifold.Points + i * SolverPoint.Size;
    const weight = 1 / (sim.settings.slop + Math.abs(manifolds[from + SolverPoint.Separation] - least));
    point.addScaled(
      vector.load(manifolds, from + (side ? SolverPoint.AnchorB : SolverPoint.AnchorA)),
      weight,
    );
    weights += weight;
    contact.impulse += manifolds[from + SolverPoint.TotalImpulse];
  }
  point.scale(1 / weights).add(vector.load(sim.bodies.reals, other * BodyReal.Size + BodyReal.Center));
}

/** Its velocity without its walk. */
function passiveVelocity({ state, up }: Figure, out: Vec3): Vec3 {
  return out.copy(state.carried).add(state.drift).addScaled(up, state.rise);
}

/** Shares the momentum of a body that runs into it, or leans on it harder than its feet can hold. */
function takeBlow(figure: Figure, body: BodyHandle, row: number): void {
  const { state, sim, settings } = figure;
  const { timeStep } = sim.settings;
  const { normal, point, gap } = contact;
  // What it falls on is not a blow but a landing.
  if (state.isPinned || figure.isLevel(normal)) return;
  const closing = velocity.dot(normal) - passiveVelocity(figure, vector).dot(normal);
  if (gap > sim.settings.touch && closing * timeStep < gap) return;
  heading.copy(normal);
  if (state.ground.body) figure.flatten(heading);
  const share = heading.length();
  const inverseMass = inverseMassAt(sim, body, point, normal);
  const leaning = Math.min(contact.impulse, MAX_LEANING * settings.mass * figure.gravity * timeStep);
  const excess = closing * share + inverseMass * (leaning * share - left.grip);
  if (excess <= 0 || share === 0) return;
  state.drift.addScaled(heading, excess / (share * (share * share + settings.mass * inverseMass)));
  // It leaves now, so the solver must take the body's share now too.
  const { manifolds } = sim.solver;
  for (let i = 0; i < MAX_POINTS; i++)
    manifolds[
      row * SolverManifold.Size + SolverManifold.Points + i * SolverPoint.Size + SolverPoint.Separation
    ] -= gap;
}

/** Brings a body that is in its way up to its own speed, as far as its force goes. */
function push(figure: Figure, body: BodyHandle): void {
  const { state, sim } = figure;
  const { normal, point, gap } = contact;
  const { timeStep, slop } = sim.settings;
  if (figure.isLevel(normal) || figure.flatten(heading.copy(normal)).lengthSquared() < 0.01) return;
  // Only the speed along the normal clears the way: that of a ball's surface, which spins, would not.
  const ahead = velocity.dot(normal) / -heading.length();
  heading.normalize().negate();
  const wanted = state.wish.dot(heading);
  const reached = state.velocity.dot(heading) - state.carried.dot(heading);
  // A row of things that holds it back is given in advance what friction is about to take.
  const lead = reached > wanted / 2 ? Math.min(Math.max(0, wanted - reached), figure.gravity * timeStep) : 0;
  // What it has not come to yet may be behind a thin wall.
  const speed = (gap > slop ? Math.min(wanted, reached) : wanted + lead) - gap / timeStep;
  const missing = speed + state.carried.dot(heading) - ahead;
  const inverseMass = inverseMassAt(sim, body, point, heading);
  const impulse = Math.min(missing / inverseMass, left.push);
  if (!(speed > 0 && impulse > 0)) return;
  left.push -= impulse;
  // A kick clears the way at once. But what resists would creep or rattle under kicks.
  if (left.push > 0 && reached > wanted / 2) return body.applyImpulse(heading.scale(impulse), point);
  wake(sim, body.id);
  addForce(
    sim,
    body,
    point,
    heading.scale(Math.min(impulse / timeStep, (MAX_PRESS * sim.unitsPerMeter) / inverseMass)),
  );
}

/** Lets a blow fade, and works out what its feet can hold besides. */
export function brake({ state, settings, gravity, sim }: Figure): void {
  const { timeStep, unitsPerMeter } = sim.settings;
  const grip = gravity === 0 ? WEIGHTLESS_GRIP * unitsPerMeter : state.ground.body ? gravity : 0;
  const speed = state.drift.length();
  if (speed > 0) state.drift.scale(Math.max(0, 1 - (grip * timeStep) / speed));
  left.grip = Math.max(0, grip * timeStep - speed) * settings.mass;
  left.push = settings.pushForce * timeStep;
}

/** Pushes and is pushed. Fills `shown` with the velocity that the solver is to see. Call `brake` first. */
export function meetBodies(figure: Figure, weight: Weight, shown: Vec3): void {
  const { sim, body: own } = figure;
  for (let edge = firstEdge(sim, own.id); edge !== NONE; edge = nextEdge(sim, edge)) {
    const body = sim.handles[otherBody(sim, edge)];
    if (body.type !== 'dynamic') continue;
    if (weight.restsOn(body)) {
      if (body.sleeping) continue;
      // The solver would hold the ground down, and a see-saw could not lift the character.
      dropManifolds(sim, edge >> 1);
      expireContacts(sim, own.id, false);
    }
    for (let row = firstManifold(sim, edge >> 1); row !== NONE; row = nextManifold(sim, row)) {
      const { normal, point } = contact;
      readManifold(figure, row, body.id, (edge & 1) ^ 1);
      body.getVelocityAt(point, velocity);
      if (!body.sleeping) takeBlow(figure, body, row);
      push(figure, body);
      // It backs away as fast as it will, but follows no faster than the body goes.
      const least = Math.max(passiveVelocity(figure, vector).dot(normal), Math.min(0, velocity.dot(normal)));
      shown.addScaled(normal, Math.max(0, least - shown.dot(normal)));
    }
  }
}
