import { readFinite } from '../../math/input.js';
import type { VehicleControls, WheelOptions } from '../../movement/vehicle/vehicle-types.js';
import { WheeledBody } from '../../movement/vehicle/vehicle.js';
import { WHEEL_OPTIONS } from '../../movement/vehicle/wheel-settings.js';
import type { BodyHandle } from '../../world/handles.js';
import { readList } from '../fields.js';

export interface VehicleRecord {
  readonly kind: 'vehicle';
  readonly controls: VehicleControls;
  /** With how far each has rolled and is pressed in. */
  readonly wheels: readonly { options: WheelOptions; angle: number; compression: number }[];
}

export function vehicleRecord({ controls, parts }: WheeledBody): VehicleRecord {
  const wheels = parts.map(({ settings, motion: { angle, compression } }) => {
    const options = Object.fromEntries(WHEEL_OPTIONS.map((name) => [name, settings[name]]));
    const { radius, position } = settings;
    return { options: { ...options, radius, position: position.export() }, angle, compression };
  });
  return { kind: 'vehicle', controls, wheels };
}

export function applyVehicle(body: BodyHandle, record: VehicleRecord): WheeledBody | undefined {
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
