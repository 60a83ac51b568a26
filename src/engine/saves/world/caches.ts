/**
 * The part of a save that makes it run on to the bit: the world's tables as they are, with their contacts and impulses.
 * Only the engine that wrote them can read them.
 */
import type { BodyHandle, Constraint, JointHandle } from '../../world/handles.js';
import { unlink } from '../../world/joints/attach.js';
import { loadMotion, type MotionState, saveMotion } from '../../world/saving/motion-state.js';
import type { Simulation } from '../../world/simulation.js';
import { readIndices } from '../fields.js';
import { ENGINE_DIGEST } from '../generated/digest.js';
import {
  applyControllerCaches,
  type ControllerCache,
  controllerCaches,
  type SavedController,
} from './controller-record.js';

export interface Caches {
  readonly engine: string;
  readonly motion: MotionState;
  readonly controllers: readonly ControllerCache[];
  /** Grabs are not saved, but the tables have their rows. */
  readonly grabs: readonly Pick<Constraint, 'idA' | 'idB' | 'row'>[];
}

export function cachesOf(sim: Simulation): Caches {
  return {
    engine: ENGINE_DIGEST,
    motion: saveMotion(sim),
    controllers: controllerCaches(sim),
    grabs: sim.allGrabs.list.map(({ idA, idB, row }) => ({ idA, idB, row })),
  };
}

export function areCurrent(caches: Caches | undefined): caches is Caches {
  return caches?.engine === ENGINE_DIGEST;
}

/** For a world that has just the saved bodies and joints, with their options, here in the saved order. */
export function applyCaches(
  sim: Simulation,
  caches: Caches,
  bodies: readonly BodyHandle[],
  joints: readonly JointHandle[],
  controllers: readonly (SavedController | undefined)[],
): void {
  const { motion, grabs } = caches;
  readIndices('bodyRows', motion.bodyRows, bodies.length, 2 ** 20, 1);
  readIndices('jointRows', motion.jointRows, joints.length, 2 ** 30);
  loadMotion(sim, motion, bodies, joints);
  for (const body of bodies) body.constraints = [];
  for (const joint of joints)
    for (const id of [joint.idA, joint.idB]) sim.handles[id]?.constraints.push(joint);
  for (const grab of grabs) unlink(sim, grab as Constraint);
  applyControllerCaches(sim, caches.controllers, controllers);
  // The answers that the tables hold came from the filters of another world.
  sim.filters.isStale = true;
}
