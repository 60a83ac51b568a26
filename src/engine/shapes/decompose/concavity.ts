import { randomIndex, type Random } from '../../math/random.js';
import { Vec3 } from '../../math/vec3.js';
import { setAxis } from '../mass.js';
import { areaNormal } from '../points.js';
import type { Air } from './air.js';
import type { Cut, Fragment } from './fragment.js';

const SURFACE_SAMPLES = 160;
const CHORDS = 1200;
const EXPLORING = 0.75;
/** How many chords each propose their cuts. */
const PROPOSERS = 24;
/** A cut along a face or an axis leaves tidier parts, so it wins over a slanted one that is a little better. */
const TIDY_BONUS = 1.15;
const LEAST_FACE_SHARE = 0.06;

interface Sample {
  position: Vec3;
  /** That of the triangle it lies in. */
  normal: Vec3;
}

/** Picks an index with a chance in proportion to its step in the running totals. */
function pickByWeight(totals: ArrayLike<number>, share: number): number {
  let [low, high] = [0, totals.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (totals[middle] > share * totals[totals.length - 1]) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Points spread by area, and some by triangle, so that thin and fine details have a say too. */
function sampleSurface({ vertices, triangles }: Fragment, random: Random): Sample[] {
  const point = new Vec3();
  const normalOf = (t: number, out: Vec3): Vec3 =>
    areaNormal(vertices, triangles[3 * t], triangles[3 * t + 1], triangles[3 * t + 2], out);
  const totals = new Float64Array(triangles.length / 3);
  for (let t = 0, total = 0; t < totals.length; t++) totals[t] = total += normalOf(t, point).length();
  return Array.from({ length: SURFACE_SAMPLES }, (_, i) => {
    const triangle =
      i % 4 ? pickByWeight(totals, (i + random()) / SURFACE_SAMPLES) : randomIndex(random, totals.length);
    const [u, v] = [random(), random()].sort((a, b) => a - b);
    const position = new Vec3();
    [u, v - u, 1 - v].forEach((share, k) =>
      position.addScaled(point.load(vertices, 3 * triangles[3 * triangle + k]), share),
    );
    return { position, normal: normalOf(triangle, new Vec3()).normalize() };
  });
}

/** The vertices farthest along the 26 directions from a cube's middle to its faces, edges and corners. */
function extremes({ vertices }: Fragment): Sample[] {
  const samples: Sample[] = [];
  for (let direction = 0; direction < 13; direction++) {
    const [x, y, z] = [1, 3, 9].map((place) => (Math.floor(direction / place) % 3) - 1);
    let [low, high, lowest, highest] = [Infinity, -Infinity, 0, 0];
    for (let i = 0; i < vertices.length; i += 3) {
      const height = x * vertices[i] + y * vertices[i + 1] + z * vertices[i + 2];
      if (height < low) [low, lowest] = [height, i];
      if (height > high) [high, highest] = [height, i];
    }
    for (const at of [lowest, highest])
      samples.push({ position: new Vec3().load(vertices, at), normal: new Vec3() });
  }
  return samples;
}

/** How far a fragment is from convex, judged by straight lines between its points that pass through air. */
export class Concavity {
  /** The farthest that any of them strays from the model. */
  readonly depth: number = 0;
  private readonly samples: Sample[];
  /** For each chord, its two samples and how much it matters that they be parted. */
  private readonly ends: number[] = [];
  private readonly weights: number[] = [];

  constructor(
    readonly fragment: Fragment,
    private readonly air: Air,
    private readonly random: Random,
  ) {
    const samples = (this.samples = [...sampleSurface(fragment, random), ...extremes(fragment)]);
    let deepest = [0, 0];
    for (let chord = 0; chord < CHORDS; chord++) {
      // Later chords keep one end of the deepest so far, and so close in on the deepest of all.
      const a = chord < EXPLORING * CHORDS ? randomIndex(random, samples.length) : deepest[chord & 1];
      const b = randomIndex(random, samples.length);
      const depth = air.depthAlong(samples[a].position, samples[b].position);
      if (depth > this.depth) [this.depth, deepest] = [depth, [a, b]];
      if (depth < 0.1 * air.cell) continue;
      this.ends.push(a, b);
      this.weights.push(depth);
    }
  }

  /** The plane that parts the most weight of chords, among those that the chords themselves suggest. */
  bestCut(slack: number): Cut | undefined {
    const { air, samples, ends, weights } = this;
    const isInFront = new Uint8Array(samples.length);
    let best: Cut | undefined;
    let bestScore = 0;
    const offer = (normal: Vec3, through: Vec3, bonus: number): void => {
      const offset = normal.dot(through);
      for (let i = 0; i < samples.length; i++)
        isInFront[i] = +(normal.dot(samples[i].position) > offset + slack);
      let score = 0;
      for (let i = 0; i < weights.length; i++)
        score += weights[i] * (isInFront[ends[2 * i]] ^ isInFront[ends[2 * i + 1]]);
      if (score * bonus > bestScore) [best, bestScore] = [{ normal, offset }, score * bonus];
    };
    // A face is turned to the air, so that it stays with the solid behind it. Small facets would only shave.
    const offerFace = ({ position, normal }: Sample): void => {
      const offset = normal.dot(position);
      const share =
        samples.filter((other) => Math.abs(normal.dot(other.position) - offset) <= slack).length /
        samples.length;
      if (share < LEAST_FACE_SHARE) return;
      for (const facing of [normal, new Vec3().sub(normal)]) {
        const ahead = new Vec3().copy(position).addScaled(facing, 1.5 * air.cell);
        if (air.depthAt(ahead) > air.cell / 4) offer(facing, position, TIDY_BONUS);
      }
    };
    let total = 0;
    const totals = weights.map((weight) => (total += weight));
    for (let i = 0; i < PROPOSERS && total > 0; i++) {
      const chord = pickByWeight(totals, this.random());
      const [a, b] = [samples[ends[2 * chord]], samples[ends[2 * chord + 1]]];
      const along = new Vec3().difference(b.position, a.position);
      const middle = new Vec3().copy(a.position).addScaled(along, 0.5);
      offerFace(a);
      offerFace(b);
      for (let axis = 0; axis < 3; axis++) offer(setAxis(new Vec3(), axis, 1), middle, TIDY_BONUS - 0.05);
      offer(along.normalize(), middle, 1);
    }
    return best;
  }
}
