import { SplitPlane, unlessOneSided } from '../math/split-plane.js';
import { clearBox, halfArea, includeBox } from './flat-boxes.js';
import { inChunks, type Job } from './job.js';

const MAX_BINS = 16;
/** How many items a job passes over between pauses. */
const LONG_RUN = 16384;
/** The heuristic judges a longer run by this many of its items. */
const SAMPLES = 64;
/** An item replaces a sample if it is this many times as large. By rounding alone, a grid's largest are all at its rim. */
const CLEARLY_LARGER = 1.5;
/** Its multiples fall evenly between whole numbers, and keep no step with a grid's rows. */
const GOLDEN_RATIO = 1.618033988749895;

/** Divides runs of items in two, by a plane that their centres lie on either side of. */
export class Splitter {
  readonly order: Int32Array;
  /** Three numbers an item. They are doubled, which changes no comparison. */
  private readonly centres: Float64Array;
  /** For each item, the sum of its box's sides. */
  private readonly sizes: Float64Array;
  private readonly plane = new SplitPlane();

  private readonly samples = new Int32Array(SAMPLES);
  private readonly binBoxes = new Float64Array(6 * MAX_BINS);
  private readonly binCounts = new Int32Array(MAX_BINS);
  private readonly costBelow = new Float64Array(MAX_BINS);
  private readonly swept = new Float64Array(6);

  constructor(private readonly boxes: Float64Array) {
    this.order = new Int32Array(boxes.length / 6);
    this.centres = new Float64Array(3 * this.order.length);
    this.sizes = new Float64Array(this.order.length);
  }

  /** Must have covered all the items before the first split. */
  measure(from: number, to: number): void {
    const { boxes, order, centres, sizes } = this;
    for (let item = from; item < to; item++) {
      order[item] = item;
      for (let axis = 0; axis < 3; axis++) {
        centres[3 * item + axis] = boxes[6 * item + axis + 3] + boxes[6 * item + axis];
        sizes[item] += boxes[6 * item + axis + 3] - boxes[6 * item + axis];
      }
    }
  }

  /** Reorders a run and returns where its second part starts. */
  split(start: number, end: number, isQuick: boolean): number {
    const { plane, centres, order } = this;
    const count = isQuick ? 0 : Math.min(end - start, SAMPLES);
    for (let sample = 0; sample < count; sample++) this.takeSample(sample, count, start, end);
    if (isQuick || !this.chooseCheapest(count)) plane.setToMean(centres, order, start, end);
    return plane.divide(centres, order, start, end);
  }

  /** `split` as a job, for a run of `SAMPLES` items or more. */
  *splitLong(start: number, end: number): Job<number> {
    const { plane, centres, order } = this;
    for (let sample = 0; sample < SAMPLES; sample++) {
      this.takeSample(sample, SAMPLES, start, end);
      if (end - start > LONG_RUN) yield;
    }
    if (!this.chooseCheapest(SAMPLES)) plane.setToMean(centres, order, start, end);
    let middle = start;
    const sift = (from: number, to: number): number =>
      (middle = plane.sift(centres, order, start + from, start + to, middle));
    yield* inChunks(end - start, sift, LONG_RUN);
    return unlessOneSided(middle, start, end);
  }

  /** Takes an item of one of `count` stretches of a run, and a large one if it has any, as those shape the boxes most. */
  private takeSample(sample: number, count: number, start: number, end: number): void {
    const { order, sizes } = this;
    const from = start + (((sample * (end - start)) / count) | 0);
    const to = start + ((((sample + 1) * (end - start)) / count) | 0);
    let taken = order[from + ((((sample * GOLDEN_RATIO) % 1) * (to - from)) | 0)];
    for (let i = from; i < to; i++) if (sizes[order[i]] > CLEARLY_LARGER * sizes[taken]) taken = order[i];
    this.samples[sample] = taken;
  }

  /** By the surface area heuristic over bins, after Wald. False if the samples' centres coincide. */
  private chooseCheapest(sampleCount: number): boolean {
    const { boxes, centres, samples, binBoxes, binCounts, costBelow, swept } = this;
    const bins = Math.min(MAX_BINS, sampleCount);
    let bestCost = Infinity;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = 0; i < sampleCount; i++) {
        low = Math.min(low, centres[3 * samples[i] + axis]);
        high = Math.max(high, centres[3 * samples[i] + axis]);
      }
      // Neither end bin is empty.
      const scale = (bins - 0.001) / (high - low);
      if (scale === Infinity) continue;
      for (let bin = 0; bin < bins; bin++) {
        clearBox(binBoxes, 6 * bin);
        binCounts[bin] = 0;
      }
      for (let i = 0; i < sampleCount; i++) {
        const bin = ((centres[3 * samples[i] + axis] - low) * scale) | 0;
        binCounts[bin]++;
        includeBox(binBoxes, 6 * bin, boxes, 6 * samples[i]);
      }
      clearBox(swept, 0);
      for (let bin = 0, count = 0; bin < bins - 1; bin++) {
        includeBox(swept, 0, binBoxes, 6 * bin);
        costBelow[bin + 1] = halfArea(swept) * (count += binCounts[bin]);
      }
      clearBox(swept, 0);
      for (let bin = bins - 1, count = 0; bin > 0; bin--) {
        includeBox(swept, 0, binBoxes, 6 * bin);
        const cost = costBelow[bin] + halfArea(swept) * (count += binCounts[bin]);
        if (!(cost < bestCost)) continue;
        bestCost = cost;
        this.plane.axis = axis;
        this.plane.position = low + bin / scale;
      }
    }
    return bestCost < Infinity;
  }
}
