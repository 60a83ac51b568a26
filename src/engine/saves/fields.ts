/** Readers for the fields of a save, none of which can be trusted. */
import { refuse } from '../math/input.js';

export function readList<T>(name: string, list: readonly T[]): readonly T[] {
  return Array.isArray(list) ? list : refuse(name, 'a list', list);
}

/** What a record names by its place in an earlier list. */
export function readItem<T>(name: string, index: number, list: readonly T[]): T {
  const isListed = Number.isInteger(index) && index >= 0 && index < list.length;
  return isListed ? list[index] : refuse(name, `a whole number below ${list.length}`, index);
}

/** Whole numbers from `least` up to `end`, and `length` of them. */
export function readIndices(
  name: string,
  array: Int32Array,
  length: number,
  end: number,
  least = 0,
): Int32Array {
  if (!(array instanceof Int32Array) || array.length !== length)
    refuse(name, `${length} whole numbers`, array);
  for (let i = 0; i < length; i++)
    if (array[i] < least || array[i] >= end) refuse(`${name}[${i}]`, `from ${least} to ${end - 1}`, array[i]);
  return array;
}

/** Finite numbers in groups, of which there are from 1 to `most`. */
export function readReals(name: string, array: Float64Array, group: number, most: number): Float64Array {
  const count = array instanceof Float64Array ? array.length / group : 0;
  if (!Number.isInteger(count) || count < 1 || count > most)
    refuse(name, `1 to ${most} groups of ${group}`, array);
  for (let i = 0; i < array.length; i++)
    if (!Number.isFinite(array[i])) refuse(`${name}[${i}]`, 'finite', array[i]);
  return array;
}
