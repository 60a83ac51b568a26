import type { Aabb } from '../math/aabb.js';

export const NONE = -1;

/** A node's doubles. */
export const enum Box {
  MinX,
  MinY,
  MinZ,
  MaxX,
  MaxY,
  MaxZ,
  Size,
}

/** A node's whole numbers. */
export const enum Node {
  Parent,
  /** `NONE` for a leaf. */
  Left,
  /** For a leaf, its item, or `NONE` once removed. */
  Right,
  /** For an inner node, the `Repair` that changes below it call for. */
  Repair,
  /** For a leaf, how often it has moved since a rebuild chose its place. */
  Moves = Repair,
  Height = Repair + 1,
  /** 1 for a leaf that some queries leave out, and for an inner node with only such leaves below. */
  Muted,
  Size,
}

export const enum Repair {
  None,
  /** Its box is to be fitted to its children again. */
  Refit,
  /** What is below it is to be divided anew. */
  Rebuild,
}

/** 1 if the box at `at` meets `bounds`, or else 0. */
export function countMeeting(boxes: Float64Array, at: number, { min, max }: Aabb): number {
  // For speed: no branch, as each test alone is hard to predict.
  return (
    +(boxes[at + Box.MinX] <= max.x) &
    +(boxes[at + Box.MaxX] >= min.x) &
    +(boxes[at + Box.MinY] <= max.y) &
    +(boxes[at + Box.MaxY] >= min.y) &
    +(boxes[at + Box.MinZ] <= max.z) &
    +(boxes[at + Box.MaxZ] >= min.z)
  );
}
