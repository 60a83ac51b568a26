/**
 * Unit quaternions as four lanes, x y z w. WebAssembly has no sine or arctangent, and JavaScript's differ between
 * engines, so these use series.
 */
import { Lane, ifAbove, least, minus, negated, over, plus, root, splat, times } from './lane';
import { Scratch } from './scratch';
import {
  addScaled,
  at,
  cross,
  dot,
  magnitude,
  minusTimes,
  plusTimes,
  read,
  scale,
  set,
  write,
} from './vectors';

const PRODUCT: usize = Scratch.Rotations;

/** The rotation b followed by a. `to` may be either. */
export function compose(to: usize, a: usize, b: usize): void {
  const aw = read(a, 3),
    bw = read(b, 3);
  const w = minus(times(aw, bw), dot(a, b));
  cross(PRODUCT, a, b);
  addScaled(PRODUCT, a, bw);
  addScaled(PRODUCT, b, aw);
  set(to, read(PRODUCT, 0), read(PRODUCT, 1), read(PRODUCT, 2));
  write(to, 3, w);
}

export function invert(q: usize): void {
  scale(q, q, splat(-1));
}

export function normalize(q: usize): void {
  const factor = over(splat(1), root(plusTimes(dot(q, q), read(q, 3), read(q, 3))));
  scale(q, q, factor);
  write(q, 3, times(read(q, 3), factor));
}

/** How far the rotation (u, w) moves the point v: 2 w (u × v) + 2 u × (u × v). It is exactly 0 for no rotation. */
export function displacement(to: usize, q: usize, v: usize): void {
  cross(PRODUCT, q, v);
  scale(PRODUCT, PRODUCT, splat(2));
  cross(to, q, PRODUCT);
  addScaled(to, PRODUCT, read(q, 3));
}

function twice(a: Lane): Lane {
  return plus(a, a);
}

/** Where the rotation takes the x axis. */
export function writeAxisX(to: usize, q: usize): void {
  const x = read(q, 0),
    y = read(q, 1),
    z = read(q, 2),
    w = read(q, 3);
  write(to, 0, minus(splat(1), twice(plusTimes(times(y, y), z, z))));
  write(to, 1, twice(plusTimes(times(x, y), z, w)));
  write(to, 2, twice(minusTimes(times(x, z), y, w)));
}

/** Where it takes the x, y and z axes: three vectors. */
export function writeAxes(to: usize, q: usize): void {
  const x = read(q, 0),
    y = read(q, 1),
    z = read(q, 2),
    w = read(q, 3);
  writeAxisX(to, q);
  write(to, 3, twice(minusTimes(times(x, y), z, w)));
  write(to, 4, minus(splat(1), twice(plusTimes(times(x, x), z, z))));
  write(to, 5, twice(plusTimes(times(y, z), x, w)));
  cross(at(to, 6), to, at(to, 3));
}

/** 1 − (square / divisor) × rest: one level of the nested series of a sine or cosine. */
function term(square: Lane, divisor: f32, rest: Lane): Lane {
  return minusTimes(splat(1), times(square, splat(1 / divisor)), rest);
}

/**
 * The quaternion of a rotation vector θ. It takes the series at |θ| / 8 and doubles the angle twice. `sine` is kept
 * divided by |θ|, which avoids a root and a division by 0.
 */
export function fromRotationVector(to: usize, turn: usize): void {
  const square = least(times(dot(turn, turn), splat(1.0 / 64)), splat(2));
  let sine = times(splat(0.125), term(square, 6, term(square, 20, term(square, 42, splat(1)))));
  let cosine = term(square, 2, term(square, 12, term(square, 30, splat(1))));
  for (let i = 0; i < 2; i++) {
    sine = twice(times(sine, cosine));
    cosine = minus(twice(times(cosine, cosine)), splat(1));
  }
  scale(to, turn, sine);
  write(to, 3, cosine);
}

/**
 * Turns the lanes (s², c) at `pair`, where s and c are in proportion to the sine and cosine of half an angle, into
 * that angle divided by s, the shorter way round. Adding the hypotenuse to c halves the angle, and after three
 * halvings a short series for the arctangent is exact enough.
 */
export function writeAnglePerSine(pair: usize): void {
  const sineSquared = read(pair, 0);
  let run = plus(magnitude(read(pair, 1)), splat(1e-15));
  for (let i = 0; i < 3; i++) run = plus(run, root(plusTimes(sineSquared, run, run)));
  const t = over(sineSquared, times(run, run));
  const tail = minusTimes(splat(0.2), t, minusTimes(splat(1.0 / 7), t, splat(1.0 / 9)));
  const size = over(times(splat(16), minusTimes(splat(1), t, minusTimes(splat(1.0 / 3), t, tail))), run);
  write(pair, 0, ifAbove(splat(0), read(pair, 1), negated(size), size));
}

export function toRotationVector(to: usize, q: usize): void {
  write(PRODUCT, 0, dot(q, q));
  write(PRODUCT, 1, read(q, 3));
  writeAnglePerSine(PRODUCT);
  scale(to, q, read(PRODUCT, 0));
}
