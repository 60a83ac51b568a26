import { randomIndex, type Random } from '../../math/random.js';
import { Vec3 } from '../../math/vec3.js';
import { chunksOf, inChunks, LONG_CHUNK, type Job } from '../job.js';
import { setAxis } from '../mass.js';
import { areaNormal } from '../points.js';
import type { Air } from './air.js';
import type { Cut, Fragment } from './fragment.js';

const SURFACE_SAMPLES = 160;
const CHORDS = 1200;
/** The share of the chords that have both ends drawn at random. */
const RANDOM_CHORD_SHARE = 0.75;
/** How many chords are drawn to suggest planes for a cut. */
const CANDIDATE_CHORDS = 24;
/** A cut along a face or an axis leaves tidier parts, so it wins over a slanted one that is a little better. */
const ALIGNED_BONUS = 1.15;
/**
 * A face's plane is tried only if this share of the samples lie in it. A cut along a small facet only shaves a
 * sliver.
 */
const LEAST_FACE_SHARE = 0.06;

interface Sample {
  position: Vec3;
  /** That of the triangle it lies in, or zero for a vertex. */
  normal: Vec3;
}

/**
 * Given running totals of weights and a random `share` from 0 to 1, picks an index with a chance in proportion to
 * its weight.
 */
function pickByWeight(totals: ArrayLike<number>, share: number): number {
  let [low, high] = [0, totals.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (totals[middle] > share * totals[totals.length - 1]) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Three points in four are spread by area. The fourth takes any triangle, so that fine details are sampled too. */
function* sampleSurface({ vertices, triangles }: Fragment, random: Random): Job<Sample[]> {
  const point = new Vec3();
  const normalOf = (t: number, out: Vec3): Vec3 =>
    areaNormal(vertices, triangles[3 * t], triangles[3 * t + 1], triangles[3 * t + 2], out);
  const totals = new Float64Array(triangles.length / 3);
  for (const { from, to } of chunksOf(totals.length)) {
    for (let t = from; t < to; t++) totals[t] = (t && totals[t - 1]) + normalOf(t, point).length();
    yield;
  }
  return Array.from({ length: SURFACE_SAMPLES }, (_, i) => {
    const triangle =
      i % 4 ? pickByWeight(totals, (i + random()) / SURFACE_SAMPLES) : randomIndex(random, totals.length);
    // Two sorted numbers cut [0, 1] into three barycentric weights, spread evenly over the triangle.
    const first = random();
    const second = random();
    const u = Math.min(first, second);
    const v = Math.max(first, second);
    const position = new Vec3()
      .addScaled(point.load(vertices, 3 * triangles[3 * triangle]), u)
      .addScaled(point.load(vertices, 3 * triangles[3 * triangle + 1]), v - u)
      .addScaled(point.load(vertices, 3 * triangles[3 * triangle + 2]), 1 - v);
    return { position, normal: normalOf(triangle, new Vec3()).normalize() };
  });
}

/** The vertices farthest along the 26 directions from a cube's middle to its faces, edges and corners. */
function* extremeVertices({ vertices }: Fragment): Job<Sample[]> {
  const samples: Sample[] = [];
  for (let direction = 0; direction < 13; direction++) {
    // The digits in base 3, less 1, give one of each pair of opposite directions.
    const [x, y, z] = [1, 3, 9].map((place) => (Math.floor(direction / place) % 3) - 1);
    const heightAt = (i: number): number => x * vertices[i] + y * vertices[i + 1] + z * vertices[i + 2];
    let [lowest, highest] = [0, 0];
    const search = (from: number, to: number): void => {
      let [low, high] = [heightAt(lowest), heightAt(highest)];
      for (let i = 3 * from; i < 3 * to; i += 3) {
        const height = heightAt(i);
        if (height < low) lowest = i;
        if (height > high) highest = i;
        low = Math.min(low, height);
        high = Math.max(high, height);
      }
    };
    yield* inChunks(vertices.length / 3, search, LONG_CHUNK / 4);
    for (const at of [lowest, highest])
      samples.push({ position: new Vec3().load(vertices, at), normal: new Vec3() });
  }
  return samples;
}

/** How far a fragment is from convex, judged by chords: straight lines between points sampled on its surface. */
export class Concavity {
  /** The deepest air on any chord. */
  readonly depth: number = 0;
  /** For each chord that passes through air: the indices of its two samples, and its depth as its weight. */
  private readonly ends: number[] = [];
  private readonly weights: number[] = [];

  static *of(fragment: Fragment, air: Air, random: Random): Job<Concavity> {
    const samples = [...(yield* sampleSurface(fragment, random)), ...(yield* extremeVertices(fragment))];
    return new Concavity(fragment, samples, air, random);
  }

  private constructor(
    readonly fragment: Fragment,
    private readonly samples: Sample[],
    private readonly air: Air,
    private readonly random: Random,
  ) {
    let deepest = [0, 0];
    for (let chord = 0; chord < CHORDS; chord++) {
      // Later chords keep one end of the deepest so far, and so close in on the deepest of all.
      const a =
        chord < RANDOM_CHORD_SHARE * CHORDS ? randomIndex(random, samples.length) : deepest[chord & 1];
      const b = randomIndex(random, samples.length);
      const depth = air.depthAlong(samples[a].position, samples[b].position);
      if (depth > this.depth) [this.depth, deepest] = [depth, [a, b]];
      if (depth < 0.1 * air.cell) continue;
      this.ends.push(a, b);
      this.weights.push(depth);
    }
  }

  /**
   * The plane that cuts through the greatest weight of chords. Each of a few chords, drawn by weight, suggests up
   * to six: those of the faces at its ends, and through its middle the three across the axes and the one across
   * the chord.
   */
  *bestCut(slack: number): Job<Cut | undefined> {
    const { air, samples, ends, weights } = this;
    const isInFront = new Uint8Array(samples.length);
    let best: Cut | undefined;
    let bestScore = 0;
    const tryPlane = (normal: Vec3, through: Vec3, bonus: number): void => {
      const offset = normal.dot(through);
      for (let i = 0; i < samples.length; i++)
        isInFront[i] = +(normal.dot(samples[i].position) > offset + slack);
      let score = 0;
      for (let i = 0; i < weights.length; i++)
        score += weights[i] * (isInFront[ends[2 * i]] ^ isInFront[ends[2 * i + 1]]);
      if (score * bonus > bestScore) [best, bestScore] = [{ normal, offset }, score * bonus];
    };
    // What lies in a cut goes to its back half. So the plane must face the air, for the face to stay with its solid.
    // The winding may be wrong, so both ways are probed for air.
    const tryFace = ({ position, normal }: Sample): void => {
      const offset = normal.dot(position);
      let inPlane = 0;
      for (const other of samples) inPlane += +(Math.abs(normal.dot(other.position) - offset) <= slack);
      if (inPlane / samples.length < LEAST_FACE_SHARE) return;
      for (const facing of [normal, new Vec3().sub(normal)]) {
        const ahead = new Vec3().copy(position).addScaled(facing, 1.5 * air.cell);
        if (air.depthAt(ahead) > air.cell / 4) tryPlane(facing, position, ALIGNED_BONUS);
      }
    };
    let total = 0;
    const totals = weights.map((weight) => (total += weight));
    for (let i = 0; i < CANDIDATE_CHORDS && total > 0; i++) {
      const chord = pickByWeight(totals, this.random());
      const [a, b] = [samples[ends[2 * chord]], samples[ends[2 * chord + 1]]];
      const along = new Vec3().difference(b.position, a.position);
      const middle = new Vec3().copy(a.position).addScaled(along, 0.5);
      tryFace(a);
      tryFace(b);
      for (let axis = 0; axis < 3; axis++)
        tryPlane(setAxis(new Vec3(), axis, 1), middle, ALIGNED_BONUS - 0.05);
      tryPlane(along.normalize(), middle, 1);
      yield;
    }
    return best;
  }
}
