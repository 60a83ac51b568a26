/** Boxes in a flat array, six numbers each: the low corner, then the high one. */

export function clearBox(boxes: Float64Array, at: number): void {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = Infinity;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = -Infinity;
}

export function includeBox(boxes: Float64Array, at: number, others: Float64Array, from: number): void {
  // For speed it is no loop.
  if (others[from] < boxes[at]) boxes[at] = others[from];
  if (others[from + 1] < boxes[at + 1]) boxes[at + 1] = others[from + 1];
  if (others[from + 2] < boxes[at + 2]) boxes[at + 2] = others[from + 2];
  if (others[from + 3] > boxes[at + 3]) boxes[at + 3] = others[from + 3];
  if (others[from + 4] > boxes[at + 4]) boxes[at + 4] = others[from + 4];
  if (others[from + 5] > boxes[at + 5]) boxes[at + 5] = others[from + 5];
}

/** Grows the first box to hold some points. */
export function includePoints(box: Float64Array, points: Float64Array): void {
  for (let i = 0; i < points.length; i += 3) {
    if (points[i] < box[0]) box[0] = points[i];
    if (points[i + 1] < box[1]) box[1] = points[i + 1];
    if (points[i + 2] < box[2]) box[2] = points[i + 2];
    if (points[i] > box[3]) box[3] = points[i];
    if (points[i + 1] > box[4]) box[4] = points[i + 1];
    if (points[i + 2] > box[5]) box[5] = points[i + 2];
  }
}

/** Sets the box at `at` to hold two others. */
export function joinBoxes(boxes: Float64Array, at: number, others: Float64Array, a: number, b: number): void {
  // For speed it picks by arithmetic: `Math.min` has a branch that goes either way.
  for (let i = 0; i < 3; i++) {
    boxes[at + i] = others[a + i + (b - a) * +(others[b + i] < others[a + i])];
    boxes[at + i + 3] = others[a + i + 3 + (b - a) * +(others[b + i + 3] > others[a + i + 3])];
  }
}

export function halfArea(box: Float64Array): number {
  const x = box[3] - box[0];
  const y = box[4] - box[1];
  const z = box[5] - box[2];
  return x * y + y * z + z * x;
}
