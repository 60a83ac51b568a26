/** Access to the records in `layout.ts`. */
import { Address, Header, SolverBody, SolverManifold } from '../layout';
import { Lane } from './lane';

export function intAt(record: usize, word: i32): i32 {
  return load<i32>(record + word * 4);
}
export function floatAt(record: usize, word: i32): f32 {
  return load<f32>(record + word * 4);
}
export function setInt(record: usize, word: i32, value: i32): void {
  store<i32>(record + word * 4, value);
}
export function setFloat(record: usize, word: i32, value: f32): void {
  store<f32>(record + word * 4, value);
}

/** As many neighbouring words of one record as there are lanes. */
export function readWords(record: usize, word: i32): Lane {
  return load<Lane>(record + word * 4);
}
export function writeWords(record: usize, word: i32, value: Lane): void {
  store<Lane>(record + word * 4, value);
}

export function headerInt(word: Header): i32 {
  return intAt(Address.Header, word);
}
export function headerFloat(word: Header): f32 {
  return floatAt(Address.Header, word);
}

export function bodyAt(id: i32): usize {
  return Address.Bodies + id * SolverBody.Size * 4;
}

export function awakeBody(index: i32): usize {
  return bodyAt(intAt(headerInt(Header.AwakeList), index));
}

export function standIn(index: i32): usize {
  return bodyAt(headerInt(Header.FirstStandIn) + index);
}

export function listedManifold(index: i32): usize {
  return headerInt(Header.Manifolds) + intAt(headerInt(Header.ManifoldList), index) * SolverManifold.Size * 4;
}
