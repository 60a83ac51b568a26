export { createVehicle, vehicleOf } from './vehicle.js';
export type * from './vehicle-types.js';
