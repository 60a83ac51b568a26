import { refuse } from '../../math/input.js';
import { syncListening } from '../bodies/body-changes.js';
import type { BodyHandle, Constraint, Controller, JointHandle } from '../handles.js';
import { unlink } from '../joints/attach.js';
import type { Simulation } from '../simulation.js';
import type { Snapshot } from '../world-types.js';

interface Saved {
  sim: Simulation;
  bodies: readonly BodyHandle[];
  joints: readonly JointHandle[];
  grabs: readonly Constraint[];
  controllers: readonly Controller[];
  restore: () => void;
}

/** Kept beside the snapshots, so that they are opaque. */
const saved = new WeakMap<Snapshot, Saved>();

export function takeSnapshot(sim: Simulation): Snapshot {
  const { stepCount, touchingCount, lastStamp, settings } = sim;
  const bodies = sim.allBodies.list;
  const bodySettings = bodies.map((body) => body.settings);
  const joints = sim.allJoints.list;
  const grabs = sim.allGrabs.list;
  const constraints = [...joints, ...grabs];
  const constraintSettings = constraints.map((constraint) => constraint.settings);
  const controllers = sim.allControllers.list;
  const restores = [...sim.stores(), ...controllers].map((part) => part.save());
  const snapshot = Object.freeze({ stepCount });
  saved.set(snapshot, {
    sim,
    bodies,
    joints,
    grabs,
    controllers,
    restore() {
      Object.assign(sim, { stepCount, touchingCount, lastStamp, settings });
      for (const restorePart of restores) restorePart();
      bodies.forEach((body, i) => body.adopt(bodySettings[i]));
      constraints.forEach((constraint, i) => (constraint.settings = constraintSettings[i]));
      sim.mechanisms.clear();
    },
  });
  return snapshot;
}

function checkSame(what: string, then: readonly { removed: boolean }[], now: number): void {
  const gone = then.filter(({ removed }) => removed).length;
  const come = now - (then.length - gone);
  if (gone + come === 0) return;
  throw new Error(
    `Cannot restore this snapshot: ${what} have come or gone since (${come} added, ${gone} removed).`,
  );
}

export function restoreSnapshot(sim: Simulation, snapshot: Snapshot): void {
  const state = saved.get(snapshot) ?? refuse('snapshot', 'what world.snapshot() returned', snapshot);
  if (state.sim !== sim) throw new Error('Cannot restore this snapshot: it was taken of another world.');
  checkSame('bodies', state.bodies, sim.allBodies.size);
  checkSame('joints', state.joints, sim.allJoints.size);
  checkSame('characters or vehicles', state.controllers, sim.allControllers.size);
  // A hand is not part of the past: only a grab that has lasted since the snapshot goes on.
  for (const grab of sim.allGrabs.list) if (!state.grabs.includes(grab)) grab.remove();
  state.restore();
  sim.moveRouter?.clear();
  for (const grab of state.grabs) if (grab.removed) unlink(sim, grab);
  sim.events.clear();
  for (const body of state.bodies) {
    syncListening(sim, body);
    sim.undrawn.add(body);
  }
  sim.notifyChange();
}
