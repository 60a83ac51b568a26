import { Aabb } from '../../math/aabb.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { isConvex } from '../../shapes/convex-shape.js';
import { Clearance } from '../../shapes/height-field/clearance.js';
import { Triangle } from '../../shapes/mesh/triangle.js';
import { boundsOf, operationsOf } from '../../shapes/operations.js';
import { BoxFilter, PartWalk } from '../../shapes/part-walk.js';
import type {
  CompoundShape,
  ConvexShape,
  HeightFieldShape,
  Shape,
  TriangleShape,
} from '../../shapes/shape.js';
import { FlatWalk } from '../mesh/flat-walk.js';
import { THROUGH_GROUND } from '../tolerances.js';
import { ConservativeAdvancement } from './conservative-advancement.js';
import { innerBall } from './inner-ball.js';
import { MovingShape } from './moving-shape.js';
import type { Sweep } from './sweep.js';

/** A long sweep over a mesh is cut into at most this many stretches, to keep their boxes small. */
const MAX_STRETCHES = 32;

const advancement = new ConservativeAdvancement();
const { motion } = advancement;
const wholeA = new MovingShape();
const wholeB = new MovingShape();
/** For the first compound entered, and for the second. */
const walks = [0, 1].map(() => ({ parts: new PartWalk(), near: new BoxFilter(), part: new MovingShape() }));
const trianglesFound: number[] = [];
const flatWalk = new FlatWalk((plane) => advancement.clearsPlane(plane, motion.b.shape as ConvexShape));
const triangle = new Triangle();
const transform = new Transform();
const point = new Vec3();
const down = new Vec3();
const clearance = new Clearance();
const swept = new Aabb();
const atEnd = new Aabb();

/** The box in A's frame around all that B passes through in one of `count` equal stretches of time. */
function sweptBounds(stretch: number, count: number, out: Aabb): Aabb {
  motion.time = stretch / count;
  boundsOf(motion.b.shape, motion.place(transform), out);
  motion.time = (stretch + 1) / count;
  boundsOf(motion.b.shape, motion.place(transform), atEnd);
  out.include(atEnd.min).include(atEnd.max);
  return out.grow(motion.bend / (count * count));
}

/** With `endsIfSunk`, it ends at a triangle that the shape starts deep in, and returns false. */
function sweepMesh(mesh: TriangleShape, shape: ConvexShape, endsIfSunk = false): boolean {
  const count = Math.min(Math.ceil(motion.travel / (2 * motion.b.shape.outerRadius)), MAX_STRETCHES);
  for (let stretch = 0; stretch < count * advancement.earliest; stretch++) {
    const found = flatWalk.find(mesh, sweptBounds(stretch, count, swept), trianglesFound);
    for (let i = 0; i < found; i++) {
      advancement.search(triangle.load(mesh, trianglesFound[i]), shape);
      if (endsIfSunk && advancement.startGap < -THROUGH_GROUND * advancement.depth) return false;
    }
  }
  return true;
}

/**
 * Whether a shape at `transform`, with its centre at `point`, has its lowest point sunk. The triangles cannot tell, since
 * a sheet that stands along a seam is deep in none of them.
 */
function reachesUnder({ grid }: HeightFieldShape, shape: ConvexShape): boolean {
  if (!(grid.measure(point, clearance).distance < shape.outerRadius)) return false;
  transform.rotateInverse(down, clearance.normal).negate();
  operationsOf(shape).support(shape, down, point, 0);
  transform.apply(point, point.addScaled(down, shape.convexRadius));
  return grid.measure(point, clearance).distance < -THROUGH_GROUND * advancement.depth;
}

/**
 * A height field's underside stops nothing. A shape that is sunk in it is being lifted out, which to a triangle can look
 * like going deeper. So then only a ball at its centre is swept, to keep it from being buried.
 */
function sweepGround(field: HeightFieldShape, shape: ConvexShape): void {
  const { earliest } = advancement;
  motion.time = 0;
  if (field.grid.isOver(motion.place(transform).apply(point, shape.mass.center))) return;
  if (!reachesUnder(field, shape) && sweepMesh(field, shape, true)) return;
  advancement.earliest = earliest;
  sweepMesh(field, innerBall(shape));
}

function sweepCompound(compound: CompoundShape, whole: MovingShape, other: MovingShape, level: number): void {
  const { parts, near, part } = walks[level];
  motion.set(whole, other);
  sweptBounds(0, 1, near.bounds);
  for (parts.start(compound, near); parts.next();) {
    sweepPair(other, part.setPart(whole, parts.leaf), level + 1);
  }
}

/** Brings the earliest impact forward to that of any two shapes. `level` counts the compounds entered. */
function sweepPair(first: MovingShape, second: MovingShape, level: number): void {
  if (first.shape.kind === 'compound') return sweepCompound(first.shape, first, second, level);
  if (second.shape.kind === 'compound') return sweepCompound(second.shape, second, first, level);
  // A mesh or half space is A. Otherwise the larger is, since a separating axis turns with A and so lasts longest.
  const isFirstA = !isConvex(first.shape) || (isConvex(second.shape) && first.reach >= second.reach);
  const { a, b } = isFirstA ? motion.set(first, second) : motion.set(second, first);
  if (!isConvex(b.shape)) return;
  if (a.shape.kind === 'mesh') sweepMesh(a.shape, b.shape);
  else if (a.shape.kind === 'heightField') sweepGround(a.shape, b.shape);
  else advancement.search(isConvex(a.shape) ? a.shape : null, b.shape);
}

/**
 * The first time in [0, 1] at which two moving shapes overlap by `depth`, or 1 if they never do. Parts that start out
 * overlapping are stopped before they go much deeper, and far sooner against an immovable body.
 */
export function timeOfImpact(
  a: Shape,
  sweepA: Sweep,
  b: Shape,
  sweepB: Sweep,
  depth: number,
  isAgainstImmovable: boolean,
): number {
  advancement.isAgainstImmovable = isAgainstImmovable;
  advancement.depth = depth;
  advancement.earliest = 1;
  sweepPair(wholeA.setWhole(a, sweepA), wholeB.setWhole(b, sweepB), 0);
  return advancement.earliest;
}
