import { readBoolean, readOptions, refuse } from '../../math/input.js';
import { Vec3 } from '../../math/vec3.js';
import { during, finish, chunksOf, type Job } from '../job.js';
import { MassSum, sheetVolume } from '../mass.js';
import { findRadius, type PointsInput, type Soup } from '../points.js';
import type { MeshShape } from '../shape.js';
import { findPieces } from './pieces.js';
import { solidSurface } from './solid.js';
import { readSoup } from './soup.js';
import { surfaceOf, windOutwards, type Surface } from './surface.js';

/** The options of `triangleMesh`. */
export interface MeshOptions {
  /** Leaves closed pieces empty, so that bodies can be inside, as in a room. Default: false. */
  hollow?: boolean;
  /** Gives open pieces an inside by covering their holes, as a cabinet with no underside needs. Default: false. */
  solid?: boolean;
}

/** Checks `hollow` and `solid`, which exclude each other. */
export function readFilling({ hollow = false, solid = false }: MeshOptions): Required<MeshOptions> {
  readBoolean('hollow', hollow);
  if (readBoolean('solid', solid) && hollow) refuse('solid', 'false for a mesh that is hollow', solid);
  return { hollow, solid };
}

function* plainSurface(soup: Soup, hollow: boolean): Job<Surface> {
  const { neighbours, labels, isOpen } = yield* during(0, 0.25, findPieces(soup.triangles));
  return yield* during(
    0.25,
    1,
    surfaceOf(soup, neighbours, labels, (label) => ({
      closed: !hollow && !isOpen[label],
      hasGaps: false,
    })),
  );
}

/** Weighs the closed pieces as solids, or else the open ones as sheets. */
function* weigh({ vertices, triangles, pieceOf, pieces }: Surface, isSolid: boolean): Job<MassSum> {
  const sum = new MassSum(new Vec3().load(vertices, 0));
  for (const { from, to } of chunksOf(pieceOf.length)) {
    for (let t = from; t < to; t++) {
      if (pieces[pieceOf[t]].closed !== isSolid) continue;
      sum.addTriangle(vertices, triangles[3 * t], triangles[3 * t + 1], triangles[3 * t + 2], isSolid);
    }
    yield;
  }
  return sum;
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
  return finish(triangleMeshJob(positions, indices, options));
}

export function* triangleMeshJob(
  positions: PointsInput,
  indices: ArrayLike<number> | null | undefined,
  options: MeshOptions,
): Job<MeshShape> {
  const { hollow, solid } = readFilling(readOptions('triangleMesh options', options, ['hollow', 'solid']));
  const soup = yield* during(0, 0.25, readSoup('triangleMesh', positions, indices));
  const { surface, mouths } = solid
    ? yield* during(0.25, 0.9, solidSurface(soup))
    : { surface: yield* during(0.25, 0.9, plainSurface(soup, hollow)), mouths: [] };
  yield* windOutwards(surface);
  const { vertices, pieces } = surface;
  const isSolid = pieces.some(({ closed }) => closed);
  const sum = yield* weigh(surface, isSolid);
  for (let i = 0; i < mouths.length; i += 3) {
    sum.addTriangle(soup.vertices, mouths[i], mouths[i + 1], mouths[i + 2], true);
  }
  const mass = sum.toProperties(isSolid ? sum.weight : sheetVolume(sum.weight));
  return {
    ...surface,
    closed: pieces.every(({ closed }) => closed),
    volume: isSolid ? sum.weight : 0,
    mass,
    outerRadius: yield* findRadius(mass.center, vertices),
  };
}
