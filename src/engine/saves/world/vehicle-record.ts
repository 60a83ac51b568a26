import { readFinite } from '../../math/input.js';
import type { VehicleControls, WheelOptions } from '../../movement/vehicle/vehicle-types.js';
import { type VehicleState, WheeledBody } from '../../movement/vehicle/vehicle.js';
import { WHEEL_OPTIONS } from '../../movement/vehicle/wheel-settings.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import type { BodyHandle } from '../../world/handles.js';
import type { Simulation } from '../../world/simulation.js';
import { readItem, readList } from '../fields.js';

export interface VehicleRecord {
  readonly kind: 'vehicle';
  /** The chassis's place among the bodies. */
  readonly body: number;
  readonly controls: VehicleControls;
  /** With how far each has rolled and is pressed in. */
  readonly wheels: readonly { options: WheelOptions; angle: number; compression: number }[];
}

function vehiclesOf(sim: Simulation): WheeledBody[] {
  return sim.allControllers.list.filter((controller) => controller instanceof WheeledBody);
}

export function vehicleRecords(sim: Simulation, places: ReadonlyMap<RigidBody, number>): VehicleRecord[] {
  return vehiclesOf(sim).map(({ body, controls, parts }) => ({
    kind: 'vehicle',
    body: places.get(body)!,
    controls,
    wheels: parts.map(({ settings, motion: { angle, compression } }) => {
      const options = Object.fromEntries(WHEEL_OPTIONS.map((name) => [name, settings[name]]));
      const { radius, position } = settings;
      return { options: { ...options, radius, position: position.export() }, angle, compression };
    }),
  }));
}

function applyVehicle(body: BodyHandle, record: VehicleRecord): WheeledBody | undefined {
  const wheels = readList('wheels', record.wheels).map((wheel) => wheel.options);
  let vehicle = body.controller instanceof WheeledBody ? body.controller : undefined;
  // A component's wheels follow its props, as its collider does.
  if (!body.view && vehicle) vehicle.set({ wheels });
  else if (!body.view) {
    body.controller?.remove();
    vehicle = new WheeledBody(body, { wheels });
  }
  if (!vehicle) return undefined;
  vehicle.drive(record.controls);
  vehicle.restart();
  for (const [i, { motion }] of vehicle.parts.slice(0, wheels.length).entries()) {
    motion.steer = motion.lastSteer = vehicle.controls.steer;
    motion.angle = motion.lastAngle = readFinite('angle', record.wheels[i].angle);
    motion.compression = motion.lastCompression = readFinite('compression', record.wheels[i].compression);
  }
  vehicle.findGround();
  return vehicle;
}

/** Makes the vehicles of the matched bodies those of the save. Returns the one for each record, if there is one. */
export function applyVehicles(
  sim: Simulation,
  records: readonly VehicleRecord[],
  bodies: readonly (BodyHandle | undefined)[],
): (WheeledBody | undefined)[] {
  const vehicles = records.map((record) => {
    const body = readItem("A vehicle's body", record.body, bodies);
    return body && applyVehicle(body, record);
  });
  const [matched, kept] = [new Set(bodies), new Set(vehicles)];
  for (const vehicle of vehiclesOf(sim))
    if (matched.has(vehicle.body) && !vehicle.body.view && !kept.has(vehicle)) vehicle.remove();
  return vehicles;
}

/** For the caches. Bodies are named by their rows, which the caches bring back too. */
export function vehicleStates(sim: Simulation): VehicleState<number>[] {
  return vehiclesOf(sim).map((vehicle) => vehicle.getState(({ id }) => id));
}

export function applyVehicleStates(
  sim: Simulation,
  states: readonly VehicleState<number>[],
  vehicles: readonly (WheeledBody | undefined)[],
): void {
  states.forEach((state, i) => {
    if (vehicles[i]?.parts.length === state.wheels.length)
      vehicles[i].setState(state, (id) => sim.handles[id]);
  });
}
