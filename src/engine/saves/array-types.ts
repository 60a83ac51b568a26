/** How a save stores arrays of numbers: each in the smallest type that loses nothing. */
export const ARRAY_TYPES = {
  Int8: Int8Array,
  Int16: Int16Array,
  Uint16: Uint16Array,
  Int32: Int32Array,
  Float32: Float32Array,
  Float64: Float64Array,
};

export type ArrayType = keyof typeof ARRAY_TYPES;
export type NumberArray = InstanceType<(typeof ARRAY_TYPES)[ArrayType]>;

const NARROWER: Partial<Record<ArrayType, ArrayType[]>> = {
  Int32: ['Int8', 'Int16', 'Uint16'],
  Float64: ['Float32'],
};

export function typeOf(array: NumberArray): ArrayType {
  return (Object.keys(ARRAY_TYPES) as ArrayType[]).find((type) => array instanceof ARRAY_TYPES[type])!;
}

export function narrowed(array: NumberArray): NumberArray {
  for (const type of NARROWER[typeOf(array)] ?? []) {
    const copy = new ARRAY_TYPES[type](array);
    let same = 0;
    while (same < array.length && Object.is(copy[same], array[same])) same++;
    if (same === array.length) return copy;
  }
  return array;
}
