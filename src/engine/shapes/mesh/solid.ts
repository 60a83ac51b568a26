import { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import { during, filled, forEach, inChunks, joined, SHORT_CHUNK, type Job } from '../job.js';
import { areaNormal, findBounds, longestSide, type Soup } from '../points.js';
import { meshContains } from './contains.js';
import { ON_EDGE, sliversForCracks } from './cracks.js';
import { lidFor, type Lid } from './lid.js';
import { findPieces, groupsOf, neighboursOf } from './pieces.js';
import { rimsOf } from './rims.js';
import { pickTriangles } from './soup.js';
import { surfaceOf, type Surface } from './surface.js';

/** A patch whose lids fold back on it is a sheet, unless it has this many times their area, as a flanged bowl has. */
const DEEP = 1.2;
/** So is a shell with less volume than this share of its area to the power of 1.5, such as a sheet drawn on both sides. */
const EMPTY = 1e-6;
/** The mouths of a basin are its holes with at least this share of the largest one's area. The rest are drains. */
const MOUTH = 0.5;
/** A lid is in a mouth's way if it lies within this share of the basin's size, and faces out by this cosine. */
const NEAR = 0.1;
const FACING = 0.7;

/** Triangles that hang together, and the lids that would close them. */
interface Shell {
  triangles: Int32Array;
  lids: Lid[];
  area: number;
  /** With its lids. It is negative for a shell that faces inwards. */
  volume: number;
  /** Whether it was closed to begin with. */
  isWhole: boolean;
  isSheet: boolean;
}

const normal = new Vec3();
const point = new Vec3();

/**
 * Gives an open mesh an inside, by putting a lid on each hole. A shell that faces inwards from within another is a
 * basin. Its mouth stays open, as does the hole that it hangs in: `mouths` has the lids that were left off.
 */
export function* solidSurface(soup: Soup): Job<{ surface: Surface; mouths: number[] }> {
  const { vertices } = soup;
  const slivers = yield* during(0, 0.2, sliversForCracks(soup));
  const triangles = yield* joined(Int32Array, [soup.triangles, slivers]);
  const shells = yield* during(0.2, 0.5, shellsOf({ vertices, triangles }));
  const solids = shells.filter(({ isSheet }) => !isSheet);
  const isInsideOut = solids.reduce((sum, { area, volume }) => sum + Math.sign(volume) * area, 0) < 0;
  if (isInsideOut) yield* forEach(solids, turnInsideOut, SHORT_CHUNK);

  const inward = solids.filter(({ isWhole, volume }) => !isWhole && volume < 0);
  const mouths: number[] = [];
  if (inward.length > 0) {
    const outward = solids.filter(({ volume }) => volume > 0);
    const around = yield* during(0.5, 0.6, surfaceOfShells(vertices, outward));
    for (const shell of inward) {
      shell.isSheet = !(yield* isMostlyIn(around, vertices, shell));
      if (!shell.isSheet) yield* openMouths(vertices, shell, outward, mouths);
    }
  }
  return { surface: yield* during(0.6, 1, surfaceOfShells(vertices, shells)), mouths };
}

function normalAt(vertices: Float64Array, corners: ArrayLike<number>, at: number): Vec3 {
  return areaNormal(vertices, corners[at], corners[at + 1], corners[at + 2], normal);
}

/** Adds up a measure of each triangle in some lists of corners. */
function* sumOver(
  lists: readonly ArrayLike<number>[],
  measure: (corners: ArrayLike<number>, at: number) => number,
  chunk?: number,
): Job<number> {
  let sum = 0;
  for (const corners of lists) {
    const add = (from: number, to: number): void => {
      for (let triangle = from; triangle < to; triangle++) sum += measure(corners, 3 * triangle);
    };
    yield* inChunks(corners.length / 3, add, chunk);
  }
  return sum;
}

function areaOf(vertices: Float64Array, lists: readonly ArrayLike<number>[]): Job<number> {
  return sumOver(lists, (corners, at) => normalAt(vertices, corners, at).length() / 2);
}

function volumeOf(vertices: Float64Array, lists: readonly ArrayLike<number>[]): Job<number> {
  const origin = new Vec3().load(vertices, 3 * lists[0][0]);
  return sumOver(
    lists,
    (corners, at) =>
      normalAt(vertices, corners, at).dot(point.load(vertices, 3 * corners[at]).sub(origin)) / 6,
  );
}

/** A closed piece is one shell. An open one is a shell for each patch, so that a welded-in divider parts two boxes. */
function* shellsOf(soup: Soup): Job<Shell[]> {
  const { vertices, triangles } = soup;
  const { neighbours, labels, patches, isOpen } = yield* findPieces(triangles);
  yield* forEach(labels, (label, triangle) => isOpen[label] || (patches[triangle] = label));
  const shells: Shell[] = [];
  for (const members of yield* groupsOf(patches)) {
    const corners = yield* pickTriangles(triangles, members);
    const borders: number[] = [];
    yield* forEach(members, (triangle) => {
      if (!isOpen[labels[triangle]]) return;
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (neighbours[edge] < 0) borders.push(edge);
    });
    const rims = yield* rimsOf(triangles, borders);
    const lids: Lid[] = [];
    for (const rim of rims) lids.push(yield* lidFor(soup, rim));
    const lidCorners = lids.map((lid) => lid.triangles);
    const area = yield* areaOf(vertices, [corners]);
    const isFlat =
      lids.some((lid) => lid.foldedShare > 0.5) && area < DEEP * (yield* areaOf(vertices, lidCorners));
    const volume = yield* volumeOf(vertices, [corners, ...lidCorners]);
    const hasLooseEdges = rims.reduce((sum, { length }) => sum + length, 0) < borders.length;
    const isSheet = isFlat || Math.abs(volume) <= EMPTY * area * Math.sqrt(area) || hasLooseEdges;
    shells.push({ triangles: corners, lids, area, volume, isWhole: borders.length === 0, isSheet });
  }
  return shells;
}

function turnInsideOut(shell: Shell): void {
  shell.triangles.reverse();
  shell.volume = -shell.volume;
  for (const { triangles, facing } of shell.lids) {
    triangles.reverse();
    facing.negate();
  }
}

function* isMostlyIn(around: Surface, vertices: Float64Array, { triangles, area }: Shell): Job<boolean> {
  const centre = new Vec3();
  const buriedArea = (corners: ArrayLike<number>, at: number): number => {
    centre.set(0, 0, 0);
    for (let i = at; i < at + 3; i++) centre.addScaled(point.load(vertices, 3 * corners[i]), 1 / 3);
    return meshContains(around, centre) ? normalAt(vertices, corners, at).length() / 2 : 0;
  };
  return (yield* sumOver([triangles], buriedArea, SHORT_CHUNK / 4)) > area / 2;
}

/** Takes the lids off a basin's mouths, and off the other shells where they would cover those, into `mouths`. */
function* openMouths(vertices: Float64Array, basin: Shell, others: Shell[], mouths: number[]): Job {
  const boundsOf = (corners: number[]): Aabb =>
    corners.reduce((box, corner) => box.include(point.load(vertices, 3 * corner)), new Aabb().clear());
  const reach = new Aabb().clear();
  yield* forEach(basin.triangles, (corner) => reach.include(point.load(vertices, 3 * corner)));
  reach.grow(NEAR * longestSide(reach));
  const takeOff = ({ triangles }: Lid, isInWay: (at: number) => boolean): void => {
    for (let at = triangles.length - 3; at >= 0; at -= 3) {
      if (isInWay(at)) mouths.push(...triangles.splice(at, 3));
    }
  };
  const widest = basin.lids.reduce((most, { facing }) => Math.max(most, facing.length()), 0);
  for (const mouth of basin.lids.filter(({ facing }) => facing.length() >= MOUTH * widest)) {
    const out = new Vec3().sub(mouth.facing).normalize();
    takeOff(mouth, () => true);
    for (const shell of others) {
      for (const lid of shell.lids) {
        const facesOut = (at: number): boolean =>
          normalAt(vertices, lid.triangles, at).normalize().dot(out) > FACING;
        takeOff(lid, (at) => facesOut(at) && reach.meets(boundsOf(lid.triangles.slice(at, at + 3))));
        yield;
      }
    }
  }
}

function* surfaceOfShells(vertices: Float64Array, shells: Shell[]): Job<Surface> {
  const lists: (Int32Array | number[])[] = [];
  const ends: number[] = [];
  let count = 0;
  yield* forEach(shells, ({ triangles, lids, isSheet }) => {
    for (const list of [triangles, ...(isSheet ? [] : lids.map((lid) => lid.triangles))]) {
      lists.push(list);
      count += list.length / 3;
    }
    ends.push(count);
  });
  const triangles = yield* joined(Int32Array, lists);
  const neighbours = yield* neighboursOf(triangles);
  const labels = new Int32Array(count);
  for (let shell = 0; shell < ends.length; shell++)
    yield* filled(labels.subarray(ends[shell - 1] ?? 0, ends[shell]), shell);
  const pieces = shells.map(({ isSheet, isWhole }) => ({ closed: !isSheet, hasGaps: !isSheet && !isWhole }));
  // What seals a crack or a straight stretch of rim has a normal that is mere rounding.
  const leastWidth = ON_EDGE * longestSide(yield* findBounds(vertices));
  return yield* surfaceOf({ vertices, triangles }, neighbours, labels, (label) => pieces[label], leastWidth);
}
