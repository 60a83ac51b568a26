import type { Table } from '../storage/table.js';
import { Box, Node } from './tree-nodes.js';

/** A subtree is large if it is this many times the mean size. */
const LARGE = 8;

let centres = new Float64Array(0);

/** Moves the subtrees whose centres lie in the lower half of the widest axis to the front, and says where they end. */
function partition(subtrees: Int32Array, start: number, end: number): number {
  const points = centres;
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  let squaresX = 0;
  let squaresY = 0;
  let squaresZ = 0;
  // Measured from the first, so that a scene far from the origin keeps its precision.
  const x0 = points[3 * start];
  const y0 = points[3 * start + 1];
  const z0 = points[3 * start + 2];
  for (let at = 3 * start + 3; at < 3 * end; at += 3) {
    const x = points[at] - x0;
    const y = points[at + 1] - y0;
    const z = points[at + 2] - z0;
    sumX += x;
    sumY += y;
    sumZ += z;
    squaresX += x * x;
    squaresY += y * y;
    squaresZ += z * z;
  }
  const share = 1 / (end - start);
  const spreadX = squaresX - sumX * sumX * share;
  const spreadY = squaresY - sumY * sumY * share;
  const spreadZ = squaresZ - sumZ * sumZ * share;
  const axis = spreadX >= spreadY && spreadX >= spreadZ ? 0 : spreadY >= spreadZ ? 1 : 2;
  const mean = points[3 * start + axis] + (axis === 0 ? sumX : axis === 1 ? sumY : sumZ) * share;

  // For speed: always swapping costs less than a branch that goes either way.
  let middle = start;
  for (let i = start; i < end; i++) {
    const from = 3 * i;
    const to = 3 * middle;
    const isLow = +(points[from + axis] < mean);
    const x = points[from];
    const y = points[from + 1];
    const z = points[from + 2];
    const subtree = subtrees[i];
    points[from] = points[to];
    points[from + 1] = points[to + 1];
    points[from + 2] = points[to + 2];
    subtrees[i] = subtrees[middle];
    points[to] = x;
    points[to + 1] = y;
    points[to + 2] = z;
    subtrees[middle] = subtree;
    middle += isLow;
  }
  return middle > start && middle < end ? middle : (start + end) >> 1;
}

function join(nodes: Table, left: number, right: number): number {
  const parent = nodes.add();
  const { reals, ints } = nodes;
  ints[parent * Node.Size + Node.Left] = left;
  ints[parent * Node.Size + Node.Right] = right;
  ints[parent * Node.Size + Node.Stale] = 0;
  ints[parent * Node.Size + Node.Muted] =
    ints[left * Node.Size + Node.Muted] & ints[right * Node.Size + Node.Muted];
  ints[parent * Node.Size + Node.Height] =
    1 + Math.max(ints[left * Node.Size + Node.Height], ints[right * Node.Size + Node.Height]);
  ints[left * Node.Size + Node.Parent] = ints[right * Node.Size + Node.Parent] = parent;
  const to = parent * Box.Size;
  const a = left * Box.Size;
  const b = right * Box.Size;
  for (let low = 0, high = 3; low < 3; low++, high++) {
    reals[to + low] = Math.min(reals[a + low], reals[b + low]);
    reals[to + high] = Math.max(reals[a + high], reals[b + high]);
  }
  return parent;
}

function buildRange(nodes: Table, subtrees: Int32Array, start: number, end: number): number {
  if (end - start === 1) return subtrees[start];
  const middle = end - start === 2 ? start + 1 : partition(subtrees, start, end);
  return join(nodes, buildRange(nodes, subtrees, start, middle), buildRange(nodes, subtrees, middle, end));
}

function sizeOf(reals: Float64Array, node: number): number {
  const at = node * Box.Size;
  return (
    reals[at + Box.MaxX] -
    reals[at + Box.MinX] +
    (reals[at + Box.MaxY] - reals[at + Box.MinY]) +
    (reals[at + Box.MaxZ] - reals[at + Box.MinZ])
  );
}

/**
 * Moves the large subtrees to the front, and says where they end. Placed by its centre, a terrain would lie deep among
 * small things, and make every box above it as large as itself.
 */
function putLargeFirst({ reals }: Table, subtrees: Int32Array, count: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += sizeOf(reals, subtrees[i]);
  let end = 0;
  for (let i = 0; i < count; i++) {
    const subtree = subtrees[i];
    if (sizeOf(reals, subtree) * count > LARGE * total) {
      subtrees[i] = subtrees[end];
      subtrees[end++] = subtree;
    }
  }
  return end;
}

/** Builds a tree from the top down over the first `count` subtrees, and returns its root. */
export function buildTree(nodes: Table, subtrees: Int32Array, count: number): number {
  if (centres.length < 3 * count) centres = new Float64Array(3 * subtrees.length);
  const large = putLargeFirst(nodes, subtrees, count);
  const { reals } = nodes;
  for (let i = 0; i < count; i++) {
    const box = subtrees[i] * Box.Size;
    // Doubled, which changes no comparison.
    for (let axis = 0; axis < 3; axis++) centres[3 * i + axis] = reals[box + axis] + reals[box + axis + 3];
  }
  const small = buildRange(nodes, subtrees, large, count);
  return large > 0 ? join(nodes, buildRange(nodes, subtrees, 0, large), small) : small;
}
