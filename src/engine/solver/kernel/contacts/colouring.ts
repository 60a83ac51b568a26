/**
 * Greedy graph colouring, as in Box2D: sorts the manifolds into blocks whose lanes can be solved side by side.
 *
 * No two manifolds of one colour share a dynamic body, so within a colour the order of solving makes no
 * difference. Colours are solved in rising order. Hence four lanes and one lane give the same bits. Fixed and
 * kinematic bodies are never written to, so any number of manifolds of one colour may share one.
 *
 * There are two phases: first the manifolds with a stand-in (see `stand-ins.ts`), then the rest.
 *
 * A bucket is the manifolds of one phase, colour and point count, and a block is filled from one bucket.
 * `colourManifolds` leaves the size of each bucket at `Address.Buckets`, for `fillBlocks`.
 */
import { Address, Header, SolverBody, SolverManifold } from '../../layout';
import { Block, POINT_BYTES, endOf } from './block';
import { LANES } from '../lane';
import { awakeBody, bodyAt, floatAt, headerInt, intAt, listedManifold, setInt, standIn } from '../records';
import { Scratch } from '../scratch';
import { LANE_BYTES, at } from '../vectors';

/** For manifolds that find no free colour. They may share bodies, so each gets a block of its own. */
const OVERFLOW = 31;
/** One for each colour and point count. */
const BUCKETS_A_PHASE = 128;
const BUCKETS = 2 * BUCKETS_A_PHASE;
/** A body record that is written and never read. */
const DUMMY_BODY: usize = Scratch.Colouring;

function bodyOf(manifold: usize, side: SolverManifold): usize {
  return bodyAt(intAt(manifold, side));
}
function pointCountIn(bucket: i32): i32 {
  return (bucket & 3) + 1;
}
function manifoldsPerBlock(bucket: i32): i32 {
  return (bucket & (BUCKETS_A_PHASE - 1)) >> 2 == OVERFLOW ? 1 : LANES;
}

function bucketOf(manifold: usize): i32 {
  const lastBody = max(intAt(manifold, SolverManifold.BodyA), intAt(manifold, SolverManifold.BodyB));
  const start = lastBody < headerInt(Header.FirstStandIn) ? BUCKETS_A_PHASE : 0;
  return start + intAt(manifold, SolverManifold.Colour) * 4 + intAt(manifold, SolverManifold.PointCount) - 1;
}

/** A bit for each colour that neither body uses yet. */
function freeColours(manifold: usize): i32 {
  const a = bodyOf(manifold, SolverManifold.BodyA),
    b = bodyOf(manifold, SolverManifold.BodyB);
  return ~(intAt(a, SolverBody.Colours) | intAt(b, SolverBody.Colours) | (1 << OVERFLOW));
}

/** Does nothing to a body that is not dynamic. */
function markColourUsed(body: usize, colour: i32): void {
  setInt(
    body,
    SolverBody.Colours,
    intAt(body, SolverBody.Colours) | (intAt(body, SolverBody.Dynamic) << colour),
  );
}

function assignColour(manifold: usize, colour: i32): void {
  setInt(manifold, SolverManifold.Colour, colour);
  markColourUsed(bodyOf(manifold, SolverManifold.BodyA), colour);
  markColourUsed(bodyOf(manifold, SolverManifold.BodyB), colour);
  const bucket = bucketOf(manifold);
  setInt(Address.Buckets, bucket, intAt(Address.Buckets, bucket) + 1);
}

/**
 * Two dynamic bodies take the lowest free colour. A contact with a fixed or kinematic body takes the highest, so
 * that it is solved later and wins: a box under a heavy load is not left moving into the floor.
 */
function newColour(manifold: usize): i32 {
  const free = freeColours(manifold);
  if (free == 0) return OVERFLOW;
  const bothDynamic =
    intAt(bodyOf(manifold, SolverManifold.BodyA), SolverBody.Dynamic) &
    intAt(bodyOf(manifold, SolverManifold.BodyB), SolverBody.Dynamic);
  // `free & -free` keeps only the lowest bit, and 31 − clz is the index of the highest.
  return 31 - clz(bothDynamic ? free & -free : free);
}

/** Colours the listed manifolds, and returns how many bytes their blocks will take. */
export function colourManifolds(): i32 {
  const count = headerInt(Header.ManifoldCount);
  for (let i = 0; i < headerInt(Header.AwakeCount); i++) setInt(awakeBody(i), SolverBody.Colours, 0);
  for (let i = 0; i < headerInt(Header.StandInCount); i++) setInt(standIn(i), SolverBody.Colours, 0);
  for (let bucket = 0; bucket < BUCKETS; bucket++) setInt(Address.Buckets, bucket, 0);

  // A manifold keeps last step's colour if it can, because a steady order of solving keeps warm starts good. The rest
  // wait in the sorted list, which is not needed yet.
  const waiting = headerInt(Header.SortedList);
  let waitingCount = 0;
  for (let i = 0; i < count; i++) {
    const manifold = listedManifold(i),
      colour = intAt(manifold, SolverManifold.Colour);
    if (colour >= 0 && freeColours(manifold) & (1 << colour)) assignColour(manifold, colour);
    else setInt(waiting, waitingCount++, <i32>manifold);
  }
  for (let i = 0; i < waitingCount; i++) assignColour(intAt(waiting, i), newColour(intAt(waiting, i)));

  let bytes = 0;
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    const blocks =
      (intAt(Address.Buckets, bucket) + manifoldsPerBlock(bucket) - 1) / manifoldsPerBlock(bucket);
    bytes += blocks * (Block.Points * LANE_BYTES + pointCountIn(bucket) * POINT_BYTES);
  }
  return bytes;
}

function setLaneBody(block: usize, lane: i32, body: usize, source: Block, target: Block): void {
  setInt(at(block, source), lane, <i32>body);
  setInt(at(block, target), lane, <i32>(intAt(body, SolverBody.Dynamic) ? body : DUMMY_BODY));
}

function putInBucket(sorted: usize, manifold: usize): void {
  const bucket = bucketOf(manifold),
    index = intAt(Address.Buckets, bucket);
  setInt(sorted, index, <i32>manifold);
  setInt(Address.Buckets, bucket, index + 1);
}

/** A counting sort, which leaves in each bucket the index at which it ends. It uses up the list of manifolds. */
export function sortByBucket(): void {
  const sorted = headerInt(Header.SortedList);
  for (let bucket = 0, start = 0; bucket < BUCKETS; bucket++) {
    const size = intAt(Address.Buckets, bucket);
    setInt(Address.Buckets, bucket, start);
    start += size;
  }
  // For speed, those with rolling friction come last, so that few blocks have to solve it.
  const rolling = headerInt(Header.ManifoldList);
  let rollingCount = 0;
  for (let i = 0; i < headerInt(Header.ManifoldCount); i++) {
    const manifold = listedManifold(i);
    if (floatAt(manifold, SolverManifold.RollingArm) > 0) setInt(rolling, rollingCount++, intAt(rolling, i));
    else putInBucket(sorted, manifold);
  }
  for (let i = 0; i < rollingCount; i++) putInBucket(sorted, listedManifold(i));
}

/** Puts the sorted manifolds of a phase into blocks from `block` on, and returns where the last ends. */
export function fillBlocks(block: usize, phase: i32): usize {
  const sorted = headerInt(Header.SortedList),
    first = phase * BUCKETS_A_PHASE;
  let next = first > 0 ? intAt(Address.Buckets, first - 1) : 0;
  for (let bucket = first; bucket < first + BUCKETS_A_PHASE; bucket++) {
    const end = intAt(Address.Buckets, bucket);
    while (next < end) {
      const last = min(next + manifoldsPerBlock(bucket), end) - 1;
      // Spare lanes repeat the last manifold, and so write the very same results.
      for (let lane = 0; lane < LANES; lane++) {
        const manifold = intAt(sorted, min(next + lane, last));
        setInt(at(block, Block.Manifold), lane, manifold);
        setLaneBody(block, lane, bodyOf(manifold, SolverManifold.BodyA), Block.BodyA, Block.TargetA);
        setLaneBody(block, lane, bodyOf(manifold, SolverManifold.BodyB), Block.BodyB, Block.TargetB);
      }
      setInt(block, Block.PointCount, pointCountIn(bucket));
      block = endOf(block);
      next = last + 1;
    }
  }
  return block;
}
