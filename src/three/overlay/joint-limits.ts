/** A joint's limits as lines. Each is drawn in the joint's base frame, with a needle for where the joint is now. */
import { Color } from 'three';
import type { PhysicsJoint } from '../../engine/index.js';
import { Quat } from '../../engine/math/quat.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { limitOf, placeJointFrames } from '../../engine/world/inspect.js';
import type { Frame } from '../../engine/world/joints/joint-rows.js';
import type { Batch } from './batch.js';
import { addLine, centerOf } from './marks.js';

const LIMIT = new Color(0xea580c);
const NEEDLE = new Color(0x2563eb);
const TURN = 2 * Math.PI;
const SEGMENTS_PER_TURN = 32;
const CONE_SPOKES = 4;
/** In reaches: the radius of a ball joint's twist arc, which sits inside its cone, and half the width of an end stop. */
const TWIST_RADIUS = 0.5;
const STOP_SIZE = 0.25;

type Range = NonNullable<ReturnType<typeof limitOf>>;

const start = new Vec3();
const end = new Vec3();
const side = new Vec3();
const direction = new Vec3();
const inverse = new Quat();

/** The point that is `along` a frame's axis and `radius` away from it, at `angle` from its y. */
function around(frame: Frame, along: number, radius: number, angle: number, out: Vec3): Vec3 {
  out.set(along, radius * Math.cos(angle), radius * Math.sin(angle));
  return frame.quaternion.rotate(out).add(frame.position);
}

function addArc(lines: Batch, frame: Frame, along: number, radius: number, { low, high }: Range): void {
  const count = Math.ceil(((high - low) / TURN) * SEGMENTS_PER_TURN);
  for (let i = 0; i < count; i++) {
    around(frame, along, radius, low + ((high - low) * i) / count, start);
    around(frame, along, radius, low + ((high - low) * (i + 1)) / count, end);
    addLine(lines, start, end, LIMIT);
  }
}

/** A cross at `point`, square to the unit `axis`. */
function addStop(lines: Batch, point: Vec3, axis: Vec3, reach: number): void {
  side.perpendicular(axis).scale(STOP_SIZE * reach);
  for (let arm = 0; arm < 2; arm++) {
    addLine(lines, start.copy(point).add(side), end.copy(point).sub(side), LIMIT);
    side.cross(axis, side);
  }
}

/** The angle about the axis at which the moving body lies, so that a door's arc is the one that the door sweeps. */
function bearingOf(joint: PhysicsJoint, moving: Frame, reach: number): number {
  const offset = centerOf(joint.b ?? joint.a, 1, direction).sub(moving.position);
  const { y, z } = inverse.copy(moving.quaternion).invert().rotate(offset);
  const isOnAxis = Math.hypot(y, z) < reach / 100;
  return isOnAxis ? 0 : Math.atan2(z, y);
}

function addTurn(
  lines: Batch,
  base: Frame,
  moving: Frame,
  range: Range,
  bearing: number,
  radius: number,
): void {
  const stops = [range.low, range.high].filter(Number.isFinite).map((angle) => angle + bearing);
  const span = Math.min(range.high - range.low, TURN);
  addArc(lines, base, 0, radius, { low: stops[0], high: stops[0] + span });
  for (const angle of stops) addLine(lines, base.position, around(base, 0, radius, angle, end), LIMIT);
  addLine(lines, moving.position, around(moving, 0, radius, bearing, end), NEEDLE);
}

function addCone(lines: Batch, base: Frame, moving: Frame, halfAngle: number, reach: number): void {
  const along = reach * Math.cos(halfAngle);
  const radius = reach * Math.sin(halfAngle);
  addArc(lines, base, along, radius, { low: 0, high: TURN });
  for (let i = 0; i < CONE_SPOKES; i++)
    addLine(lines, base.position, around(base, along, radius, (i * TURN) / CONE_SPOKES, end), LIMIT);
  addLine(lines, moving.position, around(moving, reach, 0, 0, end), NEEDLE);
}

/** An endless side of the rail is drawn a little past where the slider is. */
function addTravel(lines: Batch, base: Frame, { low, high }: Range, travel: number, reach: number): void {
  around(base, low > -Infinity ? low : travel - reach, 0, 0, start);
  around(base, high < Infinity ? high : travel + reach, 0, 0, end);
  addLine(lines, start, end, LIMIT);
  base.quaternion.rotate(direction.set(1, 0, 0));
  for (const stop of [low, high].filter(Number.isFinite))
    addStop(lines, around(base, stop, 0, 0, new Vec3()), direction, reach);
}

/** The slack goes on from the rope's moving end, to a stop at its full length. */
function addSlack(lines: Batch, base: Frame, moving: Frame, length: number, reach: number): void {
  if (direction.difference(moving.position, base.position).isZero()) direction.set(0, -1, 0);
  const stop = new Vec3().copy(base.position).addScaled(direction.normalize(), length);
  addLine(lines, moving.position, stop, LIMIT);
  addStop(lines, stop, direction, reach);
}

/** `reach` is the size of the marks whose size the limits do not give. */
export function addJointLimits(lines: Batch, joint: PhysicsJoint, reach: number): void {
  const turn = limitOf(joint, 'turn');
  const swing = limitOf(joint, 'swing');
  const travel = limitOf(joint, 'travel');
  const distance = limitOf(joint, 'distance');
  if (!(turn || swing || travel || distance)) return;
  const [base, moving] = placeJointFrames(joint);
  const radius = joint.type === 'ball' ? TWIST_RADIUS * reach : reach;
  if (turn) addTurn(lines, base, moving, turn, bearingOf(joint, moving, reach), radius);
  if (swing) addCone(lines, base, moving, swing.high, reach);
  if (travel) addTravel(lines, base, travel, joint.value, reach);
  if (distance) addSlack(lines, base, moving, distance.high, reach);
}
