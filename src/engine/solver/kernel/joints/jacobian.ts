/**
 * The linear part of a row's Jacobian. In most rows it is 0 or a world axis, and for speed no product with those is
 * worked out.
 */
import { Freedom } from '../../joint-layout';
import { Lane, plus, splat } from '../lane';
import { intAt } from '../records';
import { addScaled, at, dot, read, write } from '../vectors';
import { Row, RowInt } from './batch';

/** `Linear` · v */
export function alongLinear(row: usize, v: usize): Lane {
  const freedom = intAt(row, RowInt.Freedom);
  if (freedom <= Freedom.GapZ) return read(v, freedom - Freedom.GapX);
  return freedom >= Freedom.Twist ? splat(0) : dot(at(row, Row.Linear), v);
}

/** Adds `Linear` × `factor` to a vector. */
export function addLinear(to: usize, row: usize, factor: Lane): void {
  const freedom = intAt(row, RowInt.Freedom),
    axis = freedom - Freedom.GapX;
  if (freedom <= Freedom.GapZ) write(to, axis, plus(read(to, axis), factor));
  else if (freedom < Freedom.Twist) addScaled(to, at(row, Row.Linear), factor);
}
