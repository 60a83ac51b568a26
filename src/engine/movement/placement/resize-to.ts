import { readBoolean, refuse } from '../../math/input.js';
import { Vec3 } from '../../math/vec3.js';
import { readShape } from '../../shapes/read-shape.js';
import type { Shape } from '../../shapes/shape.js';
import { readBodySettings } from '../../world/bodies/body-settings.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { worldOf } from '../../world/bodies/body.js';
import type { BodyHandle } from '../../world/handles.js';
import { readBody } from '../../world/bodies/read-body.js';
import { Mover } from './mover.js';
import type { SlideOptions } from './placement-types.js';
import { findFollowers, moveFollowers } from './resize/followers.js';
import { Growth } from './resize/growth.js';
import { type Room, RoomMaker } from './resize/make-room.js';
import { Piece } from './resize/piece.js';

/** What `resizeTo` takes. */
export interface ResizeOptions extends SlideOptions {
  /** Lets it shift neighbours that are not fixed, and what stands on them, if it has no room otherwise. Default: false. */
  push?: boolean;
}

/** How a resize ended. */
export interface ResizeResult {
  /** Whether the body has the new shape. If not, nothing has changed. */
  fits: boolean;
  /** The bodies that were shifted, the resized one first if it is among them. */
  moved: RigidBody[];
  /** What left too little room. Empty if it fits. */
  blockedBy: RigidBody[];
}

/**
 * Gives a body a new shape, and shifts it, and with `push` its neighbours, by as little as makes room. If there is no
 * room, it changes nothing. Nothing is turned, and nothing passes through anything.
 */
export function resizeTo(body: RigidBody, shape: Shape, options: ResizeOptions = {}): ResizeResult {
  checkResize(readBody('body', body), readShape('shape', shape));
  const mover = new Mover(body, options).letSensorsPass();
  const push = readBoolean('push', options.push ?? false);
  if (body.removed) return { fits: false, moved: [], blockedBy: [] };
  const { shifts, blockedBy } = findRoom(mover, shape, push ? options : undefined);
  if (!shifts) return { fits: false, moved: [], blockedBy };

  const followers = push && !body.sensor ? findFollowers(body, shifts, options) : new Map<RigidBody, Vec3>();
  if (shape !== body.shape) body.set({ shape });
  for (const [other, shift] of shifts) other.setPosition(other.getPosition(new Vec3()).add(shift));
  const moved = new Set([...shifts.keys(), ...moveFollowers(followers, options)]);
  return { fits: true, moved: [...moved], blockedBy };
}

function checkResize(body: RigidBody, shape: Shape): void {
  if (body.isAnchor || body.shape.kind === 'halfSpace')
    refuse('body', 'one with a shape that has a size', body.isAnchor ? null : body.shape.kind);
  if (shape.kind === 'halfSpace') refuse('shape', 'one that has a size', shape.kind);
  // A shape that the body could not take is an error whether or not there is room for it.
  readBodySettings({ shape }, worldOf(body).unitsPerMeter, (body as BodyHandle).settings);
}

/** Shifts along the axes that grow come first, so that a run stays against its wall even if it ends at a slant. */
function findRoom(mover: Mover, shape: Shape, pushOptions?: SlideOptions): Room {
  const growth = new Growth(mover, shape);
  const piece = new Piece(mover, growth);
  const { free } = mover.freedom;
  const directions = growth.directions.length > 0 ? growth.directions : free;
  let room = new RoomMaker(piece, growth, directions).run();
  if (!room.shifts && pushOptions) room = new RoomMaker(piece, growth, directions, pushOptions).run();
  // A unit that is pushed against a full run belongs in that run, and must not step out of it.
  if (room.shifts || pushOptions || directions.length === free.length) return room;
  const aside = new RoomMaker(piece, growth, free).run();
  return aside.shifts ? aside : room;
}
