/**
 * Where a joint's two frames stand in mid-step, and from that the value q and the Jacobian J of each `Freedom`.
 *
 * A frame is an anchor and three axes x, y, z, fixed in a body. With rA and rB from each centre of mass to its
 * anchor, d from A's anchor to B's, and J written as its parts on (vA, ωA, vB, ωB):
 *
 *   Gap, on a world axis e     q = d·e     J = [−e, −rA × e, e, rB × e]
 *   Along an axis e of A       q = d·e     J = [−e, −(rA + d) × e, e, rB × e], because e turns with A
 *   Distance                   q = |d|     as Gap, with e = d / |d|
 *   Across                     q = 0       as Gap, with e square to d
 *
 * B's rotation in A's frame is split into a twist about x, followed by a swing about an axis in the y z plane. Each
 * angular freedom has J = [0, −e, 0, e]:
 *
 *   Twist          q = the twist's angle                           e = (xA + xB) / (1 + xA·xB)
 *   Swing          q = the swing's angle                           e = the swing's axis
 *   TiltY, TiltZ   q = twice that part of the swing's quaternion   e = yA, zA, which is exact while q = 0
 *   Spin           q = 0                                           e = a world axis
 */
import { Freedom, JointFlag } from '../../joint-layout';
import { Lane, ifAbove, minus, most, negated, over, plus, root, splat, times } from '../lane';
import { intAt } from '../records';
import { Scratch } from '../scratch';
import {
  LANE_BYTES,
  add,
  addScaled,
  at,
  clear,
  copy,
  cross,
  dot,
  inverseOrZero,
  minusTimes,
  plusTimes,
  read,
  scale,
  set,
  subtract,
  write,
} from '../vectors';
import { Joint, JointInt, Member, Row, RowInt } from './batch';
import { compose, displacement, invert, writeAnglePerSine, writeAxes, writeAxisX } from '../rotations';

/** What `placeFrames` writes, as offsets in lanes. All are in world space. */
export const enum Frames {
  ArmA = 0,
  ArmB = 3,
  Gap = 6,
  Distance = 9,
  /** With `UsesDistance`: the gap's direction, and two square to it. With `UsesAxes`: xA, yA, zA. */
  Axes = 10,
  TwistAxis = 19,
  Twist = 22,
  /** The y, z and w of the swing's quaternion. */
  Swing = 23,
  Size = 26,
}

const TURN: f32 = 6.2831853;
/** Adding this and taking it away again rounds a float to a whole number. */
const ROUNDER: f32 = 12582912;

/** Two quaternions and a vector. */
const FRAME_A: usize = Scratch.JointFrames;
const FRAME_B: usize = FRAME_A + 4 * LANE_BYTES;
const VECTOR: usize = FRAME_B + 4 * LANE_BYTES;

function memberOf(joint: usize, side: JointInt): usize {
  return intAt(joint, side);
}

/** The gap is moved by small differences alone, so it is as exact far from the origin as near it. */
function placeAnchors(frames: usize, joint: usize): void {
  const a = memberOf(joint, JointInt.MemberA),
    b = memberOf(joint, JointInt.MemberB);
  const gap = at(frames, Frames.Gap);
  subtract(gap, at(b, Member.Travel), at(a, Member.Travel));
  displacement(VECTOR, at(a, Member.Rotation), at(joint, Joint.ArmA));
  add(at(frames, Frames.ArmA), at(joint, Joint.ArmA), VECTOR);
  subtract(gap, gap, VECTOR);
  displacement(VECTOR, at(b, Member.Rotation), at(joint, Joint.ArmB));
  add(at(frames, Frames.ArmB), at(joint, Joint.ArmB), VECTOR);
  add(gap, gap, VECTOR);
  add(gap, gap, at(joint, Joint.Gap));
  write(frames, Frames.Distance, root(dot(gap, gap)));
}

/** The gap's direction, or x where the anchors meet, and a basis around it (Duff and others). */
function placeDirection(frames: usize): void {
  const axes = at(frames, Frames.Axes),
    distance = read(frames, Frames.Distance);
  scale(axes, at(frames, Frames.Gap), inverseOrZero(distance));
  write(axes, 0, ifAbove(distance, splat(0), read(axes, 0), splat(1)));
  const x = read(axes, 0),
    y = read(axes, 1),
    z = read(axes, 2);
  const sign = ifAbove(y, splat(0), splat(1), splat(-1));
  const xOverSum = over(x, plus(sign, y));
  set(at(axes, 3), minusTimes(sign, x, xOverSum), negated(x), negated(times(z, xOverSum)));
  cross(at(axes, 6), axes, at(axes, 3));
}

/** Adds the whole turns that bring an angle nearest to another. */
function nearest(angle: Lane, to: Lane): Lane {
  const turns = minus(plusTimes(splat(ROUNDER), minus(to, angle), splat(1 / TURN)), splat(ROUNDER));
  return plusTimes(angle, turns, splat(TURN));
}

function placeAxes(frames: usize, joint: usize): void {
  const xA = at(frames, Frames.Axes);
  compose(FRAME_A, at(memberOf(joint, JointInt.MemberA), Member.Rotation), at(joint, Joint.FrameA));
  compose(FRAME_B, at(memberOf(joint, JointInt.MemberB), Member.Rotation), at(joint, Joint.FrameB));
  writeAxes(xA, FRAME_A);
  writeAxisX(VECTOR, FRAME_B);
  // Twist means nothing once xB is opposite to xA, so its axis is kept finite there.
  const factor = over(splat(1), most(plus(splat(1), dot(xA, VECTOR)), splat(0.02)));
  add(VECTOR, VECTOR, xA);
  scale(at(frames, Frames.TwistAxis), VECTOR, factor);

  invert(FRAME_A);
  compose(FRAME_B, FRAME_A, FRAME_B);
  const x = read(FRAME_B, 0),
    y = read(FRAME_B, 1),
    z = read(FRAME_B, 2),
    w = plus(read(FRAME_B, 3), splat(1e-15));
  const cosine = root(plusTimes(times(w, w), x, x)),
    inverse = inverseOrZero(cosine);
  write(frames, Frames.Swing, times(minusTimes(times(w, y), x, z), inverse));
  write(frames, Frames.Swing + 1, times(plusTimes(times(w, z), x, y), inverse));
  write(frames, Frames.Swing + 2, cosine);
  write(VECTOR, 0, times(x, x));
  write(VECTOR, 1, w);
  writeAnglePerSine(VECTOR);
  write(
    frames,
    Frames.Twist,
    nearest(times(read(FRAME_B, 0), read(VECTOR, 0)), read(joint, Joint.ExpectedAngle)),
  );
}

/** Writes the joint's `Frames` at `frames`. */
export function placeFrames(frames: usize, joint: usize): void {
  const flags = intAt(joint, JointInt.Flags);
  placeAnchors(frames, joint);
  if (flags & JointFlag.UsesDistance) placeDirection(frames);
  if (flags & JointFlag.UsesAxes) placeAxes(frames, joint);
  if (flags & JointFlag.CountsTurns) write(joint, Joint.Angle, read(frames, Frames.Twist));
}

function axisAt(frames: usize, index: i32): usize {
  return at(frames, Frames.Axes + 3 * index);
}

function setWorldAxis(to: usize, index: i32): void {
  clear(to);
  write(to, index, splat(1));
}

function measureLinear(row: usize, frames: usize, freedom: i32): void {
  const e = at(row, Row.Linear),
    gap = at(frames, Frames.Gap);
  copy(VECTOR, at(frames, Frames.ArmA));
  if (freedom <= Freedom.GapZ) setWorldAxis(e, freedom - Freedom.GapX);
  else if (freedom >= Freedom.Distance) copy(e, axisAt(frames, freedom - Freedom.Distance));
  else {
    copy(e, axisAt(frames, freedom - Freedom.AlongX));
    add(VECTOR, VECTOR, gap);
  }
  write(row, Row.Value, dot(gap, e));
  cross(at(row, Row.AngularA), e, VECTOR);
  cross(at(row, Row.AngularB), at(frames, Frames.ArmB), e);
}

function measureSwing(row: usize, frames: usize): void {
  const y = read(frames, Frames.Swing),
    z = read(frames, Frames.Swing + 1);
  const sineSquared = plusTimes(times(y, y), z, z);
  const inverse = inverseOrZero(root(sineSquared));
  scale(at(row, Row.AngularB), axisAt(frames, 1), times(y, inverse));
  addScaled(at(row, Row.AngularB), axisAt(frames, 2), times(z, inverse));
  write(VECTOR, 0, sineSquared);
  write(VECTOR, 1, read(frames, Frames.Swing + 2));
  writeAnglePerSine(VECTOR);
  write(row, Row.Value, times(root(sineSquared), read(VECTOR, 0)));
}

function measureAngular(row: usize, frames: usize, freedom: i32): void {
  const e = at(row, Row.AngularB);
  if (freedom == Freedom.Twist) {
    copy(e, at(frames, Frames.TwistAxis));
    write(row, Row.Value, read(frames, Frames.Twist));
  } else if (freedom <= Freedom.TiltZ) {
    copy(e, axisAt(frames, freedom - Freedom.Twist));
    write(row, Row.Value, times(splat(2), read(frames, Frames.Swing + freedom - Freedom.TiltY)));
  } else if (freedom == Freedom.Swing) measureSwing(row, frames);
  else {
    setWorldAxis(e, freedom - Freedom.SpinX);
    write(row, Row.Value, splat(0));
  }
  clear(at(row, Row.Linear));
  scale(at(row, Row.AngularA), e, splat(-1));
}

export function isAngular(row: usize): bool {
  return intAt(row, RowInt.Freedom) >= Freedom.Twist;
}

/** Writes a row's value and Jacobian. */
export function measure(row: usize, frames: usize): void {
  if (isAngular(row)) measureAngular(row, frames, intAt(row, RowInt.Freedom));
  else measureLinear(row, frames, intAt(row, RowInt.Freedom));
}
