/**
 * A row is one scalar constraint. With q and J the value and Jacobian of its freedom, it asks for
 *
 *   J v + b + γ λ = 0        with        Least ≤ λ ≤ Most
 *
 * which is a soft constraint as in Erin Catto's talk "Soft Constraints". With C for how far q is outside
 * [Low, High], and β for `BAUMGARTE`:
 *
 *            b in the push pass             b in the relax pass   λ
 *   Lock     β C / h                        0                     ±MaxImpulse
 *   Limit    β C / h + (room left) / h      (room left) / h       away from the nearer end
 *   Drive    −Speed                         the same              ±MaxImpulse
 *   Damper   0                              0                     any
 *
 * The push pass's b of a lock or limit also has a term for its bodies' contacts: see `yieldToContacts`.
 * Locks and limits leave γ λ out in the relax pass, so a soft one stretches under load but takes all speed out.
 */
import { Freedom, Role } from '../../joint-layout';
import { Header } from '../../layout';
import {
  Lane,
  anyAbove,
  ifAbove,
  least,
  minus,
  most,
  negated,
  over,
  plus,
  root,
  splat,
  times,
} from '../lane';
import { headerFloat, intAt } from '../records';
import { at, clamp, dot, inverseOrZero, magnitude, minusTimes, plusTimes, read, write } from '../vectors';
import { Joint, Member, Row, RowInt } from './batch';
import { Frames, isAngular } from './frames';
import { alongLinear } from './jacobian';
import { REGULARIZATION } from './matrix';

/** The share of a joint's error that a substep takes out. At twice this, a linkage that snaps straight gains energy. */
const BAUMGARTE: f32 = 0.2;
/** The share of the contacts' push that a joint gives way to. Under half of `BAUMGARTE`, the bouncing would grow. */
const YIELD: f32 = 0.2;
/** How far `SteadyPressure` moves in a substep. It must be slow beside the bouncing, or it would feed it. */
const SETTLING: f32 = 0.01;
/** The most that a substep corrects, in radians or as a share of the joint's reach. J is no guide beyond that. */
const MAX_CORRECTION: f32 = 0.25;
/** A joint that is open by more than this share of its reach is losing its hold. */
const SAFE_ERROR: f32 = 0.05;

function substep(): Lane {
  return splat(headerFloat(Header.Substep));
}

/** J v, for the members' linear vector at `field` and the angular one after it. */
function speedOf(row: usize, field: Member): Lane {
  const a = at(intAt(row, RowInt.MemberA), field),
    b = at(intAt(row, RowInt.MemberB), field);
  return plus(
    minus(alongLinear(row, b), alongLinear(row, a)),
    plus(dot(at(row, Row.AngularA), at(a, 3)), dot(at(row, Row.AngularB), at(b, 3))),
  );
}

/**
 * A contact knows only the mass of the body that it touches, so under a light wheel it learns a heavy car's weight
 * slowly, overshoots, and the car bounces ever higher. A joint that yields to its bodies' contacts damps that. It
 * yields only to the change in their push, so it closes again under a steady load. A soft joint yields already.
 *
 * In a mechanism with a loop, which has `Give`, it yields to all of the push. As the bodies turn, rows that repeat
 * one another would remember pushes that contradict each other, and fight with enormous impulses.
 */
function yieldToContacts(row: usize, joint: usize): Lane {
  // A batch's systems are all soft or all exact.
  if (anyAbove(read(row, Row.Compliance), splat(0))) return splat(0);
  const steady = read(row, Row.SteadyPressure);
  const change = minus(speedOf(row, Member.Pressed), steady);
  const settled = plusTimes(steady, change, splat(SETTLING));
  write(row, Row.SteadyPressure, ifAbove(read(joint, Joint.Give), splat(0), splat(0), settled));
  return times(change, splat(YIELD));
}

/**
 * A loop that cannot close, such as a chain pulled past its length, would have impulses without bound. So its joints
 * give: γ grows with the root of the error, which leaves them rigid while they are shut.
 *
 * A light body between two heavy ones can dodge their pull by darting from side to side, so that its impulses stay
 * small and the joints open ever wider. `Strain` is what it would take to pull the whole mechanism back. The dampers
 * and `tumble.ts` count it as tension, which stops the darting.
 */
function prepareLockOrLimit(row: usize, joint: usize, frames: usize): void {
  const value = read(row, Row.Value);
  const error = minus(value, clamp(value, read(row, Row.Low), read(row, Row.High)));
  const reach = read(joint, Joint.Reach);
  // The three rows of a point go by the whole gap, so that it closes in a straight line.
  let size = intAt(row, RowInt.Freedom) <= Freedom.GapZ ? read(frames, Frames.Distance) : magnitude(error);
  let give = read(joint, Joint.Give);
  if (isAngular(row)) give = over(give, times(reach, reach));
  else size = over(size, reach);
  const rate = over(splat(MAX_CORRECTION), times(most(size, splat(MAX_CORRECTION / BAUMGARTE)), substep()));
  write(row, Row.Bias, minus(times(error, rate), yieldToContacts(row, joint)));
  if (!isAngular(row)) {
    const speed = times(times(minus(size, splat(SAFE_ERROR)), reach), rate);
    write(joint, Joint.Strain, most(read(joint, Joint.Strain), times(speed, read(joint, Joint.Mass))));
  }
  write(row, Row.Leak, plusTimes(read(row, Row.Compliance), give, root(size)));
}

/**
 * Tension T in a rope of length L acts sideways as a spring of stiffness T / L, which a substep can follow only on a
 * mass above T h² / L. The damper makes up what is missing (Andrews, Teichmann and Kry), and is off otherwise.
 */
function prepareDamper(row: usize, joint: usize, distanceRow: usize, frames: usize): void {
  const tension = minus(read(joint, Joint.Strain), read(distanceRow, Row.Impulse));
  const needed = times(times(tension, substep()), inverseOrZero(read(frames, Frames.Distance)));
  const missing = minusTimes(needed, splat(0.5), inverseOrZero(read(row, Row.Diagonal)));
  write(row, Row.Bias, splat(0));
  write(row, Row.Leak, inverseOrZero(missing));
  write(row, Row.MaxImpulse, ifAbove(missing, splat(1e-30), splat(Infinity), splat(0)));
}

/** Works out what follows from the pose: γ, the bias of a lock or limit, and the matrix's diagonal with γ in it. */
export function prepareRow(row: usize, joint: usize, jointRows: usize, frames: usize): void {
  const role = intAt(row, RowInt.Role);
  if (role == Role.Drive) write(row, Row.Leak, read(row, Row.Compliance));
  else if (role == Role.Damper) prepareDamper(row, joint, jointRows, frames);
  else prepareLockOrLimit(row, joint, frames);

  const regularization = times(read(row, Row.Diagonal), splat(REGULARIZATION));
  const leak = read(row, Row.Leak);
  write(row, Row.Diagonal, plus(read(row, Row.Diagonal), plus(leak, regularization)));
  // In γ it keeps the impulses of rows that contradict each other finite. A row with a bound, such as friction, does
  // not need that, and would creep.
  write(row, Row.Leak, ifAbove(read(row, Row.MaxImpulse), splat(1e37), plus(leak, regularization), leak));
}

/** Once a substep: a spring keeps its force through the relax pass, where updating it would bleed energy. */
function advanceDrive(row: usize): void {
  const value = read(row, Row.Value);
  const kept = times(read(row, Row.Keep), read(row, Row.Speed));
  const speed = plusTimes(kept, read(row, Row.Rate), minus(read(row, Row.Target), value));
  write(row, Row.Speed, speed);
  // A motor slows as it nears a limit, so that it does not press on the limit with all its force.
  const rate = over(splat(BAUMGARTE), substep());
  const slowest = least(splat(0), times(minus(read(row, Row.Low), value), rate));
  const fastest = most(splat(0), times(minus(read(row, Row.High), value), rate));
  write(row, Row.Bias, negated(clamp(speed, slowest, fastest)));
}

/** Writes the row's bounds and residual for a pass. */
export function writeResidual(row: usize, isPushing: bool): void {
  const role = intAt(row, RowInt.Role);
  if (role == Role.Drive && isPushing) advanceDrive(row);
  let error = speedOf(row, Member.Velocity);
  let highest = read(row, Row.MaxImpulse),
    lowest = negated(highest);
  if (role == Role.Limit) {
    const value = read(row, Row.Value),
      low = read(row, Row.Low),
      high = read(row, Row.High);
    const ahead = plusTimes(value, error, substep());
    const fromLow = minus(ahead, low),
      toHigh = minus(high, ahead);
    const room = minus(clamp(value, low, high), ifAbove(fromLow, toHigh, high, low));
    error = plus(error, over(room, substep()));
    lowest = ifAbove(fromLow, toHigh, lowest, splat(0));
    highest = ifAbove(fromLow, toHigh, splat(0), highest);
  }
  if (isPushing || role >= Role.Drive) {
    error = plusTimes(plus(error, read(row, Row.Bias)), read(row, Row.Leak), read(row, Row.Impulse));
  }
  write(row, Row.Least, lowest);
  write(row, Row.Most, highest);
  write(row, Row.Residual, negated(error));
}
