import { Aabb } from '../../math/aabb.js';
import { readBoolean, readOptions } from '../../math/input.js';
import { Vec3 } from '../../math/vec3.js';
import { buildTree } from '../bounds-tree.js';
import { MassSum, sheetVolume } from '../mass.js';
import { meshContains } from './contains.js';
import { areaNormal, compact, longestSide, radiusAbout, type PointsInput, type Soup } from '../points.js';
import type { MeshShape } from '../shape.js';
import { findPieces, flipTriangle } from './pieces.js';
import { pickTriangles, readSoup, refuseArealess } from './soup.js';

const LEAF_SIZE = 2;
/** A triangle this much thinner than it is long has no normal to trust, and a piece this flat no inside. */
const SLIVER = 1e-7;

/** The options of `triangleMesh`. */
export interface MeshOptions {
  /** Leaves closed pieces empty, so that bodies can be inside, as in a room. Default: false. */
  hollow?: boolean;
}

type Piece = { closed: boolean; triangle: number; bounds: Aabb };
type Surface = Omit<MeshShape, 'volume' | 'mass' | 'outerRadius' | 'pieces'> & { pieces: Piece[] };

/** The triangles that have an area, with their areas and boxes. */
function soundTriangles({ vertices, triangles }: Soup): {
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
    if (2 * area <= SLIVER * length * length) continue;
    box.store(boxes, 6 * sound.length);
    sound.push(i / 3);
    areas.push(area);
  }
  return { sound, areas, boxes: boxes.subarray(0, 6 * sound.length) };
}

function surfaceOf(soup: Soup, hollow: boolean): Surface {
  // Slivers often seal the cracks of a closed piece, so they go only after the pieces are known.
  const { neighbours, labels, isOpen } = findPieces(soup.triangles);
  const { sound, areas, boxes } = soundTriangles(soup);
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
      pieces.push({ closed: !hollow && !isOpen[label], triangle, bounds: new Aabb().clear() });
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
    tree,
  };
}

/** Turns closed pieces that are inside out, but for those buried in another, which are its cavities. */
function windOutwards(surface: Surface): void {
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
    piece.closed &&= Math.abs(volumes[i]) > SLIVER * SLIVER * size * size * size;
  });
  const isInward = (piece: number): boolean => pieces[piece].closed && volumes[piece] < 0;
  const outward = { ...surface, pieces: pieces.map((p, i) => ({ ...p, closed: p.closed && !isInward(i) })) };
  const isExposed = new Uint8Array(pieces.length);
  triangles.forEach((vertex, corner) => {
    const piece = pieceOf[(corner / 3) | 0];
    if (!isInward(piece) || isExposed[piece]) return;
    isExposed[piece] = +!meshContains(outward, point.load(vertices, 3 * vertex));
  });
  pieceOf.forEach((piece, triangle) => isExposed[piece] && flipTriangle(triangles, neighbours, triangle));
}

/**
 * A shape made of the triangles themselves, for fixed and kinematic bodies. It is solid inside where it is
 * closed. `positions` are in world units; without `indices`, each three in a row are a triangle.
 */
export function triangleMesh(
  positions: PointsInput,
  indices?: ArrayLike<number> | null,
  options: MeshOptions = {},
): MeshShape {
  const { hollow = false } = readOptions('triangleMesh options', options, ['hollow']);
  readBoolean('hollow', hollow);
  const surface = surfaceOf(readSoup('triangleMesh', positions, indices), hollow);
  windOutwards(surface);
  const { vertices, triangles, pieceOf, pieces } = surface;
  const isSolid = pieces.some(({ closed }) => closed);
  const sum = new MassSum(new Vec3().load(vertices, 0));
  pieceOf.forEach((piece, t) => {
    if (pieces[piece].closed !== isSolid) return;
    sum.addTriangle(vertices, triangles[3 * t], triangles[3 * t + 1], triangles[3 * t + 2], isSolid);
  });
  const mass = sum.toProperties(isSolid ? sum.weight : sheetVolume(sum.weight));
  return {
    ...surface,
    volume: isSolid ? sum.weight : 0,
    mass,
    outerRadius: radiusAbout(mass.center, vertices),
  };
}
