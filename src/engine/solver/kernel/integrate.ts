/**
 * Semi-implicit Euler with damping, and the warm start. Each substep does this to a body's velocity, and to its
 * spin:
 *
 *   free′ = damping × v + a h        v′ = free′ + (v − free)        and, after the push pass,   Travel ← Travel + v h
 *
 * `damping` is 1 / (1 + c h) for a damping rate c, which is the implicit step of dv/dt = −c v and is stable for
 * any c. The acceleration a is gravity and applied forces. Spins add up in `Turn`, a rotation vector, and the
 * world applies `Travel` and `Turn` to the pose once the step is over.
 *
 * `free` is the velocity that the last substep would have left without constraints. So v − free is all that
 * contacts and joints added in that substep, the sum of M⁻¹Jᵀλ, and adding it again is the warm start. That is for
 * speed: the usual way takes a pass over every constraint in every substep. The first substep has no earlier one,
 * so `contacts/warm-start.ts` and `joints/members.ts` subtract the last step's impulses from `free` beforehand.
 */
import { Header, SolverBody } from '../layout';
import { LANES, minus, plus, splat, times } from './lane';
import { awakeBody, floatAt, headerFloat, headerInt, readWords, writeWords } from './records';
import { plusTimes } from './vectors';

// Here the lanes run along one body, not across several: a linear vector and the angular one after it are eight words.
const WORDS = 8;

/** Starts a step with nothing to warm start: free = v. */
export function resetFreeVelocities(): void {
  for (let i = 0, count = headerInt(Header.AwakeCount); i < count; i++) {
    for (let part = awakeBody(i), end = part + WORDS * 4; part < end; part += LANES * 4) {
      writeWords(part, SolverBody.FreeVelocity, readWords(part, SolverBody.Velocity));
    }
  }
}

export function integrateVelocities(): void {
  const h = headerFloat(Header.Substep);
  for (let i = 0, count = headerInt(Header.AwakeCount); i < count; i++) {
    const body = awakeBody(i);
    for (let word = 0; word < WORDS; word += LANES) {
      const part = body + word * 4;
      // Words 4 to 7 are the spin, which takes `AngularDamping`.
      const damping = splat(floatAt(body, SolverBody.LinearDamping + (word >> 2)));
      const velocity = readWords(part, SolverBody.Velocity);
      const free = plusTimes(times(velocity, damping), readWords(part, SolverBody.Acceleration), splat(h));
      writeWords(
        part,
        SolverBody.Velocity,
        plus(free, minus(velocity, readWords(part, SolverBody.FreeVelocity))),
      );
      writeWords(part, SolverBody.FreeVelocity, free);
    }
  }
}

export function integratePositions(): void {
  const h = splat(headerFloat(Header.Substep));
  for (let i = 0, count = headerInt(Header.AwakeCount); i < count; i++) {
    for (let part = awakeBody(i), end = part + WORDS * 4; part < end; part += LANES * 4) {
      writeWords(
        part,
        SolverBody.Travel,
        plusTimes(readWords(part, SolverBody.Travel), readWords(part, SolverBody.Velocity), h),
      );
    }
  }
}
