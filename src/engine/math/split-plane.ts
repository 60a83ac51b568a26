/**
 * A plane across one axis, which divides a run of a tree's items in two. `order` lists the items, and `centres` has three
 * numbers for each.
 */
export class SplitPlane {
  axis = 0;
  position = 0;

  /** Through the mean of the centres, across the axis on which they spread most. */
  setToMean(centres: Float64Array, order: Int32Array, start: number, end: number): void {
    // Measured from the first, so that a run far from the origin keeps its precision.
    const first = 3 * order[start];
    const x0 = centres[first];
    const y0 = centres[first + 1];
    const z0 = centres[first + 2];
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    let squaresX = 0;
    let squaresY = 0;
    let squaresZ = 0;
    for (let i = start + 1; i < end; i++) {
      const at = 3 * order[i];
      const x = centres[at] - x0;
      const y = centres[at + 1] - y0;
      const z = centres[at + 2] - z0;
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
    const axis = (this.axis = spreadX >= spreadY && spreadX >= spreadZ ? 0 : spreadY >= spreadZ ? 1 : 2);
    this.position = centres[first + axis] + (axis === 0 ? sumX : axis === 1 ? sumY : sumZ) * share;
  }

  /** Moves the items below it to the front, and says where they end. If all are on one side, it halves the run. */
  divide(centres: Float64Array, order: Int32Array, start: number, end: number): number {
    return unlessOneSided(this.sift(centres, order, start, end, start), start, end);
  }

  /** A stretch of `divide`, which has so far found items below the plane up to `middle`. Returns the new middle. */
  sift(centres: Float64Array, order: Int32Array, from: number, to: number, middle: number): number {
    const { axis, position } = this;
    // For speed: always swapping costs less than a branch that goes either way.
    for (let i = from; i < to; i++) {
      const item = order[i];
      order[i] = order[middle];
      order[middle] = item;
      middle += +(centres[3 * item + axis] < position);
    }
    return middle;
  }
}

export function unlessOneSided(middle: number, start: number, end: number): number {
  return middle > start && middle < end ? middle : (start + end) >> 1;
}
