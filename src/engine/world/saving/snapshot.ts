import { readBoolean, readOptions, refuse } from '../../math/input.js';
import type { BodySettings } from '../bodies/body-settings.js';
import type { BodyHandle, Constraint, Controller, JointHandle } from '../handles.js';
import { unlink } from '../joints/attach.js';
import type { Simulation } from '../simulation.js';
import type { RestoreOptions, Snapshot } from '../world-types.js';
import { endJump, loadMotion, type MotionState, saveMotion } from './motion-state.js';

interface Saved {
  sim: Simulation;
  bodies: readonly BodyHandle[];
  joints: readonly JointHandle[];
  grabs: readonly Constraint[];
  controllers: readonly Controller[];
  motion: MotionState;
  bodySettings: readonly BodySettings[];
  restore: () => void;
}

/** Kept beside the snapshots, so that they are opaque. */
const saved = new WeakMap<Snapshot, Saved>();

export function takeSnapshot(sim: Simulation): Snapshot {
  const { stepCount, settings } = sim;
  const bodies = sim.allBodies.list;
  const bodySettings = bodies.map((body) => body.settings);
  const held = bodies.filter((body) => body.constraints.length > 0);
  const holders = held.map((body) => [...body.constraints]);
  const joints = sim.allJoints.list;
  const grabs = sim.allGrabs.list;
  const constraints = [...joints, ...grabs];
  const constraintSettings = constraints.map((constraint) => constraint.settings);
  const controllers = sim.allControllers.list;
  const motion = saveMotion(sim);
  const restores = [sim.filters, ...controllers].map((part) => part.save());
  const snapshot = Object.freeze({ stepCount });
  saved.set(snapshot, {
    sim,
    bodies,
    joints,
    grabs,
    controllers,
    motion,
    bodySettings,
    restore() {
      Object.assign(sim, { stepCount, settings });
      loadMotion(sim, motion, bodies, joints);
      bodies.forEach((body, i) => body.adopt(bodySettings[i]));
      held.forEach((body, i) => (body.constraints = [...holders[i]]));
      constraints.forEach((constraint, i) => (constraint.settings = constraintSettings[i]));
      sim.allControllers.replace(controllers);
      for (const controller of controllers) controller.body.controller = controller;
      for (const restorePart of restores) restorePart();
    },
  });
  return snapshot;
}

/** The plain data that a snapshot keeps alive, for measuring it. */
export function contentsOf(snapshot: Snapshot): object {
  const { motion, bodySettings } = saved.get(snapshot)!;
  return [motion, bodySettings.map(({ shape }) => shape)];
}

function checkSame(what: string, then: readonly { removed: boolean }[], now: number): void {
  const gone = then.filter(({ removed }) => removed).length;
  const come = now - (then.length - gone);
  if (gone + come === 0) return;
  throw new Error(
    `Cannot restore this snapshot: ${what} have come or gone since (${come} added, ${gone} removed). To undo that too, give { rewindBodies: true }.`,
  );
}

function removeNewcomers<T extends { remove(): void }>(then: readonly T[], now: readonly T[]): void {
  if (then === now) return;
  const known = new Set(then);
  for (const member of now) if (!known.has(member)) member.remove();
}

export function restoreSnapshot(sim: Simulation, snapshot: Snapshot, options: RestoreOptions): void {
  const state = saved.get(snapshot) ?? refuse('snapshot', 'what world.snapshot() returned', snapshot);
  if (state.sim !== sim) throw new Error('Cannot restore this snapshot: it was taken of another world.');
  const { rewindBodies = false } = readOptions('restore options', options, ['rewindBodies']);
  if (!readBoolean('rewindBodies', rewindBodies)) {
    checkSame('bodies', state.bodies, sim.allBodies.size);
    checkSame('joints', state.joints, sim.allJoints.size);
    checkSame('characters or vehicles', state.controllers, sim.allControllers.size);
  }
  // A hand is not part of the past: only a grab that has lasted since the snapshot goes on.
  removeNewcomers(state.grabs, sim.allGrabs.list);
  removeNewcomers(state.controllers, sim.allControllers.list);
  removeNewcomers(state.joints, sim.allJoints.list);
  removeNewcomers(state.bodies, sim.allBodies.list);
  state.restore();
  for (const grab of state.grabs) if (grab.removed) unlink(sim, grab);
  endJump(sim);
}
