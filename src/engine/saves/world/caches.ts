/**
 * The part of a save that makes it run on to the bit: the world's tables as they are, with their contacts and impulses.
 * Only the engine that wrote them can read them.
 */
import type { VehicleState } from '../../movement/vehicle/vehicle.js';
import type { BodyHandle, Constraint, JointHandle } from '../../world/handles.js';
import { unlink } from '../../world/joints/attach.js';
import { loadMotion, type MotionState, saveMotion } from '../../world/saving/motion-state.js';
import type { Simulation } from '../../world/simulation.js';
import { type CharacterCache, characterCaches } from './character-record.js';
import { readIndices } from '../fields.js';
import { ENGINE_DIGEST } from '../generated/digest.js';
import { vehicleStates } from './vehicle-record.js';

export interface Caches {
  readonly engine: string;
  readonly motion: MotionState;
  readonly characters: readonly CharacterCache[];
  /** Grabs are not saved, but the tables have their rows. */
  readonly grabs: readonly Pick<Constraint, 'idA' | 'idB' | 'row'>[];
  readonly vehicles: readonly VehicleState<number>[];
}

export function cachesOf(sim: Simulation): Caches {
  return {
    engine: ENGINE_DIGEST,
    motion: saveMotion(sim),
    characters: characterCaches(sim),
    grabs: sim.allGrabs.list.map(({ idA, idB, row }) => ({ idA, idB, row })),
    vehicles: vehicleStates(sim),
  };
}

export function areCurrent(caches: Caches | undefined): caches is Caches {
  return caches?.engine === ENGINE_DIGEST;
}

/** For a world that has just the saved bodies and joints, with their options, here in the saved order. */
export function applyCaches(
  sim: Simulation,
  { motion, grabs }: Caches,
  bodies: readonly BodyHandle[],
  joints: readonly JointHandle[],
): void {
  readIndices('bodyRows', motion.bodyRows, bodies.length, 2 ** 20, 1);
  readIndices('jointRows', motion.jointRows, joints.length, 2 ** 30);
  loadMotion(sim, motion, bodies, joints);
  for (const body of bodies) body.constraints = [];
  for (const joint of joints)
    for (const id of [joint.idA, joint.idB]) sim.handles[id]?.constraints.push(joint);
  for (const grab of grabs) unlink(sim, grab as Constraint);
  // The answers that the tables hold came from the filters of another world.
  sim.filters.isStale = true;
}
