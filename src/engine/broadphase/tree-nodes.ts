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
  /** 1 if something below this inner node has changed. */
  Stale,
  Height,
  /** 1 for a leaf that some queries leave out, and for an inner node with only such leaves below. */
  Muted,
  Size,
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
