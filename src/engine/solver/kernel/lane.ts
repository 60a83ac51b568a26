/**
 * A `Lane` is one number from each of four manifolds or systems of joints, worked on at once with SIMD. `lane-scalar.ts` stands in for
 * this file in the JavaScript build, so the two must export the same names and round alike.
 */
export type Lane = v128;
export const LANES = 4;

export function splat(value: f32): Lane {
  return f32x4.splat(value);
}
export function plus(a: Lane, b: Lane): Lane {
  return f32x4.add(a, b);
}
export function minus(a: Lane, b: Lane): Lane {
  return f32x4.sub(a, b);
}
export function times(a: Lane, b: Lane): Lane {
  return f32x4.mul(a, b);
}
export function over(a: Lane, b: Lane): Lane {
  return f32x4.div(a, b);
}
export function negated(a: Lane): Lane {
  return f32x4.neg(a);
}
export function root(a: Lane): Lane {
  return f32x4.sqrt(a);
}
export function least(a: Lane, b: Lane): Lane {
  return f32x4.pmin(a, b);
}
export function most(a: Lane, b: Lane): Lane {
  return f32x4.pmax(a, b);
}

/** In each lane, a > b ? then : otherwise. Lanes cannot branch apart, so both are always worked out. */
export function ifAbove(a: Lane, b: Lane, then: Lane, otherwise: Lane): Lane {
  return v128.bitselect(then, otherwise, f32x4.gt(a, b));
}

export function anyAbove(a: Lane, b: Lane): bool {
  return v128.any_true(f32x4.gt(a, b));
}

export function allZero(a: Lane): bool {
  return i32x4.all_true(f32x4.eq(a, splat(0)));
}

function lowPairs(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}
function highPairs(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}
function lowHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}
function highHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

/**
 * Transposes `count` words (3 or 4), from `word` on, of each lane's record into as many lanes at `to`. `records`
 * points to the records' addresses, one for each lane.
 */
export function gather(to: usize, records: usize, word: i32, count: i32 = 3): void {
  const r0 = v128.load(load<usize>(records, 0) + word * 4);
  const r1 = v128.load(load<usize>(records, 4) + word * 4);
  const r2 = v128.load(load<usize>(records, 8) + word * 4);
  const r3 = v128.load(load<usize>(records, 12) + word * 4);
  const xy01 = lowPairs(r0, r1),
    xy23 = lowPairs(r2, r3);
  const zw01 = highPairs(r0, r1),
    zw23 = highPairs(r2, r3);
  v128.store(to, lowHalves(xy01, xy23), 0);
  v128.store(to, highHalves(xy01, xy23), 16);
  v128.store(to, lowHalves(zw01, zw23), 32);
  if (count == 4) v128.store(to, highHalves(zw01, zw23), 48);
}

/** Gathers a vector that is only read, and returns where it is. With one lane that is in the record, and not at `to`. */
export function view(to: usize, records: usize, word: i32): usize {
  gather(to, records, word);
  return to;
}

/** The reverse of `gather`. It always writes four words of each record. */
export function scatter(records: usize, word: i32, x: Lane, y: Lane, z: Lane, w: Lane = splat(0)): void {
  const xy01 = lowPairs(x, y),
    xy23 = highPairs(x, y);
  const zw01 = lowPairs(z, w),
    zw23 = highPairs(z, w);
  v128.store(load<usize>(records, 0) + word * 4, lowHalves(xy01, zw01));
  v128.store(load<usize>(records, 4) + word * 4, highHalves(xy01, zw01));
  v128.store(load<usize>(records, 8) + word * 4, lowHalves(xy23, zw23));
  v128.store(load<usize>(records, 12) + word * 4, highHalves(xy23, zw23));
}
