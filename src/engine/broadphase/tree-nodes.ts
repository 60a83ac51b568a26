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

/** Whether the box at `a` in one array meets the box at `b` in another. */
export function boxesMeet(first: Float64Array, a: number, second: Float64Array, b: number): boolean {
  // For speed: one branch for all six tests, as each alone is hard to predict.
  return (
    (+(first[a + Box.MinX] <= second[b + Box.MaxX]) &
      +(first[a + Box.MaxX] >= second[b + Box.MinX]) &
      +(first[a + Box.MinY] <= second[b + Box.MaxY]) &
      +(first[a + Box.MaxY] >= second[b + Box.MinY]) &
      +(first[a + Box.MinZ] <= second[b + Box.MaxZ]) &
      +(first[a + Box.MaxZ] >= second[b + Box.MinZ])) ===
    1
  );
}
