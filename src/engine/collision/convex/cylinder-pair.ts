/**
 * For speed, two true cylinders without GJK and EPA, which near a curved surface only creep up on the answer. Along a
 * unit vector n from A to B their gap is
 *
 *   n · d − hA |n · a| − rA |n × a| − hB |n · b| − rB |n × b|
 *
 * for the offset d, the axes a and b, half heights h and radii r. No gap is more than the distance, and the widest is
 * that. Its n lies along an axis (a cap), square to one (a side), or neither (two rims).
 */
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { ConvexShape } from '../../shapes/shape.js';
import type { Collision } from '../collision.js';
import { Separation } from '../separation.js';
import type { ConvexPair } from './convex-pair.js';

/** A sine or cosine under this is 0: the axes are parallel, or square to each other. */
const TINY = 1e-9;
/** Newton's method ends at a step of less than this, in radians, which leaves an error of about its square. */
const CONVERGED = 1e-4;
const MAX_STEPS = 8;
/** An overlap of more than this share of the thinner cylinder's inner radius is left to EPA. */
const DEEP = 0.25;

const IDENTITY = new Transform();
/** A as B sees it. */
const inverse = new Transform();
const candidate = new Separation();
const axis = new Vec3();
const offset = new Vec3();
const spokeA = new Vec3();
const spokeB = new Vec3();
const tangentA = new Vec3();
const tangentB = new Vec3();
const lengthways = new Vec3();
const sideways = new Vec3();
const between = new Vec3();
const UP = new Vec3().set(0, 1, 0);

export function isCylinder({ kind, bottomRadius, topRadius }: ConvexShape): boolean {
  return kind === 'cylinder' && bottomRadius === topRadius;
}

/** The part of a direction that is square to an axis, as a unit vector. */
function spokeOf(direction: Vec3, axis: Vec3, out: Vec3): Vec3 {
  return out.copy(direction).addScaled(axis, -direction.dot(axis)).normalize();
}

/**
 * Tries the cap of `own` against the other cylinder, which `place` puts in its frame. Like `trySide`, it fills `candidate`
 * and returns whether the nearest point lies on that feature, farther from its rim than it is deep.
 */
function tryCap(own: ConvexShape, other: ConvexShape, place: Transform): boolean {
  const { normal, pointA, pointB } = candidate;
  normal.set(0, place.position.y < 0 ? -1 : 1, 0);
  axis.set(place.xy, place.yy, place.zy);
  pointB
    .copy(place.position)
    .addScaled(axis, axis.y * normal.y > 0 ? other.bounds.min.y : other.bounds.max.y);
  if (Math.abs(axis.x) + Math.abs(axis.z) > TINY)
    pointB.addScaled(spokeOf(normal, axis, spokeB), -other.topRadius);
  candidate.distance = pointB.y * normal.y - own.bounds.max.y;
  pointA.copy(pointB).addScaled(normal, -candidate.distance);
  return (
    Math.sqrt(pointB.x * pointB.x + pointB.z * pointB.z) < own.topRadius + Math.min(candidate.distance, 0)
  );
}

/**
 * The point of an upright ellipse that is nearest to one outside it (Eberly), in units of its `radii`. Newton's method
 * runs on a form that is nearly straight (Moré and Sorensen). The answer replaces `point`.
 */
function nearestOnEllipse({ x: a, y: b }: Vec3, point: Vec3): Vec3 {
  const { x, y } = point;
  let shift = Math.max(a * (Math.abs(x) - a), b * (Math.abs(y) - b), 0);
  for (let step = 0, size = Infinity; step < MAX_STEPS && size > 1 + CONVERGED * CONVERGED; step++) {
    const perA = 1 / (shift + a * a);
    const perB = 1 / (shift + b * b);
    const u = (point.x = a * x * perA);
    const v = (point.y = b * y * perB);
    size = Math.sqrt(u * u + v * v);
    shift += ((size - 1) * size * size) / (u * u * perA + v * v * perB);
  }
  return point;
}

/** Seen along its axis, `own` is a circle. The other is two ellipses, joined by straight lines. */
function trySide(own: ConvexShape, other: ConvexShape, place: Transform): boolean {
  const { normal, pointA, pointB } = candidate;
  const { position } = place;
  const radius = other.topRadius;
  const half = other.bounds.max.y;
  axis.set(place.xy, place.yy, place.zy);
  const sine = Math.sqrt(axis.x * axis.x + axis.z * axis.z);
  lengthways.set(axis.x / sine, 0, axis.z / sine);
  sideways.set(-lengthways.z, 0, lengthways.x);
  // Where the own axis is, along the other's picture and across it.
  const along = -position.dot(lengthways);
  const across = -position.dot(sideways);
  const beyond = Math.abs(along) - half * sine;
  if (sine < TINY) {
    normal.set(position.x, 0, position.z).normalize();
    pointB.copy(position).y -= Math.max(-half, Math.min(position.y, half));
    pointB.addScaled(normal, -radius);
  } else if (beyond <= 0) {
    normal.copy(sideways).scale(across < 0 ? 1 : -1);
    pointB
      .copy(position)
      .addScaled(axis, along / sine)
      .addScaled(normal, -radius);
  } else {
    const minor = radius * Math.max(Math.abs(axis.y), TINY);
    const { x: u, y: v } = nearestOnEllipse(spokeA.set(minor, radius, 0), spokeB.set(beyond, across, 0));
    const end = Math.sign(along);
    normal
      .copy(lengthways)
      .scale((-end * u) / minor)
      .addScaled(sideways, -v / radius)
      .normalize();
    spokeB
      .cross(sideways, axis)
      .scale(axis.y < 0 ? end * u : -end * u)
      .addScaled(sideways, v);
    pointB
      .copy(position)
      .addScaled(axis, end * half)
      .addScaled(spokeB.normalize(), radius);
  }
  candidate.distance = pointB.dot(normal) - own.topRadius;
  pointA.copy(pointB).addScaled(normal, -candidate.distance);
  return Math.abs(pointB.y) < own.bounds.max.y + Math.min(candidate.distance, 0);
}

/** Newton's method on the gap, for the two rims that face along `out.normal`. Returns whether they hold its peak. */
function joinRims({ a, b, transform }: ConvexPair, out: Separation): boolean {
  const { normal, pointA, pointB } = out;
  axis.set(transform.xy, transform.yy, transform.zy);
  const endA = Math.sign(pointA.y);
  const endB = Math.sign(offset.difference(pointB, transform.position).dot(axis));
  offset.copy(transform.position).addScaled(axis, endB * b.bounds.max.y);
  for (let step = 0; step < MAX_STEPS; step++) {
    const sineA = spokeOf(normal, UP, spokeA).dot(normal);
    const sineB = spokeOf(normal, axis, spokeB).dot(normal);
    pointA.copy(spokeA).scale(a.topRadius).y = endA * a.bounds.max.y;
    pointB.copy(offset).addScaled(spokeB, -b.topRadius);
    const gap = (out.distance = between.difference(pointB, pointA).dot(normal));
    tangentA.cross(UP, spokeA);
    tangentB.cross(axis, spokeB);
    // In a basis of A's tangent and what is square to it and the normal.
    spokeA.cross(normal, tangentA);
    const cosine = tangentB.dot(tangentA);
    const sine = tangentB.dot(spokeA);
    const curveB = b.topRadius / sineB;
    const first = a.topRadius / sineA + curveB * cosine * cosine + gap;
    const second = curveB * sine * sine + gap;
    const mixed = curveB * cosine * sine;
    const determinant = first * second - mixed * mixed;
    if (!(determinant > 0 && second > 0)) return false;
    const slopeU = between.dot(tangentA);
    const slopeV = between.dot(spokeA);
    const u = (second * slopeU - mixed * slopeV) / determinant;
    const v = (first * slopeV - mixed * slopeU) / determinant;
    if (Math.abs(u) + Math.abs(v) < CONVERGED) return normal.y * endA > 0 && normal.dot(axis) * endB < 0;
    normal.addScaled(tangentA, u).addScaled(spokeA, v).normalize();
  }
  return false;
}

/** Takes `candidate`, which was found in B's frame, as `out`. */
function takeFromB(transform: Transform, out: Separation): void {
  transform.rotate(out.normal, candidate.normal).negate();
  transform.apply(out.pointA, candidate.pointB);
  transform.apply(out.pointB, candidate.pointA);
}

/**
 * How two cylinders stand, or a gap that is beyond the margin. Returns false where it cannot be sure, as in an overlap
 * so deep that another way out might be shorter.
 */
export function separateCylinders(pair: ConvexPair, { margin, slop }: Collision, out: Separation): boolean {
  const { a, b, transform } = pair;
  inverse.relative(transform, IDENTITY);
  let isOnFeature = false;
  out.distance = -Infinity;
  for (let feature = 0; feature < 4; feature++) {
    const isOfA = (feature & 1) === 0;
    const isOn = (feature < 2 ? trySide : tryCap)(isOfA ? a : b, isOfA ? b : a, isOfA ? transform : inverse);
    // Two sides share their gap, and the one whose point is on both should win.
    if (!(candidate.distance > out.distance - (isOn ? pair.tolerance : 0))) continue;
    out.distance = candidate.distance;
    if (out.distance > margin + pair.skin) return true;
    if (isOfA) {
      out.normal.copy(candidate.normal);
      out.pointA.copy(candidate.pointA);
      out.pointB.copy(candidate.pointB);
    } else takeFromB(transform, out);
    isOnFeature = isOn;
    if (isOn && out.distance > -slop) return true;
  }
  const least = out.distance;
  return (
    (isOnFeature || joinRims(pair, out)) &&
    out.distance >= least &&
    out.distance > -DEEP * pair.leastInnerRadius()
  );
}
