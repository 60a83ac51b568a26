/** Deeper than this, values are compared by identity, so that cyclic `userData` ends. */
const MAX_DEPTH = 6;

type Fields = Record<string, unknown>;

/** three's vectors, quaternions, Euler angles and colours, which callers may change in place. */
function isMathValue(value: Fields): value is Fields & { toArray(): unknown[]; clone(): unknown } {
  return Boolean(value.isVector3 || value.isQuaternion || value.isEuler || value.isColor);
}

function isPlain(value: object): boolean {
  return Object.getPrototypeOf(value) === Object.prototype;
}

/** Whether two props mean the same: lists, plain objects and three's maths by value, the rest by identity. */
export function sameValue(a: unknown, b: unknown, depth = MAX_DEPTH): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object' || depth === 0) return false;
  const first = a as Fields;
  const second = b as Fields;
  if (isMathValue(first)) return sameValue(first.toArray(), b, depth);
  if (isMathValue(second)) return sameValue(a, second.toArray(), depth);
  if (Array.isArray(a) || ArrayBuffer.isView(a)) {
    const { length } = a as unknown[];
    if (length !== second.length) return false;
    for (let i = 0; i < length; i++) if (!sameValue(first[i], second[i], depth - 1)) return false;
    return true;
  }
  if (!isPlain(a) || !isPlain(b) || Object.keys(a).length !== Object.keys(b).length) return false;
  for (const key in a) if (!sameValue(first[key], second[key], depth - 1)) return false;
  return true;
}

/** A copy of a small prop to compare the next one with, in case the caller changes theirs in place. */
export function keepValue<T>(value: T): T {
  if (!value || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.slice() as T;
  if (isMathValue(value as Fields)) return (value as unknown as { clone(): T }).clone();
  return isPlain(value) ? { ...value } : value;
}

/** Copies of those among some props that differ from what was last applied, or nothing if none does. */
export function changesIn(props: object, applied: Fields, keys: readonly string[]): Fields | undefined {
  let changes: Fields | undefined;
  for (let i = 0; i < keys.length; i++) {
    const value = (props as Fields)[keys[i]];
    const last = applied[keys[i]];
    if (value !== last && !sameValue(value, last)) (changes ??= {})[keys[i]] = keepValue(value);
  }
  return changes;
}
