/** Changes to a whole world at once. */
import { refuse } from '../math/input.js';
import { Quat } from '../math/quat.js';
import { Vec3 } from '../math/vec3.js';
import { SolverBody } from '../solver/layout.js';
import { storeDynamics } from './bodies/body-changes.js';
import { BodyInt, BodyReal, ContactFlag, ContactInt } from './fields.js';
import { destroyContact, expireContacts } from './contacts/pairs.js';
import { contactField } from './rows.js';
import { Settings } from './settings.js';
import type { Simulation } from './simulation.js';
import { setAwake } from './islands/sleep.js';
import { clearForces } from './bodies/velocity.js';
import type { WorldSettings } from './world-types.js';

export function changeSettings(sim: Simulation, given: WorldSettings): void {
  sim.filters.checkIdle();
  const settings = new Settings(given, sim.settings);
  for (const name of ['unitsPerMeter', 'simd'] as const) {
    const kept = sim.settings[name];
    if (settings[name] !== kept) refuse(name, `${kept}, as it was when the world was made`, settings[name]);
  }
  sim.settings = settings;
  sim.mechanisms.clear();
  for (const body of sim.allBodies.list) {
    storeDynamics(sim, body);
    clearForces(sim, body.id);
    expireContacts(sim, body.id, true);
    body.change({});
  }
}

/** Forgets all that a new world with the same bodies would not know. */
export function restart(sim: Simulation): void {
  for (let contact = 0; contact < sim.contacts.end; contact++) {
    if (contactField(sim, contact, ContactInt.Flags) & ContactFlag.Kind) destroyContact(sim, contact);
    sim.contacts.ints[contact * ContactInt.Size + ContactInt.Flags] = 0;
  }
  sim.activeContacts.length = 0;
  sim.stepCount = 0;
  for (const grab of sim.allGrabs.list) grab.remove();
  for (const { row } of sim.allJoints.list) sim.solver.clearJoint(row);
  sim.mechanisms.clear();
  for (const { id } of sim.allBodies.list) setAwake(sim, id, false);
  for (const body of sim.allBodies.list) {
    const { id } = body;
    sim.bodies.reals[id * BodyReal.Size + BodyReal.TotalArc] = 0;
    sim.solver.bodies[id * SolverBody.Size + SolverBody.MinInertia] = 0;
    sim.bodies.ints[id * BodyInt.Size + BodyInt.Level] = sim.bodies.ints[
      id * BodyInt.Size + BodyInt.IslandSize
    ] = 0;
    storeDynamics(sim, body);
    clearForces(sim, id);
    setAwake(sim, id, body.enabled && body.type === 'dynamic');
    body.change({ position: body.getPosition(new Vec3()), quaternion: body.getQuaternion(new Quat()) });
  }
  for (const controller of sim.allControllers.list) controller.restart();
  sim.events.clear();
}

/** Handles outlive their world, so its arrays are let go of one by one. */
export function dispose(sim: Simulation): void {
  if (sim.disposed) return;
  sim.filters.checkIdle();
  sim.disposed = true;
  sim.onChange = sim.beforeStep = sim.afterStep = null;
  for (const controller of sim.allControllers.list) controller.remove();
  for (const constraint of [...sim.allJoints.list, ...sim.allGrabs.list]) constraint.detach();
  for (const body of sim.allBodies.list) body.detach();
  for (const part of [...sim.stores(), sim.filters]) part.release();
  sim.allBodies.clear();
  sim.allJoints.clear();
  sim.allGrabs.clear();
  sim.mechanisms.clear();
  sim.undrawn.clear();
  sim.events.clear();
  sim.handles.length = sim.shapes.length = sim.touchingCount = 0;
}
