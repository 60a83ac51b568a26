export { connectionsOf } from './connections-of.js';
export type * from './connector-types.js';
export { snapToConnectors } from './snap-to-connectors.js';
