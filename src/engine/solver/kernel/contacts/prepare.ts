/** Fills a block as a step begins: its softness, Jacobians and effective masses. */
import { Header, SolverBody, SolverManifold, SolverPoint } from '../../layout';
import { gather, ifAbove, most, negated, over, plus, root, splat } from '../lane';
import { headerFloat } from '../records';
import { Scratch } from '../scratch';
import { LANE_BYTES, addScaled, at, dot, read, scale, set, write } from '../vectors';
import { Block, POINT_BYTES, Point, endOf, firstPoint } from './block';
import { prepareFriction } from './friction';
import { prepareJacobian } from './jacobian';
import { writeMasses } from './masses';
import { Pair, angularAlong, linearAlong, viewPart } from './pair';
import { ANCHORED_FREQUENCY, DYNAMIC_FREQUENCY, biasRate, impulseScale } from './softness';

/** Anchors come in pairs: A's, then B's. */
const ANCHOR_BYTES = 6 * LANE_BYTES;

const VELOCITIES: usize = Scratch.ContactPrepare;
/** Three neighbouring words of the manifold. */
const PROPERTIES: usize = VELOCITIES + Pair.Size * LANE_BYTES;
/** The anchors of the manifold's centre. */
const CENTRES: usize = PROPERTIES + 3 * LANE_BYTES;
/** The anchors of up to four points. */
const ANCHORS: usize = CENTRES + ANCHOR_BYTES;

/**
 * Prepares each point's normal constraint, and finds the manifold's centre, where friction acts. The centre is the
 * mean of the anchors, weighted by slop / max(slop, separation), so that points which are still apart count for
 * less.
 */
function preparePoints(block: usize): void {
  const manifold = at(block, Block.Manifold),
    zero = splat(0),
    slop = splat(headerFloat(Header.Slop));
  const vA = viewPart(VELOCITIES, Pair.LinearA, block, SolverBody.Velocity),
    wA = viewPart(VELOCITIES, Pair.AngularA, block, SolverBody.Velocity),
    vB = viewPart(VELOCITIES, Pair.LinearB, block, SolverBody.Velocity),
    wB = viewPart(VELOCITIES, Pair.AngularB, block, SolverBody.Velocity);
  const partingSpeed = linearAlong(vA, vB, at(block, Block.Normal));
  set(CENTRES, zero, zero, zero);
  set(at(CENTRES, 3), zero, zero, zero);
  let weights = zero,
    anchors = ANCHORS,
    word: i32 = SolverManifold.Points;
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    gather(anchors, manifold, word + SolverPoint.AnchorA);
    gather(at(anchors, 3), manifold, word + SolverPoint.AnchorB);
    // Three words: this also brings the impulse to warm start with, and a total that is cleared below.
    gather(at(point, Point.Separation), manifold, word + SolverPoint.Separation);
    prepareJacobian(point, anchors, at(block, Block.Normal));
    const separation = read(point, Point.Separation);
    write(point, Point.StartSeparation, separation);
    write(point, Point.TotalImpulse, zero);
    write(point, Point.ClosingSpeed, negated(plus(partingSpeed, angularAlong(wA, wB, point))));

    const weight = over(slop, most(slop, separation));
    addScaled(CENTRES, anchors, weight);
    addScaled(at(CENTRES, 3), at(anchors, 3), weight);
    weights = plus(weights, weight);
    anchors += ANCHOR_BYTES;
    word += SolverPoint.Size;
  }
  const share = over(splat(1), weights);
  scale(CENTRES, CENTRES, share);
  scale(at(CENTRES, 3), at(CENTRES, 3), share);

  anchors = ANCHORS;
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    addScaled(anchors, CENTRES, splat(-1));
    write(point, Point.TwistRadius, root(dot(anchors, anchors)));
    anchors += ANCHOR_BYTES;
  }
}

export function prepareBlock(block: usize): void {
  const manifold = at(block, Block.Manifold),
    normal = at(block, Block.Normal),
    zero = splat(0);
  // The fourth word is the friction.
  gather(normal, manifold, SolverManifold.Normal, 4);
  gather(PROPERTIES, manifold, SolverManifold.RollingArm);
  write(block, Block.RollingArm, read(PROPERTIES, 0));
  gather(PROPERTIES, manifold, SolverManifold.Anchored);
  const anchored = read(PROPERTIES, 0);
  write(block, Block.MinBias, negated(read(PROPERTIES, SolverManifold.PushSpeed - SolverManifold.Anchored)));
  write(
    block,
    Block.BiasRate,
    ifAbove(anchored, zero, splat(biasRate(ANCHORED_FREQUENCY)), splat(biasRate(DYNAMIC_FREQUENCY))),
  );
  write(
    block,
    Block.MassScale,
    ifAbove(
      anchored,
      zero,
      splat(1 - impulseScale(ANCHORED_FREQUENCY)),
      splat(1 - impulseScale(DYNAMIC_FREQUENCY)),
    ),
  );

  preparePoints(block);
  prepareFriction(block, CENTRES);
  writeMasses(block);
  gather(PROPERTIES, manifold, SolverManifold.Drift);
  set(
    at(block, Block.Drift),
    dot(PROPERTIES, normal),
    dot(PROPERTIES, at(block, Block.Tangent1)),
    dot(PROPERTIES, at(block, Block.Tangent2)),
  );
  gather(PROPERTIES, manifold, SolverManifold.Belt);
  write(block, Block.Belt, dot(PROPERTIES, at(block, Block.Tangent1)));
  write(block, Block.Belt + 1, dot(PROPERTIES, at(block, Block.Tangent2)));
}
