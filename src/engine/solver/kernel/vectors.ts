/** Lanes in memory, and vectors: three lanes in a row, named by their address. */
import {
  LANES,
  Lane,
  allZero,
  anyAbove,
  ifAbove,
  least,
  minus,
  most,
  negated,
  over,
  plus,
  scatter,
  splat,
  times,
} from './lane';

export const LANE_BYTES = LANES * 4;

/** The address of a field that is `offset` lanes into a record or vector. */
export function at(base: usize, offset: i32): usize {
  return base + offset * LANE_BYTES;
}
export function read(base: usize, offset: i32): Lane {
  return load<Lane>(at(base, offset));
}
export function write(base: usize, offset: i32, value: Lane): void {
  store<Lane>(at(base, offset), value);
}

/** a + b × c */
export function plusTimes(a: Lane, b: Lane, c: Lane): Lane {
  return plus(a, times(b, c));
}

/** a − b × c */
export function minusTimes(a: Lane, b: Lane, c: Lane): Lane {
  return minus(a, times(b, c));
}

/** An effective mass from its inverse: 0 where nothing can move, so that no impulse is applied. */
export function inverseOrZero(a: Lane): Lane {
  return ifAbove(a, splat(1e-37), over(splat(1), a), splat(0));
}

export function clamp(a: Lane, low: Lane, high: Lane): Lane {
  return most(low, least(a, high));
}

export function magnitude(a: Lane): Lane {
  return most(a, negated(a));
}

/**
 * Lets the build with one lane skip work that would only add zeros. Four lanes seldom agree, so there a branch would
 * cost more than it saves, and this is always false.
 */
export function isKnownZero(a: Lane): bool {
  return LANES == 1 && allZero(a);
}

/** The same for work that only the other side of an `ifAbove` needs. */
export function isKnownAbove(a: Lane, b: Lane): bool {
  return LANES == 1 && anyAbove(a, b);
}

export function set(to: usize, x: Lane, y: Lane, z: Lane): void {
  write(to, 0, x);
  write(to, 1, y);
  write(to, 2, z);
}

export function clear(to: usize): void {
  set(to, splat(0), splat(0), splat(0));
}

export function copy(to: usize, a: usize): void {
  set(to, read(a, 0), read(a, 1), read(a, 2));
}

export function add(to: usize, a: usize, b: usize): void {
  set(to, plus(read(a, 0), read(b, 0)), plus(read(a, 1), read(b, 1)), plus(read(a, 2), read(b, 2)));
}

export function subtract(to: usize, a: usize, b: usize): void {
  set(to, minus(read(a, 0), read(b, 0)), minus(read(a, 1), read(b, 1)), minus(read(a, 2), read(b, 2)));
}

/** a × b, component by component. */
export function multiply(to: usize, a: usize, b: usize): void {
  set(to, times(read(a, 0), read(b, 0)), times(read(a, 1), read(b, 1)), times(read(a, 2), read(b, 2)));
}

/** Writes a vector to `word` of each lane's record, and 0 to the word after it. */
export function scatterVector(records: usize, word: i32, v: usize): void {
  scatter(records, word, read(v, 0), read(v, 1), read(v, 2));
}

/** One component of a × weightA + b × weightB. */
export function weightedSum(a: usize, b: usize, offset: i32, weightA: Lane, weightB: Lane): Lane {
  return plusTimes(times(read(a, offset), weightA), read(b, offset), weightB);
}

export function dotWith(a: usize, x: Lane, y: Lane, z: Lane): Lane {
  return plusTimes(plusTimes(times(read(a, 0), x), read(a, 1), y), read(a, 2), z);
}

export function dot(a: usize, b: usize): Lane {
  return dotWith(a, read(b, 0), read(b, 1), read(b, 2));
}

export function scale(to: usize, a: usize, factor: Lane): void {
  set(to, times(read(a, 0), factor), times(read(a, 1), factor), times(read(a, 2), factor));
}

export function addScaled(to: usize, a: usize, factor: Lane): void {
  set(
    to,
    plusTimes(read(to, 0), read(a, 0), factor),
    plusTimes(read(to, 1), read(a, 1), factor),
    plusTimes(read(to, 2), read(a, 2), factor),
  );
}

/** Adds a × b, component by component. */
export function addProduct(to: usize, a: usize, b: usize): void {
  set(
    to,
    plusTimes(read(to, 0), read(a, 0), read(b, 0)),
    plusTimes(read(to, 1), read(a, 1), read(b, 1)),
    plusTimes(read(to, 2), read(a, 2), read(b, 2)),
  );
}

export function cross(to: usize, a: usize, b: usize): void {
  const ax = read(a, 0),
    ay = read(a, 1),
    az = read(a, 2);
  const bx = read(b, 0),
    by = read(b, 1),
    bz = read(b, 2);
  set(
    to,
    minusTimes(times(ay, bz), az, by),
    minusTimes(times(az, bx), ax, bz),
    minusTimes(times(ax, by), ay, bx),
  );
}

/** `matrix` is symmetric, and stored as xx yy zz xy xz yz. */
export function transform(to: usize, matrix: usize, v: usize): void {
  const x = read(v, 0),
    y = read(v, 1),
    z = read(v, 2);
  const xy = read(matrix, 3),
    xz = read(matrix, 4),
    yz = read(matrix, 5);
  set(
    to,
    plusTimes(plusTimes(times(read(matrix, 0), x), xy, y), xz, z),
    plusTimes(plusTimes(times(xy, x), read(matrix, 1), y), yz, z),
    plusTimes(plusTimes(times(xz, x), yz, y), read(matrix, 2), z),
  );
}
