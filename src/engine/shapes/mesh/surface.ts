import { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import { buildTree } from '../bounds-tree.js';
import { areaNormal, compact, longestSide, type Soup } from '../points.js';
import type { MeshShape } from '../shape.js';
import { meshContains } from './contains.js';
import { flipTriangle } from './pieces.js';
import { pickTriangles, refuseArealess } from './soup.js';

const LEAF_SIZE = 2;
/** A triangle this much thinner than it is long has no normal to trust, and a piece this flat no inside. */
const SLIVER = 1e-7;

/** One that `hasGaps` was closed by `solid`, and may not be watertight. */
type Piece = { closed: boolean; hasGaps: boolean; triangle: number; bounds: Aabb };

/** A mesh shape before it is weighed. */
export type Surface = Omit<MeshShape, 'closed' | 'volume' | 'mass' | 'outerRadius' | 'pieces'> & {
  pieces: Piece[];
};

/** The triangles that have an area, with their areas and boxes. */
function soundTriangles(
  { vertices, triangles }: Soup,
  leastWidth: number,
): {
  sound: number[];
  areas: number[];
  boxes: Float64Array;
} {
  const sound: number[] = [];
  const areas: number[] = [];
  const boxes = new Float64Array(2 * triangles.length);
  const box = new Aabb();
  const point = new Vec3();
  for (let i = 0; i < triangles.length; i += 3) {
    box.clear();
    for (let corner = i; corner < i + 3; corner++) box.include(point.load(vertices, 3 * triangles[corner]));
    const length = longestSide(box);
    const area = areaNormal(vertices, triangles[i], triangles[i + 1], triangles[i + 2], point).length() / 2;
    if (2 * area <= Math.max(SLIVER * length, leastWidth) * length) continue;
    box.store(boxes, 6 * sound.length);
    sound.push(i / 3);
    areas.push(area);
  }
  return { sound, areas, boxes: boxes.subarray(0, 6 * sound.length) };
}

/**
 * Puts triangles in a tree, with a piece for each label. Slivers often seal the cracks of a closed piece, so they go only
 * now that the pieces are known. So do triangles narrower than `leastWidth`.
 */
export function surfaceOf(
  soup: Soup,
  neighbours: Int32Array,
  labels: Int32Array,
  describe: (label: number) => Pick<Piece, 'closed' | 'hasGaps'>,
  leastWidth = 0,
): Surface {
  const { sound, areas, boxes } = soundTriangles(soup, leastWidth);
  if (!sound.length) refuseArealess('triangleMesh');
  const { tree, order } = buildTree(boxes, LEAF_SIZE);
  const sources = order.map((item) => sound[item]);
  const placeOf = new Int32Array(labels.length).fill(-1);
  sources.forEach((source, place) => (placeOf[source] = place));
  const { vertices, triangles } = compact(soup.vertices, pickTriangles(soup.triangles, sources));

  const pieces: Piece[] = [];
  const pieceOfLabel = new Int32Array(labels.length).fill(-1);
  const point = new Vec3();
  const pieceOf = sources.map((source, triangle) => {
    const label = labels[source];
    if (pieceOfLabel[label] < 0) {
      pieceOfLabel[label] = pieces.length;
      pieces.push({ ...describe(label), triangle, bounds: new Aabb().clear() });
    }
    const piece = pieces[pieceOfLabel[label]];
    const item = order[triangle];
    piece.bounds.include(point.load(boxes, 6 * item)).include(point.load(boxes, 6 * item + 3));
    if (areas[item] > areas[order[piece.triangle]]) piece.triangle = triangle;
    return pieceOfLabel[label];
  });
  return {
    kind: 'mesh',
    bounds: new Aabb().load(tree.boxes, 0),
    innerRadius: 0,
    vertices,
    triangles,
    neighbours: pickTriangles(neighbours, sources).map((across) => (across < 0 ? -1 : placeOf[across])),
    pieceOf,
    pieces,
    hasGaps: pieces.some(({ hasGaps }) => hasGaps),
    tree,
  };
}

/** Turns closed pieces that are inside out, but for those buried in another, which are its cavities. */
export function windOutwards(surface: Surface): void {
  const { vertices, triangles, neighbours, pieceOf, pieces } = surface;
  const volumes = new Float64Array(pieces.length);
  const [normal, point] = [new Vec3(), new Vec3()];
  pieceOf.forEach((piece, t) => {
    areaNormal(vertices, triangles[3 * t], triangles[3 * t + 1], triangles[3 * t + 2], normal);
    volumes[piece] +=
      normal.dot(point.load(vertices, 3 * triangles[3 * t]).sub(pieces[piece].bounds.min)) / 6;
  });
  pieces.forEach((piece, i) => {
    const size = longestSide(piece.bounds);
    piece.closed &&= piece.hasGaps || Math.abs(volumes[i]) > SLIVER * SLIVER * size * size * size;
  });
  const isInward = (piece: number): boolean =>
    pieces[piece].closed && !pieces[piece].hasGaps && volumes[piece] < 0;
  const outward = { ...surface, pieces: pieces.map((p, i) => ({ ...p, closed: p.closed && !isInward(i) })) };
  const isExposed = new Uint8Array(pieces.length);
  triangles.forEach((vertex, corner) => {
    const piece = pieceOf[(corner / 3) | 0];
    if (!isInward(piece) || isExposed[piece]) return;
    isExposed[piece] = +!meshContains(outward, point.load(vertices, 3 * vertex));
  });
  pieceOf.forEach((piece, triangle) => isExposed[piece] && flipTriangle(triangles, neighbours, triangle));
}
