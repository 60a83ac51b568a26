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
function firstOfEachEdge(triangles: Int32Array): Int32Array {
  const lows = new Int32Array(triangles.length);
  const highs = new Int32Array(triangles.length);
  let vertexCount = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    for (let edge = at + 2, next = at; next < at + 3; edge = next++) {
      lows[edge] = Math.min(triangles[edge], triangles[next]);
      highs[edge] = Math.max(triangles[edge], triangles[next]);
      vertexCount = Math.max(vertexCount, highs[edge] + 1);
    }
  }
  return firstEquals(lows, highs, vertexCount);
}

/** Links the edges that join the same two vertices into rings: for each edge, the next in its ring. */
function edgeRings(triangles: Int32Array): Int32Array {
  const rings = firstOfEachEdge(triangles);
  for (let edge = 0; edge < rings.length; edge++) {
    const first = rings[edge];
    rings[edge] = rings[first];
    rings[first] = edge;
  }
  return rings;
}

/** For each edge, the triangle across it, or -1 unless just one is. */
export function neighboursOf(triangles: Int32Array, rings = edgeRings(triangles)): Int32Array {
  const neighbours = new Int32Array(rings.length);
  for (let edge = 0; edge < rings.length; edge++) {
    const twin = rings[edge];
    neighbours[edge] = twin !== edge && rings[twin] === edge ? (twin / 3) | 0 : -1;
  }
  return neighbours;
}

/** Floods patches across edges that just two triangles share, and marks those wound against most of theirs. */
function findPatches(
  triangles: Int32Array,
  rings: Int32Array,
): { labels: Int32Array; isFlipped: Uint8Array } {
  const labels = new Int32Array(triangles.length / 3).fill(-1);
  const isFlipped = new Uint8Array(labels.length);
  const patch = new Int32Array(labels.length);
  for (let seed = 0; seed < labels.length; seed++) {
    if (labels[seed] >= 0) continue;
    labels[seed] = patch[0] = seed;
    let size = 1;
    let flips = 0;
    for (let i = 0; i < size; i++) {
      const triangle = patch[i];
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const twin = rings[edge];
        const across = (twin / 3) | 0;
        if (rings[twin] !== edge || labels[across] >= 0) continue;
        labels[across] = seed;
        flips += isFlipped[across] = isFlipped[triangle] ^ +(triangles[edge] === triangles[twin]);
        patch[size++] = across;
      }
    }
    if (2 * flips > size) for (const triangle of patch.subarray(0, size)) isFlipped[triangle] ^= 1;
  }
  return { labels, isFlipped };
}

/** The first edge of each ring, but for those of two edges that run against each other, as nearly all are. */
function oddRings(triangles: Int32Array, rings: Int32Array, isFlipped: Uint8Array): number[] {
  const firsts: number[] = [];
  for (let first = 0; first < rings.length; first++) {
    const twin = rings[first];
    // Rings run downwards but for the step from their first edge.
    if (twin < first) continue;
    const isSameWay =
      +(triangles[first] === triangles[twin]) ^ isFlipped[(first / 3) | 0] ^ isFlipped[(twin / 3) | 0];
    if (isSameWay || rings[twin] !== first) firsts.push(first);
  }
  return firsts;
}

/**
 * Finds the pieces of a mesh and winds each one consistently, in place. A piece is closed if it runs along
 * every edge as often one way as the other, which also holds for solids that share a face or an edge.
 */
export function findPieces(triangles: Int32Array): Pieces {
  const rings = edgeRings(triangles);
  const { labels, isFlipped } = findPatches(triangles, rings);
  const patches = labels.slice();
  const rootOf = (triangle: number): number => {
    while (labels[triangle] !== triangle) triangle = labels[triangle] = labels[labels[triangle]];
    return triangle;
  };
  const labelOf = (edge: number): number => rootOf((edge / 3) | 0);
  const odd = oddRings(triangles, rings, isFlipped);
  const forEachRing = (visit: (ring: number[]) => void): void => {
    for (const first of odd) {
      const ring = [first];
      for (let edge = rings[first]; edge !== first; edge = rings[edge]) ring.push(edge);
      visit(ring);
    }
  };
  const findBorders = (): Uint8Array => {
    const isOpen = new Uint8Array(labels.length);
    const balance = new Int32Array(labels.length);
    forEachRing((ring) => {
      for (const edge of ring) {
        const isForward = +(triangles[edge] < triangles[nextEdge(edge)]) !== isFlipped[(edge / 3) | 0];
        balance[labelOf(edge)] += isForward ? 1 : -1;
      }
      for (const edge of ring) if (balance[labelOf(edge)]) isOpen[labelOf(edge)] = 1;
    });
    return isOpen;
  };

  // A patch that is closed by itself stays a piece of its own. The others join wherever they meet.
  let isOpen = findBorders();
  let hasJoined = false;
  forEachRing((ring) => {
    if (ring.length < 3) return;
    const open = ring.map(labelOf).filter((label) => isOpen[label]);
    for (const label of open) labels[label] = open[0];
    hasJoined = true;
  });
  if (hasJoined) isOpen = findBorders();

  const neighbours = neighboursOf(triangles, rings);
  for (let triangle = 0; triangle < labels.length; triangle++) {
    if (isFlipped[triangle]) flipTriangle(triangles, neighbours, triangle);
    labels[triangle] = rootOf(triangle);
  }
  return { neighbours, labels, patches, isOpen };
}
