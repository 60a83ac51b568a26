import { Vec3 } from '../../math/vec3.js';
import type { MeshShape } from '../shape.js';

/** A node with more triangles keeps the tree's own box: turning that would take long and gain little. */
const MOST_TRIANGLES = 256;
/** Boxes are compared by volume, with this share of their size added to each side so that flat ones count too. */
const PADDING = 0.01;
/** A turned box is used if it has less than this share of the volume. */
const WORTHWHILE = 0.9;
const ITERATIONS = 6;

/** The numbers of one box: three unit axes, then how low and how high it reaches along each. */
export const BOX_SIZE = 15;
const UNKNOWN = 0;
const ALIGNED = -1;

const point = new Vec3();
const mean = new Vec3();
const spread = [new Vec3(), new Vec3(), new Vec3()];
const axes = [new Vec3(), new Vec3(), new Vec3()];
const cache = new WeakMap<MeshShape, TightBoxes>();

/**
 * Boxes that are turned to fit the nodes of a mesh's tree (Gottschalk, Lin and Manocha). Around a slanted or curved
 * surface, the tree's own boxes are mostly air. Each is fitted when a search first reaches it, since few ever are.
 */
export class TightBoxes {
  boxes = new Float64Array(64 * BOX_SIZE);
  /** For each node, where its box starts. */
  private readonly places: Int32Array;
  private end = BOX_SIZE;

  private constructor(private readonly mesh: MeshShape) {
    this.places = new Int32Array(mesh.tree.nodes.length / 2);
    // Whole shapes meet floors and walls along their own axes.
    this.places[0] = ALIGNED;
  }

  static of(mesh: MeshShape): TightBoxes {
    if (!cache.has(mesh)) cache.set(mesh, new TightBoxes(mesh));
    return cache.get(mesh)!;
  }

  /** Where a node's box starts in `boxes`, or -1 if the tree's own is as good. */
  placeOf(node: number): number {
    if (this.places[node] === UNKNOWN) this.places[node] = this.fit(node);
    return this.places[node];
  }

  private fit(node: number): number {
    const { vertices, triangles, tree } = this.mesh;
    const { nodes } = tree;
    let [first, last] = [node, node];
    while (nodes[2 * first + 1] === 0) first = nodes[2 * first];
    while (nodes[2 * last + 1] === 0) last = nodes[2 * last] + 1;
    const [from, to] = [3 * nodes[2 * first], 3 * (nodes[2 * last] + nodes[2 * last + 1])];
    if (to - from > 3 * MOST_TRIANGLES) return ALIGNED;

    if (this.end === this.boxes.length) {
      const grown = new Float64Array(2 * this.end);
      grown.set(this.boxes);
      this.boxes = grown;
    }
    const { boxes, end: at } = this;
    findPrincipalAxes(this.mesh, from, to);
    for (let i = 0; i < 3; i++) {
      let [low, high] = [Infinity, -Infinity];
      for (let corner = from; corner < to; corner++) {
        const along = axes[i].dot(point.load(vertices, 3 * triangles[corner]));
        if (along < low) low = along;
        if (along > high) high = along;
      }
      axes[i].store(boxes, at + 3 * i);
      boxes[at + 9 + i] = low;
      boxes[at + 12 + i] = high;
    }
    if (!(paddedVolume(boxes, at + 9) < WORTHWHILE * paddedVolume(tree.boxes, 6 * node))) return ALIGNED;
    this.end += BOX_SIZE;
    return at;
  }
}

function paddedVolume(boxes: Float64Array, at: number): number {
  const { x, y, z } = point.load(boxes, at + 3).sub(mean.load(boxes, at));
  const padding = PADDING * point.length();
  return (x + padding) * (y + padding) * (z + padding);
}

function timesSpread(vector: Vec3): Vec3 {
  return point.set(spread[0].dot(vector), spread[1].dot(vector), spread[2].dot(vector));
}

/** Sets `axes` to the eigenvectors of some corners' covariance. They need not be exact, but are at right angles. */
function findPrincipalAxes({ vertices, triangles }: MeshShape, from: number, to: number): void {
  mean.set(0, 0, 0);
  for (let i = from; i < to; i++) mean.addScaled(point.load(vertices, 3 * triangles[i]), 1 / (to - from));
  for (const row of spread) row.set(0, 0, 0);
  for (let i = from; i < to; i++) {
    const { x, y, z } = point.load(vertices, 3 * triangles[i]).sub(mean);
    spread[0].addScaled(point, x);
    spread[1].addScaled(point, y);
    spread[2].addScaled(point, z);
  }
  // The longest is found by power iteration.
  const [longest, second, third] = axes;
  longest.copy(spread.reduce((best, row) => (row.lengthSquared() > best.lengthSquared() ? row : best)));
  for (let i = 0; i < ITERATIONS; i++) longest.copy(timesSpread(longest.normalize()));
  third.cross(longest.normalize(), second.perpendicular(longest));
  // The other two are those of a 2×2 matrix.
  const skew = timesSpread(second).dot(third);
  const excess = (point.dot(second) - timesSpread(third).dot(third)) / 2;
  const tangent = skew / (excess + (excess < 0 ? -1 : 1) * Math.sqrt(excess * excess + skew * skew)) || 0;
  third.cross(longest, second.addScaled(third, tangent).normalize());
}
