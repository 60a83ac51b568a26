import type { Body } from '../../world/bodies/body.js';
import type { Joint } from '../../world/joints/joint.js';
import type { Simulation } from '../../world/simulation.js';
import type { WorldOptions } from '../../world/world-types.js';
import { ShapeList, type ShapeRecord } from '../shapes/shape-list.js';
import { type BodyRecord, bodyRecord } from './body-record.js';
import type { Caches } from './caches.js';
import { type ControllerRecord, controllerRecords } from './controller-record.js';
import { type JointRecord, jointRecord } from './joint-record.js';

export interface WorldRecord {
  readonly settings: WorldOptions;
  readonly stepCount: number;
  readonly shapes: readonly ShapeRecord[];
  /** Each list is oldest first. */
  readonly bodies: readonly BodyRecord[];
  readonly joints: readonly JointRecord[];
  readonly controllers: readonly ControllerRecord[];
  readonly caches?: Caches;
}

/** Every option that a save holds, also those that are left to their defaults. */
export function settingsOf(options: WorldOptions): WorldOptions {
  const { gravity, timeStep, substeps, unitsPerMeter, canSleep, narrowPhase } = options;
  return { gravity, timeStep, substeps, unitsPerMeter, canSleep, narrowPhase };
}

/** The lasting part. */
export function worldRecord(sim: Simulation): WorldRecord {
  const bodies = sim.allBodies.list as readonly Body[];
  const places = new Map(bodies.map((body, place) => [body, place]));
  const shapes = new ShapeList();
  const bodyRecords = bodies.map((body) => bodyRecord(body, shapes, places));
  const controllers = controllerRecords(sim, shapes, places);
  return {
    settings: settingsOf(sim.settings.options),
    stepCount: sim.stepCount,
    shapes: shapes.finish(),
    bodies: bodyRecords,
    joints: sim.allJoints.list.map((joint) => jointRecord(joint as Joint, places)),
    controllers,
  };
}
