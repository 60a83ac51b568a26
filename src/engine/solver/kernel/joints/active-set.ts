/**
 * Solves A Δλ = residual where impulses have bounds. It guesses which rows are held at a bound, solves for the
 * rest, and corrects the guess: a free row that went past a bound is held there, and a held row that wants to move
 * back inside is freed. The first guess is nearly always right, because it starts from the last substep's impulses.
 *
 * Another attempt changes nothing in a lane that has settled. So the lanes do not affect one another, and the build
 * with one lane gives the same bits.
 */
import { Lane, anyAbove, ifAbove, minus, plus, splat, times } from '../lane';
import { intAt, setInt } from '../records';
import { clamp, inverseOrZero, magnitude, plusTimes, read, write } from '../vectors';
import { BatchInt, ROW_BYTES, Row, firstRow, rowsEnd } from './batch';
import { factor, substitute, writeRemainders } from './matrix';

/** Freeing and holding can go round in a circle, so after this many attempts rows are only held. */
const ATTEMPTS_THAT_FREE = 4;
/** After this many the impulses are simply clamped. */
const ATTEMPTS = 12;

/** 1 where a < b, and 0 elsewhere. */
function isBelow(a: Lane, b: Lane): Lane {
  return ifAbove(b, a, splat(1), splat(0));
}

/** Says whether that is a change in any lane. */
function setFree(batch: usize, row: usize, isFree: Lane): bool {
  const isChanged = anyAbove(magnitude(minus(isFree, read(row, Row.IsFree))), splat(0));
  write(row, Row.IsFree, isFree);
  if (isChanged) setInt(batch, BatchInt.FirstStaleRow, min(<i32>row, intAt(batch, BatchInt.FirstStaleRow)));
  return isChanged;
}

/** Takes each row as if it were alone. */
function guess(batch: usize): void {
  for (let row = firstRow(batch), end = rowsEnd(batch); row < end; row += ROW_BYTES) {
    const lowest = read(row, Row.Least),
      highest = read(row, Row.Most);
    const wanted = plusTimes(
      read(row, Row.Impulse),
      read(row, Row.Residual),
      inverseOrZero(read(row, Row.Diagonal)),
    );
    write(row, Row.Held, clamp(wanted, lowest, highest));
    setFree(batch, row, times(isBelow(lowest, wanted), isBelow(wanted, highest)));
  }
}

/** Moves the held rows to their bounds, and solves the free ones for what that leaves. */
function attempt(batch: usize): void {
  const first = firstRow(batch),
    end = rowsEnd(batch);
  let doHeldRowsMove = false;
  for (let row = first; row < end; row += ROW_BYTES) {
    const change = ifAbove(
      read(row, Row.IsFree),
      splat(0),
      splat(0),
      minus(read(row, Row.Held), read(row, Row.Impulse)),
    );
    write(row, Row.Change, change);
    write(row, Row.Remainder, read(row, Row.Residual));
    if (anyAbove(magnitude(change), splat(0))) doHeldRowsMove = true;
  }
  if (doHeldRowsMove) writeRemainders(batch);
  factor(batch);
  substitute(batch, Row.Remainder);
  for (let row = first; row < end; row += ROW_BYTES) {
    write(row, Row.Change, plus(read(row, Row.Change), read(row, Row.Remainder)));
  }
}

/** Says whether any row has changed sides. */
function correctGuess(batch: usize, mayFree: bool): bool {
  let isChanged = false;
  if (mayFree) writeRemainders(batch);
  for (let row = firstRow(batch), end = rowsEnd(batch); row < end; row += ROW_BYTES) {
    const lowest = read(row, Row.Least),
      highest = read(row, Row.Most),
      held = read(row, Row.Held),
      wasFree = read(row, Row.IsFree);
    const wanted = plus(read(row, Row.Impulse), read(row, Row.Change));
    const staysFree = minus(splat(1), plus(isBelow(wanted, lowest), isBelow(highest, wanted)));
    let comesFree = splat(0);
    if (mayFree) {
      const remainder = read(row, Row.Remainder);
      const mayFall = times(isBelow(remainder, splat(0)), isBelow(lowest, held));
      comesFree = ifAbove(remainder, splat(0), isBelow(held, highest), mayFall);
    }
    write(row, Row.Held, ifAbove(wasFree, splat(0), clamp(wanted, lowest, highest), held));
    if (setFree(batch, row, ifAbove(wasFree, splat(0), staysFree, comesFree))) isChanged = true;
  }
  return isChanged;
}

/** Writes each row's `Change`. */
export function solveRows(batch: usize): void {
  const first = firstRow(batch),
    end = rowsEnd(batch);
  if (!intAt(batch, BatchInt.IsBounded)) {
    for (let row = first; row < end; row += ROW_BYTES) write(row, Row.Change, read(row, Row.Residual));
    factor(batch);
    substitute(batch, Row.Change);
    return;
  }
  guess(batch);
  for (let count = 1; count <= ATTEMPTS; count++) {
    attempt(batch);
    if (!correctGuess(batch, count <= ATTEMPTS_THAT_FREE)) break;
  }
  // `Held` is now every row's new impulse, within its bounds.
  for (let row = first; row < end; row += ROW_BYTES) {
    write(row, Row.Change, minus(read(row, Row.Held), read(row, Row.Impulse)));
  }
}
