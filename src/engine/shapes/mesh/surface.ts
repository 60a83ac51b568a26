import { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import { buildTree } from '../bounds-tree.js';
import { clearBox, includeBox } from '../flat-boxes.js';
import { during, filled, forEach, chunksOf, joined, mapped, SHORT_CHUNK, type Job } from '../job.js';
import { areaNormal, compact, longestSide, type Soup } from '../points.js';
import type { MeshShape } from '../shape.js';
import { meshContains } from './contains.js';
import { flipTriangle } from './pieces.js';
import { lookUp, pickTriangles, refuseArealess } from './soup.js';

const LEAF_SIZE = 2;
/** Most of a build is spent on runs of triangles shorter than this, where a careful split gains little. */
const QUICK_RUN = 512;
/** A triangle this much thinner than it is long has no normal to trust, and a piece this flat no inside. */
const SLIVER = 1e-7;

/** One that `hasGaps` was closed by `solid`, and may not be watertight. */
type Piece = { closed: boolean; hasGaps: boolean; triangle: number; bounds: Aabb };
type Filling = Pick<Piece, 'closed' | 'hasGaps'>;

/** A mesh shape before it is weighed. */
export type Surface = Omit<MeshShape, 'closed' | 'volume' | 'mass' | 'outerRadius' | 'pieces'> & {
  pieces: Piece[];
};

/** The triangles that have an area, with their areas and boxes. */
interface SoundTriangles {
  sound: Int32Array;
  areas: Float64Array;
  boxes: Float64Array;
}

/** Writes a triangle's box at `at`, and returns its longest side. */
function boxAround({ vertices, triangles }: Soup, triangle: number, boxes: Float64Array, at: number): number {
  const a = 3 * triangles[3 * triangle];
  const b = 3 * triangles[3 * triangle + 1];
  const c = 3 * triangles[3 * triangle + 2];
  let length = 0;
  for (let axis = 0; axis < 3; axis++) {
    const low = Math.min(vertices[a + axis], vertices[b + axis], vertices[c + axis]);
    const high = Math.max(vertices[a + axis], vertices[b + axis], vertices[c + axis]);
    boxes[at + axis] = low;
    boxes[at + axis + 3] = high;
    length = Math.max(length, high - low);
  }
  return length;
}

function* soundTriangles(soup: Soup, leastWidth: number): Job<SoundTriangles> {
  const { vertices, triangles } = soup;
  const sound = new Int32Array(triangles.length / 3);
  const areas = new Float64Array(sound.length);
  const boxes = new Float64Array(6 * sound.length);
  const normal = new Vec3();
  let count = 0;
  for (const { from, to } of chunksOf(sound.length)) {
    for (let t = from; t < to; t++) {
      const length = boxAround(soup, t, boxes, 6 * count);
      areaNormal(vertices, triangles[3 * t], triangles[3 * t + 1], triangles[3 * t + 2], normal);
      areas[count] = normal.length() / 2;
      if (2 * areas[count] > Math.max(SLIVER * length, leastWidth) * length) sound[count++] = t;
    }
    yield;
  }
  return { sound: sound.subarray(0, count), areas, boxes: boxes.subarray(0, 6 * count) };
}

/** For each number below `range`, where it is in `list`, or -1. */
function* placesIn(list: Int32Array, range: number): Job<Int32Array> {
  const places = yield* filled(new Int32Array(range), -1);
  for (const { from, to } of chunksOf(list.length)) {
    for (let place = from; place < to; place++) places[list[place]] = place;
    yield;
  }
  return places;
}

/** Numbers the labels that have a sound triangle in `pieceOfLabel`. Returns the largest item of each such piece. */
function* numberPieces(
  { sound, areas }: SoundTriangles,
  labels: Int32Array,
  pieceOfLabel: Int32Array,
): Job<number[]> {
  const largest: number[] = [];
  for (const { from, to } of chunksOf(sound.length)) {
    for (let item = from; item < to; item++) {
      const label = labels[sound[item]];
      const piece = pieceOfLabel[label];
      if (piece < 0) pieceOfLabel[label] = largest.push(item) - 1;
      else if (areas[item] > areas[largest[piece]]) largest[piece] = item;
    }
    yield;
  }
  return largest;
}

function* boxesOfPieces(
  { sound, boxes }: SoundTriangles,
  labels: Int32Array,
  pieceOfLabel: Int32Array,
  count: number,
): Job<Float64Array> {
  const pieceBoxes = new Float64Array(6 * count);
  for (const { from, to } of chunksOf(count)) {
    for (let piece = from; piece < to; piece++) clearBox(pieceBoxes, 6 * piece);
    yield;
  }
  for (const { from, to } of chunksOf(sound.length)) {
    for (let item = from; item < to; item++) {
      includeBox(pieceBoxes, 6 * pieceOfLabel[labels[sound[item]]], boxes, 6 * item);
    }
    yield;
  }
  return pieceBoxes;
}

/** A piece for each label that has a sound triangle. `placeOf` says where each triangle is in the tree. */
function* describePieces(
  measured: SoundTriangles,
  labels: Int32Array,
  placeOf: Int32Array,
  describe: (label: number) => Filling,
): Job<{ pieces: Piece[]; pieceOfLabel: Int32Array }> {
  const { sound } = measured;
  const pieceOfLabel = yield* filled(new Int32Array(labels.length), -1);
  const largest = yield* numberPieces(measured, labels, pieceOfLabel);
  const pieceBoxes = yield* boxesOfPieces(measured, labels, pieceOfLabel, largest.length);
  const pieces = yield* mapped(largest, (item, piece) => {
    const { closed, hasGaps } = describe(labels[sound[item]]);
    return {
      closed,
      hasGaps,
      triangle: placeOf[sound[item]],
      bounds: new Aabb().load(pieceBoxes, 6 * piece),
    };
  });
  return { pieces, pieceOfLabel };
}

/**
 * Puts triangles in a tree, with a piece for each label. Slivers often seal the cracks of a closed piece, so they go only
 * now that the pieces are known. So do triangles narrower than `leastWidth`.
 */
export function* surfaceOf(
  soup: Soup,
  neighbours: Int32Array,
  labels: Int32Array,
  describe: (label: number) => Filling,
  leastWidth = 0,
): Job<Surface> {
  const measured = yield* soundTriangles(soup, leastWidth);
  const { sound, boxes } = measured;
  if (!sound.length) refuseArealess('triangleMesh');
  const { tree, order } = yield* during(0.1, 0.8, buildTree(boxes, LEAF_SIZE, QUICK_RUN));
  const sources = yield* lookUp(sound, order);
  const placeOf = yield* placesIn(sources, labels.length);
  const { vertices, triangles } = yield* compact(
    soup.vertices,
    yield* pickTriangles(soup.triangles, sources),
  );
  const { pieces, pieceOfLabel } = yield* describePieces(measured, labels, placeOf, describe);
  return {
    kind: 'mesh',
    bounds: new Aabb().load(tree.boxes, 0),
    innerRadius: 0,
    vertices,
    triangles,
    neighbours: yield* lookUp(placeOf, yield* pickTriangles(neighbours, sources)),
    pieceOf: yield* lookUp(pieceOfLabel, yield* lookUp(labels, yield* joined(Int32Array, [sources]))),
    pieces,
    hasGaps: pieces.some(({ hasGaps }) => hasGaps),
    tree,
  };
}

/** For each piece, the volume that it encloses, which is negative if it faces inwards. */
function* signedVolumes({ vertices, triangles, pieceOf, pieces }: Surface): Job<Float64Array> {
  const volumes = new Float64Array(pieces.length);
  const [normal, point] = [new Vec3(), new Vec3()];
  for (const { from, to } of chunksOf(pieceOf.length)) {
    for (let t = from; t < to; t++) {
      const piece = pieceOf[t];
      areaNormal(vertices, triangles[3 * t], triangles[3 * t + 1], triangles[3 * t + 2], normal);
      volumes[piece] +=
        normal.dot(point.load(vertices, 3 * triangles[3 * t]).sub(pieces[piece].bounds.min)) / 6;
    }
    yield;
  }
  return volumes;
}

/** Turns closed pieces that are inside out, but for those buried in another, which are its cavities. */
export function* windOutwards(surface: Surface): Job {
  const { vertices, triangles, neighbours, pieceOf, pieces } = surface;
  const volumes = yield* signedVolumes(surface);
  yield* forEach(pieces, (piece, i) => {
    const size = longestSide(piece.bounds);
    piece.closed &&= piece.hasGaps || Math.abs(volumes[i]) > SLIVER * SLIVER * size * size * size;
  });
  const isInward = (piece: number): boolean =>
    pieces[piece].closed && !pieces[piece].hasGaps && volumes[piece] < 0;
  if (!pieces.some((_, piece) => isInward(piece))) return;
  const outward = {
    ...surface,
    pieces: yield* mapped(pieces, (p, i) => ({ ...p, closed: p.closed && !isInward(i) })),
  };
  const point = new Vec3();
  const isExposed = new Uint8Array(pieces.length);
  const expose = (vertex: number, corner: number): void => {
    const piece = pieceOf[(corner / 3) | 0];
    if (!isInward(piece) || isExposed[piece]) return;
    isExposed[piece] = +!meshContains(outward, point.load(vertices, 3 * vertex));
  };
  yield* forEach(triangles, expose, SHORT_CHUNK);
  yield* forEach(
    pieceOf,
    (piece, triangle) => isExposed[piece] && flipTriangle(triangles, neighbours, triangle),
  );
}
