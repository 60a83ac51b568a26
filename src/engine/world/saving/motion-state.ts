/** All that steps leave behind in a world's tables, and the rows that its handles have there. */
import { syncListening } from '../bodies/body-changes.js';
import type { BodyHandle, JointHandle } from '../handles.js';
import type { Simulation } from '../simulation.js';

/** It is plain data. */
export interface MotionState {
  readonly stores: readonly unknown[];
  readonly touchingCount: number;
  readonly lastStamp: number;
  readonly lastSerial: number;
  readonly isDisturbed: boolean;
  /** Of each body and each joint, oldest first. */
  readonly bodyRows: Int32Array;
  readonly jointRows: Int32Array;
}

export function saveMotion(sim: Simulation): MotionState {
  const { touchingCount, lastStamp, lastSerial, isDisturbed } = sim;
  return {
    stores: sim.stores().map((store) => store.save()),
    touchingCount,
    lastStamp,
    lastSerial,
    isDisturbed,
    bodyRows: new Int32Array(sim.allBodies.list.map(({ id }) => id)),
    jointRows: new Int32Array(sim.allJoints.list.map(({ row }) => row)),
  };
}

/** Makes these the world's bodies and joints, each in the place of the one that was saved. It has no others. */
export function loadMotion(
  sim: Simulation,
  state: MotionState,
  bodies: readonly BodyHandle[],
  joints: readonly JointHandle[],
): void {
  sim.stores().forEach((store, i) => store.load(state.stores[i]));
  sim.touchingCount = state.touchingCount;
  sim.lastStamp = state.lastStamp;
  sim.lastSerial = state.lastSerial;
  sim.isDisturbed = state.isDisturbed;
  sim.handles.fill(undefined as never);
  sim.shapes.fill(undefined as never);
  bodies.forEach((body, i) => {
    body.attach(state.bodyRows[i]);
    sim.shapes[body.id] = body.shape;
  });
  joints.forEach((joint, i) => joint.attach(state.jointRows[i]));
  sim.allBodies.replace(bodies);
  sim.allJoints.replace(joints);
  sim.mechanisms.clear();
}

/** Ends a jump in time. What was on its way from before is dropped, and all is drawn anew. */
export function endJump(sim: Simulation): void {
  sim.moveRouter?.clear();
  sim.events.clear();
  for (const body of sim.allBodies.list) {
    syncListening(sim, body);
    sim.undrawn.add(body);
  }
  sim.notifyWatchers();
}
