import { readBoolean, refuse } from '../../math/input.js';
import { MAX_POINTS, MAX_TRIANGLES, readSize } from '../../shapes/limits.js';
import { boxesOfMesh } from '../../shapes/mesh/mesh-boxes.js';
import { longestSide } from '../../shapes/points.js';
import type { MeshShape } from '../../shapes/shape.js';
import { readIndices, readReals } from '../fields.js';
import { type Measures, measuresOf, readMeasures } from './measures.js';

/** What the walks of a tree have room for. */
const MAX_DEPTH = 63;

export interface MeshRecord
  extends
    Measures,
    Pick<MeshShape, 'kind' | 'hasGaps' | 'vertices' | 'triangles' | 'neighbours' | 'pieceOf'> {
  /** For each piece, 1 if it has an inside, and its largest triangle. */
  readonly closed: Int32Array;
  readonly largest: Int32Array;
  /** The tree without its boxes, which are as quick to work out as to check. */
  readonly nodes: Int32Array;
}

export function meshRecord(mesh: MeshShape): MeshRecord {
  const { kind, hasGaps, vertices, triangles, neighbours, pieceOf, pieces, tree } = mesh;
  return {
    kind,
    ...measuresOf(mesh),
    hasGaps,
    vertices,
    triangles,
    neighbours,
    pieceOf,
    closed: Int32Array.from(pieces, ({ closed }) => +closed),
    largest: Int32Array.from(pieces, ({ triangle }) => triangle),
    nodes: tree.nodes,
  };
}

/** Children come after their parent, and the leaves hold each triangle once, in order. */
function checkTree(nodes: Int32Array, triangleCount: number): void {
  let next = 0;
  let visited = 0;
  function isSound(node: number, depth: number): boolean {
    const first = nodes[2 * node];
    const count = nodes[2 * node + 1];
    visited++;
    if (count > 0) return first === (next += count) - count;
    return first > node && depth < MAX_DEPTH && isSound(first, depth + 1) && isSound(first + 1, depth + 1);
  }
  if (!isSound(0, 0) || next !== triangleCount || 2 * visited !== nodes.length)
    refuse("A mesh's nodes", 'a tree over its triangles', nodes);
}

export function readMesh(record: MeshRecord): MeshShape {
  const vertices = readReals('vertices', record.vertices, 3, MAX_POINTS);
  const count = Math.min(record.pieceOf.length, MAX_TRIANGLES);
  const pieceCount = record.closed.length;
  const triangles = readIndices('triangles', record.triangles, 3 * count, vertices.length / 3);
  const pieceOf = readIndices('pieceOf', record.pieceOf, count, pieceCount);
  const closed = readIndices('closed', record.closed, pieceCount, 2);
  const largest = readIndices('largest', record.largest, pieceCount, count);
  const pieces = Array.from(largest, (triangle, i) => ({ closed: closed[i] === 1, triangle }));
  const nodes = readIndices('nodes', record.nodes, record.nodes.length, 2 * count);
  checkTree(nodes, count);
  const boxes = boxesOfMesh({ vertices, triangles, pieceOf, pieces }, nodes);
  readSize('The size of a mesh', longestSide(boxes.bounds));
  const { volume, mass, innerRadius, outerRadius } = readMeasures(record);
  // For speed, in the order in which `triangleMesh` gives them.
  return {
    kind: 'mesh',
    bounds: boxes.bounds,
    innerRadius,
    vertices,
    triangles,
    neighbours: readIndices('neighbours', record.neighbours, 3 * count, count, -1),
    pieceOf,
    pieces: boxes.pieces,
    hasGaps: readBoolean('hasGaps', record.hasGaps),
    tree: boxes.tree,
    closed: !closed.includes(0),
    volume,
    mass,
    outerRadius,
  };
}
