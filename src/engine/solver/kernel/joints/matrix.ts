/**
 * A system's matrix A = J M⁻¹Jᵀ + Γ, where Γ is the diagonal of the rows' compliances, and its factors A = L D Lᵀ.
 * Both are sparse: a row has an entry only for the earlier rows that its pattern lists, in rising order.
 */
import { Lane, minus, most, plus, splat, times } from '../lane';
import { intAt, setInt } from '../records';
import { Scratch } from '../scratch';
import {
  LANE_BYTES,
  at,
  dot,
  inverseOrZero,
  isKnownZero,
  minusTimes,
  multiply,
  read,
  transform,
  write,
} from '../vectors';
import {
  BatchInt,
  ENTRY_BYTES,
  Entry,
  EntryInt,
  Member,
  ROW_BYTES,
  Row,
  RowInt,
  columnOf,
  entriesEnd,
  firstEntry,
  firstRow,
  rowsEnd,
} from './batch';
import { alongLinear } from './jacobian';

/**
 * What is added to the diagonal, as a share of it. Redundant rows, such as those of two hinges on one door, would
 * otherwise make A singular. It is about a hundred times the rounding of single precision.
 */
export const REGULARIZATION: f32 = 1e-5;

/** For A and then for B: m⁻¹ times the row's `Linear`, and I⁻¹ times its angular part. */
const RESPONSES: usize = Scratch.JointMatrix;

function responseOf(side: i32): usize {
  return RESPONSES + side * 6 * LANE_BYTES;
}

function angularPart(row: usize, side: i32): usize {
  return at(row, Row.AngularA + 3 * side);
}

/** How much a column's speed changes for each unit of the row's impulse, through one body that they share. */
function couplingThrough(side: i32, column: usize, columnSide: i32): Lane {
  const linear = alongLinear(column, responseOf(side));
  const angular = dot(at(responseOf(side), 3), angularPart(column, columnSide));
  return side == columnSide ? plus(angular, linear) : minus(angular, linear);
}

/** Writes a row's share of J M⁻¹Jᵀ: its entries, and its `Diagonal`. The earlier rows must have been measured. */
export function writeCouplings(row: usize): void {
  let diagonal = splat(0);
  for (let side = 0; side < 2; side++) {
    const member: usize = intAt(row, RowInt.MemberA + side),
      response = responseOf(side);
    multiply(response, at(member, Member.InverseMass), at(row, Row.Linear));
    transform(at(response, 3), at(member, Member.InverseInertia), angularPart(row, side));
    diagonal = plus(diagonal, plus(alongLinear(row, response), dot(at(response, 3), angularPart(row, side))));
  }
  write(row, Row.Diagonal, diagonal);

  for (let entry = firstEntry(row), end = entriesEnd(row); entry < end; entry += ENTRY_BYTES) {
    const column = columnOf(entry),
      shared = intAt(entry, EntryInt.SharedBodies);
    let sum = splat(0);
    if (shared & 0b0011) sum = couplingThrough(0, column, (shared >> 1) & 1);
    if (shared & 0b1100) sum = plus(sum, couplingThrough(1, column, shared >> 3));
    write(entry, Entry.Coupling, sum);
  }
}

/**
 * Factors the free rows of A, from the first stale one on, one after another and without pivoting:
 *
 *   Lᵢⱼ Dⱼ = Aᵢⱼ − Σ (Lᵢₖ Dₖ) Lⱼₖ   over k < j
 *   Dᵢ     = Aᵢᵢ − Σ (Lᵢⱼ Dⱼ) Lᵢⱼ   over j < i
 *
 * Row k's `Work` holds Lᵢₖ Dₖ while row i is under way, and 0 otherwise. A row that is held, or that can move
 * nothing, gets an inverse pivot of 0. That empties its column of L, which takes it out of the system.
 */
export function factor(batch: usize): void {
  const last = rowsEnd(batch);
  for (let row: usize = intAt(batch, BatchInt.FirstStaleRow); row < last; row += ROW_BYTES) {
    const first = firstEntry(row),
      end = entriesEnd(row);
    let pivot = read(row, Row.Diagonal);
    for (let entry = first; entry < end; entry += ENTRY_BYTES) {
      const column = columnOf(entry);
      // Nothing reads the factors of a held row, and a held column's are 0.
      if (isKnownZero(times(read(column, Row.InversePivot), read(row, Row.IsFree)))) {
        write(entry, Entry.Factor, splat(0));
        continue;
      }
      let sum = read(entry, Entry.Coupling);
      for (let k = firstEntry(column), kEnd = entriesEnd(column); k < kEnd; k += ENTRY_BYTES) {
        sum = minusTimes(sum, read(columnOf(k), Row.Work), read(k, Entry.Factor));
      }
      const scaled = times(sum, read(column, Row.InversePivot));
      write(column, Row.Work, sum);
      write(entry, Entry.Factor, scaled);
      pivot = minusTimes(pivot, sum, scaled);
    }
    for (let entry = first; entry < end; entry += ENTRY_BYTES) write(columnOf(entry), Row.Work, splat(0));
    write(row, Row.Work, splat(0));
    // In exact arithmetic no pivot is less than this.
    pivot = most(pivot, times(read(row, Row.Diagonal), splat(REGULARIZATION)));
    write(row, Row.InversePivot, times(inverseOrZero(pivot), read(row, Row.IsFree)));
  }
  setInt(batch, BatchInt.FirstStaleRow, <i32>last);
}

/** Solves A x = y over the free rows, with y in each row's `field` beforehand and x afterwards. Held rows get 0. */
export function substitute(batch: usize, field: Row): void {
  const first = firstRow(batch),
    last = rowsEnd(batch);
  for (let row = first; row < last; row += ROW_BYTES) {
    let sum = read(row, field);
    for (let entry = firstEntry(row), end = entriesEnd(row); entry < end; entry += ENTRY_BYTES) {
      sum = minusTimes(sum, read(entry, Entry.Factor), read(columnOf(entry), field));
    }
    write(row, field, sum);
  }
  for (let row = first; row < last; row += ROW_BYTES) {
    write(row, field, times(read(row, field), read(row, Row.InversePivot)));
  }
  for (let row = last - ROW_BYTES; row > first; row -= ROW_BYTES) {
    const x = read(row, field);
    for (let entry = firstEntry(row), end = entriesEnd(row); entry < end; entry += ENTRY_BYTES) {
      const column = columnOf(entry);
      write(column, field, minusTimes(read(column, field), read(entry, Entry.Factor), x));
    }
  }
}

/** Writes to each row's `Remainder` what is left of its residual after the changes: `Residual` − A × `Change`. */
export function writeRemainders(batch: usize): void {
  for (let row = firstRow(batch), last = rowsEnd(batch); row < last; row += ROW_BYTES) {
    const change = read(row, Row.Change);
    let sum = minusTimes(read(row, Row.Residual), read(row, Row.Diagonal), change);
    for (let entry = firstEntry(row), end = entriesEnd(row); entry < end; entry += ENTRY_BYTES) {
      const column = columnOf(entry),
        coupling = read(entry, Entry.Coupling);
      sum = minusTimes(sum, coupling, read(column, Row.Change));
      write(column, Row.Remainder, minusTimes(read(column, Row.Remainder), coupling, change));
    }
    write(row, Row.Remainder, sum);
  }
}
