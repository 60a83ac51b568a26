import { filled, forEach, chunksOf, joined, mapped, SHORT_CHUNK, type Job } from '../job.js';
import { nextEdge } from '../points.js';
import { firstEquals } from './soup.js';

/** How a mesh's triangles hang together. */
export interface Pieces {
  /** For each edge, the triangle across it, or -1 unless just one is. */
  neighbours: Int32Array;
  /** For each triangle, a label that its whole piece shares: the index of one of its triangles. */
  labels: Int32Array;
  /** Like `labels`, for the patches that make up the pieces. A patch ends where more than two triangles meet. */
  patches: Int32Array;
  /** For each label, 1 if the piece has a border. */
  isOpen: Uint8Array;
}

/** Reverses a triangle's winding, with its edges' neighbours. */
export function flipTriangle(triangles: Int32Array, neighbours: Int32Array, triangle: number): void {
  const at = 3 * triangle;
  [triangles[at + 1], triangles[at + 2]] = [triangles[at + 2], triangles[at + 1]];
  [neighbours[at], neighbours[at + 2]] = [neighbours[at + 2], neighbours[at]];
}

/** For each edge, the first that joins the same two vertices. */
function* firstOfEachEdge(triangles: Int32Array): Job<Int32Array> {
  const lows = new Int32Array(triangles.length);
  const highs = new Int32Array(triangles.length);
  let vertexCount = 0;
  for (const { from, to } of chunksOf(triangles.length / 3)) {
    for (let at = 3 * from; at < 3 * to; at += 3) {
      for (let edge = at + 2, next = at; next < at + 3; edge = next++) {
        lows[edge] = Math.min(triangles[edge], triangles[next]);
        highs[edge] = Math.max(triangles[edge], triangles[next]);
        vertexCount = Math.max(vertexCount, highs[edge] + 1);
      }
    }
    yield;
  }
  return yield* firstEquals(lows, highs, vertexCount);
}

/** Links the edges that join the same two vertices into rings: for each edge, the next in its ring. */
function* edgeRings(triangles: Int32Array): Job<Int32Array> {
  const rings = yield* firstOfEachEdge(triangles);
  for (const { from, to } of chunksOf(rings.length)) {
    for (let edge = from; edge < to; edge++) {
      const first = rings[edge];
      rings[edge] = rings[first];
      rings[first] = edge;
    }
    yield;
  }
  return rings;
}

/** For each edge, the triangle across it, or -1 unless just one is. */
export function* neighboursOf(triangles: Int32Array): Job<Int32Array> {
  return yield* neighboursIn(yield* edgeRings(triangles));
}

function* neighboursIn(rings: Int32Array): Job<Int32Array> {
  const neighbours = new Int32Array(rings.length);
  for (const { from, to } of chunksOf(rings.length)) {
    for (let edge = from; edge < to; edge++) {
      const twin = rings[edge];
      neighbours[edge] = twin !== edge && rings[twin] === edge ? (twin / 3) | 0 : -1;
    }
    yield;
  }
  return neighbours;
}

/** Floods patches across edges that just two triangles share, and marks those wound against most of theirs. */
function* findPatches(
  triangles: Int32Array,
  rings: Int32Array,
): Job<{ labels: Int32Array; isFlipped: Uint8Array }> {
  const labels = yield* filled(new Int32Array(triangles.length / 3), -1);
  const isFlipped = new Uint8Array(labels.length);
  /** For each label, how many more of its triangles are wound against its seed than with it. */
  const excess = new Int32Array(labels.length);
  // Every triangle passes through this once, one patch after another.
  const queue = new Int32Array(labels.length);
  let size = 0;
  let seed = 0;
  for (const { from, to } of chunksOf(labels.length)) {
    for (let i = from; i < to; i++) {
      if (i === size) {
        while (labels[seed] >= 0) seed++;
        labels[seed] = queue[size++] = seed;
      }
      const triangle = queue[i];
      excess[seed] += 2 * isFlipped[triangle] - 1;
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const twin = rings[edge];
        const across = (twin / 3) | 0;
        if (rings[twin] !== edge || labels[across] >= 0) continue;
        labels[across] = seed;
        isFlipped[across] = isFlipped[triangle] ^ +(triangles[edge] === triangles[twin]);
        queue[size++] = across;
      }
    }
    yield;
  }
  for (const { from, to } of chunksOf(labels.length)) {
    for (let triangle = from; triangle < to; triangle++)
      if (excess[labels[triangle]] > 0) isFlipped[triangle] ^= 1;
    yield;
  }
  return { labels, isFlipped };
}

/** The first edge of each ring, but for those of two edges that run against each other, as nearly all are. */
function* oddRings(triangles: Int32Array, rings: Int32Array, isFlipped: Uint8Array): Job<number[]> {
  const firsts: number[] = [];
  for (const { from, to } of chunksOf(rings.length)) {
    for (let first = from; first < to; first++) {
      const twin = rings[first];
      // Rings run downwards but for the step from their first edge.
      if (twin < first) continue;
      const isSameWay =
        +(triangles[first] === triangles[twin]) ^ isFlipped[(first / 3) | 0] ^ isFlipped[(twin / 3) | 0];
      if (isSameWay || rings[twin] !== first) firsts.push(first);
    }
    yield;
  }
  return firsts;
}

/**
 * Finds the pieces of a mesh and winds each one consistently, in place. A piece is closed if it runs along
 * every edge as often one way as the other, which also holds for solids that share a face or an edge.
 */
export function* findPieces(triangles: Int32Array): Job<Pieces> {
  const rings = yield* edgeRings(triangles);
  yield 0.5;
  const { labels, isFlipped } = yield* findPatches(triangles, rings);
  const patches = yield* joined(Int32Array, [labels]);
  const rootOf = (triangle: number): number => {
    while (labels[triangle] !== triangle) triangle = labels[triangle] = labels[labels[triangle]];
    return triangle;
  };
  const labelOf = (edge: number): number => rootOf((edge / 3) | 0);
  const odd = yield* oddRings(triangles, rings, isFlipped);
  const ringFrom = (first: number): number[] => {
    const ring = [first];
    for (let edge = rings[first]; edge !== first; edge = rings[edge]) ring.push(edge);
    return ring;
  };
  const forEachRing = (visit: (ring: number[]) => void): Job =>
    forEach(odd, (first) => visit(ringFrom(first)), SHORT_CHUNK);
  function* findBorders(): Job<Uint8Array> {
    const isOpen = new Uint8Array(labels.length);
    const balance = new Int32Array(labels.length);
    yield* forEachRing((ring) => {
      for (const edge of ring) {
        const isForward = +(triangles[edge] < triangles[nextEdge(edge)]) !== isFlipped[(edge / 3) | 0];
        balance[labelOf(edge)] += isForward ? 1 : -1;
      }
      for (const edge of ring) if (balance[labelOf(edge)]) isOpen[labelOf(edge)] = 1;
    });
    return isOpen;
  }

  // A patch that is closed by itself stays a piece of its own. The others join wherever they meet.
  let isOpen = yield* findBorders();
  let hasJoined = false;
  yield* forEachRing((ring) => {
    if (ring.length < 3) return;
    const open = ring.map(labelOf).filter((label) => isOpen[label]);
    for (const label of open) labels[label] = open[0];
    hasJoined = true;
  });
  if (hasJoined) isOpen = yield* findBorders();

  const neighbours = yield* neighboursIn(rings);
  for (const { from, to } of chunksOf(labels.length)) {
    for (let triangle = from; triangle < to; triangle++) {
      if (isFlipped[triangle]) flipTriangle(triangles, neighbours, triangle);
      labels[triangle] = rootOf(triangle);
    }
    yield;
  }
  return { neighbours, labels, patches, isOpen };
}

/** The triangles of each label, in the order in which the labels first come. */
export function* groupsOf(labels: Int32Array): Job<Int32Array[]> {
  const counts = new Int32Array(labels.length);
  const order: number[] = [];
  yield* forEach(labels, (label) => counts[label]++ || order.push(label));
  const members = new Int32Array(labels.length);
  const places = new Int32Array(labels.length);
  let end = 0;
  const groups = yield* mapped(order, (label) =>
    members.subarray((places[label] = end), (end += counts[label])),
  );
  yield* forEach(labels, (label, triangle) => (members[places[label]++] = triangle));
  return groups;
}
