import { Aabb } from '../../math/aabb.js';
import { Transform } from '../../math/transform.js';
import { boundsOf } from '../../shapes/bounds.js';
import { isConvex } from '../../shapes/kinds.js';
import type { CompoundShape, ConvexShape, MeshShape, Shape } from '../../shapes/shape.js';
import { itemsInBounds } from '../../shapes/tree-query.js';
import { Triangle } from '../../shapes/mesh/triangle.js';
import { MovingShape } from './moving-shape.js';
import { advancement, sweepConvex } from './time-of-impact.js';

/** A long sweep over a mesh is cut into at most this many stretches, to keep their boxes small. */
const MAX_STRETCHES = 32;

/** Scratch for a compound on each side. */
const leaves = [new MovingShape(), new MovingShape()];
const leavesFound: number[][] = [[], []];
const trianglesFound: number[] = [];
const triangle = new Triangle();
const transform = new Transform();
const swept = new Aabb();
const bounds = new Aabb();

/** The box in A's frame around all that B passes through in one of `count` equal stretches of time. */
function sweptBounds(stretch: number, count: number): Aabb {
  const { motion } = advancement;
  motion.time = stretch / count;
  boundsOf(motion.b.shape, motion.place(transform), swept);
  motion.time = (stretch + 1) / count;
  boundsOf(motion.b.shape, motion.place(transform), bounds);
  return swept
    .include(bounds.min)
    .include(bounds.max)
    .grow(motion.bend / (count * count));
}

function sweepMesh(mesh: MeshShape, shape: ConvexShape): void {
  const count = Math.min(Math.ceil(advancement.motion.travel / (2 * shape.outerRadius)), MAX_STRETCHES);
  for (let stretch = 0; stretch < count * advancement.earliest; stretch++) {
    const found = itemsInBounds(mesh.tree, sweptBounds(stretch, count), trianglesFound);
    for (let i = 0; i < found; i++) advancement.search(triangle.load(mesh, trianglesFound[i]), shape);
  }
}

function sweepCompound(compound: CompoundShape, whole: MovingShape, other: MovingShape, level: number): void {
  const found = leavesFound[level];
  advancement.motion.set(whole, other);
  const count = itemsInBounds(compound.tree, sweptBounds(0, 1), found);
  for (let i = 0; i < count; i++) {
    const { shape, transform: place } = compound.leaves[found[i]];
    sweepPair(other, leaves[level].set(shape as Shape, whole.sweep, place), level + 1);
  }
}

/** Brings the earliest impact forward to that of any two shapes. `level` counts the compounds entered. */
export function sweepPair(first: MovingShape, second: MovingShape, level: number): void {
  if (first.shape.kind === 'compound') return sweepCompound(first.shape, first, second, level);
  if (second.shape.kind === 'compound') return sweepCompound(second.shape, second, first, level);
  if (isConvex(first.shape) && isConvex(second.shape)) return sweepConvex(first, second);
  const { motion } = advancement;
  const { a, b } = isConvex(first.shape) ? motion.set(second, first) : motion.set(first, second);
  if (!isConvex(b.shape)) return;
  if (a.shape.kind === 'mesh') sweepMesh(a.shape, b.shape);
  else advancement.search(null, b.shape);
}
