/** After the substeps: restitution, then the results go back to the manifolds. */
import { Header, SolverBody, SolverManifold, SolverPoint } from '../../layout';
import {
  Block,
  POINT_BYTES,
  Point,
  SPARE,
  canTwist,
  endOf,
  firstPoint,
  gatherPair,
  linearAlongNormal,
} from './block';
import { Pass, measureBlock, solveBlock } from './solve';
import { anyAbove, ifAbove, least, minus, most, negated, plus, root, scatter, splat, times } from '../lane';
import { headerFloat } from '../records';
import { addScaled, at, plusTimes, read, scale, write } from '../vectors';

/** Enough for a box that lands flat to leave without spin. */
const BOUNCE_PASSES = 8;

/** Leaves mass only to the points that bounce, and sets their parting speeds. Says whether there are any. */
function aimBounce(block: usize): bool {
  const zero = splat(0),
    restitution = read(block, Block.Restitution);
  gatherPair(block, SolverBody.Acceleration);
  const twiceAcceleration = times(splat(2), linearAlongNormal(block));
  let any = false;
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    // The speed at impact includes what the last of the fall added, or bounces would depend on the step's timing.
    const before = read(point, Point.ClosingSpeed);
    const parted = minus(read(point, Point.Separation), read(point, Point.StartSeparation));
    const impact = root(most(zero, plusTimes(times(before, before), twiceAcceleration, parted)));
    const pushed = ifAbove(read(point, Point.TotalImpulse), zero, times(restitution, impact), zero);
    const speed = ifAbove(before, splat(headerFloat(Header.BounceSpeed)), pushed, zero);
    write(point, Point.Separation, negated(speed));
    write(point, Point.Mass, ifAbove(speed, zero, read(point, Point.Mass), zero));
    any = any || anyAbove(speed, zero);
  }
  return any;
}

function countBouncingImpulses(block: usize, sign: f32): void {
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    const impulse = ifAbove(read(point, Point.Mass), splat(0), read(point, Point.Impulse), splat(0));
    write(point, Point.TotalImpulse, plusTimes(read(point, Point.TotalImpulse), impulse, splat(sign)));
  }
}

export function bounceBlock(block: usize): void {
  if (!anyAbove(read(block, Block.Restitution), splat(0))) return;
  if (aimBounce(block)) {
    countBouncingImpulses(block, -1);
    for (let round = canTwist(block) ? BOUNCE_PASSES : 1; round > 0; round--)
      solveBlock(block, Pass.Bounce, round);
    countBouncingImpulses(block, 1);
  }
  measureBlock(block);
}

export function storeBlock(block: usize): void {
  const manifold = at(block, Block.Manifold);
  let total = splat(0),
    leastSeparation = splat(f32.MAX_VALUE),
    closingSpeed = splat(0);
  let word = SolverManifold.Points + SolverPoint.Separation;
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    const separation = read(point, Point.Separation),
      impulse = read(point, Point.TotalImpulse);
    scatter(manifold, word, separation, read(point, Point.Impulse), impulse);
    total = plus(total, impulse);
    leastSeparation = least(leastSeparation, separation);
    closingSpeed = most(closingSpeed, read(point, Point.ClosingSpeed));
    word += SolverPoint.Size;
  }
  scatter(manifold, SolverManifold.TotalImpulse, total, leastSeparation, closingSpeed);

  scale(SPARE, at(block, Block.Tangent1), read(block, Block.SlideImpulse1));
  addScaled(SPARE, at(block, Block.Tangent2), read(block, Block.SlideImpulse2));
  const twist = read(block, Block.TwistImpulse);
  scatter(manifold, SolverManifold.SlideImpulse, read(SPARE, 0), read(SPARE, 1), read(SPARE, 2), twist);
}
