import type { RigidBody } from '../../world/bodies/body-types.js';
import type { PlaneOptions } from '../placement/placement-types.js';

/** Two connectors that are joined. */
export interface Connection {
  /** The body's own connector. */
  name: string;
  /** The body that it is joined to. */
  other: RigidBody;
  /** That body's connector. */
  otherName: string;
  /** Counts from 0 along the other connector's `repeat`, or along its own if only that has one. */
  index: number;
}

/** What `snapToConnectors` takes. */
export interface ConnectOptions extends PlaneOptions {
  /** The most that the body may be turned to bring it into line, in radians. Default: π / 3. */
  maxTurn?: number;
}

/** How a snap to connectors ended. */
export interface ConnectResult {
  /** All that the body is now joined to. Empty if it found no place, and then nothing has changed. */
  connections: Connection[];
}
