export { createVehicle } from './vehicle.js';
export type * from './vehicle-types.js';
