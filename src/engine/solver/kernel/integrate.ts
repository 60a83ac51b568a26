import { Header, SolverBody } from '../layout';
import { LANES, Lane, minus, plus, splat, times } from './lane';
import { awakeBody, floatAt, headerFloat, headerInt } from './records';
import { plusTimes } from './vectors';

// Here the lanes run along one body's linear and angular vectors, which lie side by side.
const WORDS = 8;

function get(record: usize, word: SolverBody): Lane {
  return load<Lane>(record + word * 4);
}
function put(record: usize, word: SolverBody, value: Lane): void {
  store<Lane>(record + word * 4, value);
}

export function beginMotion(): void {
  for (let i = 0, count = headerInt(Header.AwakeCount); i < count; i++) {
    for (let part = awakeBody(i), end = part + WORDS * 4; part < end; part += LANES * 4) {
      put(part, SolverBody.FreeVelocity, get(part, SolverBody.Velocity));
    }
  }
}

/**
 * Applies gravity, forces and damping, and warm starts. The impulses that the constraints have built up are
 * just what they added to each body in the last substep, so adding that again saves a pass over the contacts.
 */
export function integrateVelocities(): void {
  const h = headerFloat(Header.Substep);
  for (let i = 0, count = headerInt(Header.AwakeCount); i < count; i++) {
    const body = awakeBody(i);
    for (let word = 0; word < WORDS; word += LANES) {
      const part = body + word * 4;
      const kept = splat(floatAt(body, SolverBody.LinearDamping + (word >> 2)));
      const velocity = get(part, SolverBody.Velocity);
      const free = plusTimes(times(velocity, kept), get(part, SolverBody.Acceleration), splat(h));
      put(part, SolverBody.Velocity, plus(free, minus(velocity, get(part, SolverBody.FreeVelocity))));
      put(part, SolverBody.FreeVelocity, free);
    }
  }
}

export function integratePositions(): void {
  const h = splat(headerFloat(Header.Substep));
  for (let i = 0, count = headerInt(Header.AwakeCount); i < count; i++) {
    for (let part = awakeBody(i), end = part + WORDS * 4; part < end; part += LANES * 4) {
      put(
        part,
        SolverBody.Travel,
        plusTimes(get(part, SolverBody.Travel), get(part, SolverBody.Velocity), h),
      );
    }
  }
}
