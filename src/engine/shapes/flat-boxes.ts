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

/** Sets the box at `at` to hold two others. */
export function joinBoxes(boxes: Float64Array, at: number, others: Float64Array, a: number, b: number): void {
  for (let low = 0, high = 3; low < 3; low++, high++) {
    boxes[at + low] = Math.min(others[a + low], others[b + low]);
    boxes[at + high] = Math.max(others[a + high], others[b + high]);
  }
}

export function halfArea(box: Float64Array): number {
  const x = box[3] - box[0];
  const y = box[4] - box[1];
  const z = box[5] - box[2];
  return x * y + y * z + z * x;
}
