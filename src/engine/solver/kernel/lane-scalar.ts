/** `lane.ts` with one lane. Each operation rounds, and treats NaN, as its four-lane twin does. */
export type Lane = f32;
export const LANES = 1;

export function splat(value: f32): Lane {
  return value;
}
export function plus(a: Lane, b: Lane): Lane {
  return a + b;
}
export function minus(a: Lane, b: Lane): Lane {
  return a - b;
}
export function times(a: Lane, b: Lane): Lane {
  return a * b;
}
export function over(a: Lane, b: Lane): Lane {
  return a / b;
}
export function negated(a: Lane): Lane {
  return -a;
}
export function root(a: Lane): Lane {
  return sqrt<f32>(a);
}
export function least(a: Lane, b: Lane): Lane {
  return b < a ? b : a;
}
export function most(a: Lane, b: Lane): Lane {
  return a < b ? b : a;
}

export function ifAbove(a: Lane, b: Lane, then: Lane, otherwise: Lane): Lane {
  return a > b ? then : otherwise;
}

export function anyAbove(a: Lane, b: Lane): bool {
  return a > b;
}

export function allZero(a: Lane): bool {
  return a == 0;
}

export function gather(to: usize, records: usize, word: i32, count: i32 = 3): void {
  const from = load<usize>(records) + word * 4;
  store<f32>(to, load<f32>(from, 0), 0);
  store<f32>(to, load<f32>(from, 4), 4);
  store<f32>(to, load<f32>(from, 8), 8);
  if (count == 4) store<f32>(to, load<f32>(from, 12), 12);
}

export function view(_to: usize, records: usize, word: i32): usize {
  return load<usize>(records) + word * 4;
}

export function scatter(records: usize, word: i32, x: Lane, y: Lane, z: Lane, w: Lane = 0): void {
  const to = load<usize>(records) + word * 4;
  store<f32>(to, x, 0);
  store<f32>(to, y, 4);
  store<f32>(to, z, 8);
  store<f32>(to, w, 12);
}
