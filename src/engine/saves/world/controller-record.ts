/** Characters and vehicles share one list, because they run in order of creation and can move one another. */
import { refuse } from '../../math/input.js';
import { CharacterController } from '../../movement/character/character.js';
import type { VehicleState, WheeledBody } from '../../movement/vehicle/vehicle.js';
import type { Shape } from '../../shapes/shape.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import type { Body } from '../../world/bodies/body.js';
import type { Simulation } from '../../world/simulation.js';
import { readItem } from '../fields.js';
import type { ShapeList } from '../shapes/shape-list.js';
import {
  applyCharacter,
  applyCharacterCache,
  type CharacterCache,
  characterCache,
  type CharacterRecord,
  characterRecord,
} from './character-record.js';
import { applyVehicle, type VehicleRecord, vehicleRecord } from './vehicle-record.js';

export type SavedController = CharacterController | WheeledBody;
/** `body` is its place among the bodies. */
export type ControllerRecord = { readonly body: number } & (CharacterRecord | VehicleRecord);
/** Bodies are named by their rows, which the caches bring back too. */
export type ControllerCache = CharacterCache | VehicleState<number>;

function controllersOf(sim: Simulation): readonly SavedController[] {
  return sim.allControllers.list as readonly SavedController[];
}

export function controllerRecords(
  sim: Simulation,
  shapes: ShapeList,
  places: ReadonlyMap<RigidBody, number>,
): ControllerRecord[] {
  return controllersOf(sim).map((each) => ({
    body: places.get(each.body)!,
    ...(each instanceof CharacterController ? characterRecord(each, shapes) : vehicleRecord(each)),
  }));
}

/** Makes the controllers of the matched bodies those of the save. Returns the one for each record, if there is one. */
export function applyControllers(
  sim: Simulation,
  records: readonly ControllerRecord[],
  shapes: readonly Shape[],
  bodies: readonly (Body | undefined)[],
): (SavedController | undefined)[] {
  const controllers = records.map((record) => {
    const body = readItem("A controller's body", record.body, bodies);
    const { kind } = record;
    if (kind === 'character') return body && applyCharacter(body, record, shapes);
    if (kind === 'vehicle') return body && applyVehicle(body, record);
    return refuse("A controller's kind", "'character' or 'vehicle'", kind);
  });
  const [matched, kept] = [new Set<RigidBody | undefined>(bodies), new Set(controllers)];
  for (const each of controllersOf(sim))
    if (matched.has(each.body) && !each.body.view && !kept.has(each)) each.remove();
  const ordered = new Set([...kept, ...controllersOf(sim)]);
  sim.allControllers.replace([...ordered].filter((each): each is SavedController => each?.removed === false));
  return controllers;
}

export function controllerCaches(sim: Simulation): ControllerCache[] {
  return controllersOf(sim).map((each) =>
    each instanceof CharacterController ? characterCache(each) : each.getState(({ id }) => id),
  );
}

export function applyControllerCaches(
  sim: Simulation,
  caches: readonly ControllerCache[],
  controllers: readonly (SavedController | undefined)[],
): void {
  controllers.forEach((each, i) => {
    if (each instanceof CharacterController)
      return applyCharacterCache(sim, each, caches[i] as CharacterCache);
    const state = caches[i] as VehicleState<number>;
    // A component may have other wheels by now.
    if (each && each.parts.length === state.wheels.length) each.setState(state, (id) => sim.handles[id]);
  });
}
