/** Writes a block's results back to its manifolds: for the next step's warm start, for recycling and for reports. */
import { SolverManifold, SolverPoint } from '../../layout';
import { Lane, least, most, plus, scatter, splat } from '../lane';
import { at, read, weightedSum } from '../vectors';
import { Block, POINT_BYTES, Point, endOf, firstPoint } from './block';

/** The sliding impulse along one of the world's axes. */
function slideImpulse(block: usize, axis: i32): Lane {
  return weightedSum(
    at(block, Block.Tangent1),
    at(block, Block.Tangent2),
    axis,
    read(block, Block.SlideImpulse1),
    read(block, Block.SlideImpulse2),
  );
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
  scatter(
    manifold,
    SolverManifold.TotalImpulse,
    total,
    leastSeparation,
    closingSpeed,
    read(block, Block.RollingArm),
  );

  const twist = read(block, Block.TwistImpulse);
  scatter(
    manifold,
    SolverManifold.SlideImpulse,
    slideImpulse(block, 0),
    slideImpulse(block, 1),
    slideImpulse(block, 2),
    twist,
  );
}
