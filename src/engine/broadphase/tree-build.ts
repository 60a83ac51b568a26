import { SplitPlane } from '../math/split-plane.js';
import { joinBoxes } from '../shapes/flat-boxes.js';
import type { Table } from '../storage/table.js';
import { Box, NONE, Node, Repair } from './tree-nodes.js';

/** A subtree is large if it is this many times the mean size. */
const LARGE = 8;

/** By node. They are doubled, which changes no comparison. */
let centres = new Float64Array(0);
const plane = new SplitPlane();

function partition(subtrees: Int32Array, start: number, end: number): number {
  plane.setToMean(centres, subtrees, start, end);
  return plane.divide(centres, subtrees, start, end);
}

function fitBox({ reals, ints }: Table, parent: number): void {
  const left = ints[parent * Node.Size + Node.Left];
  const right = ints[parent * Node.Size + Node.Right];
  joinBoxes(reals, parent * Box.Size, reals, left * Box.Size, right * Box.Size);
}

function join(nodes: Table, left: number, right: number): number {
  const parent = nodes.add();
  const { ints } = nodes;
  ints[parent * Node.Size + Node.Left] = left;
  ints[parent * Node.Size + Node.Right] = right;
  ints[parent * Node.Size + Node.Repair] = Repair.None;
  ints[parent * Node.Size + Node.Muted] =
    ints[left * Node.Size + Node.Muted] & ints[right * Node.Size + Node.Muted];
  ints[parent * Node.Size + Node.Height] =
    1 + Math.max(ints[left * Node.Size + Node.Height], ints[right * Node.Size + Node.Height]);
  ints[left * Node.Size + Node.Parent] = ints[right * Node.Size + Node.Parent] = parent;
  fitBox(nodes, parent);
  return parent;
}

/** Fits the boxes of a subtree again, as far down as they are marked. */
export function refit(nodes: Table, node: number): void {
  const { ints } = nodes;
  const at = node * Node.Size;
  if (ints[at + Node.Left] === NONE || ints[at + Node.Repair] === Repair.None) return;
  ints[at + Node.Repair] = Repair.None;
  refit(nodes, ints[at + Node.Left]);
  refit(nodes, ints[at + Node.Right]);
  fitBox(nodes, node);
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
  const { reals } = nodes;
  if (2 * centres.length < reals.length) centres = new Float64Array(reals.length / 2);
  const large = putLargeFirst(nodes, subtrees, count);
  for (let i = 0; i < count; i++) {
    const box = subtrees[i] * Box.Size;
    for (let axis = 0; axis < 3; axis++)
      centres[3 * subtrees[i] + axis] = reals[box + axis] + reals[box + axis + 3];
  }
  const small = buildRange(nodes, subtrees, large, count);
  return large > 0 ? join(nodes, buildRange(nodes, subtrees, 0, large), small) : small;
}
