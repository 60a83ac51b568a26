import type { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import { areaNormal, boundsOfPoints, longestSide, pickPoints, type Soup } from '../points.js';
import { meshContains } from './contains.js';
import { ON_EDGE, sliversForCracks } from './cracks.js';
import { lidFor, type Lid } from './lid.js';
import { findPieces, neighboursOf } from './pieces.js';
import { rimsOf } from './rims.js';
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
  triangles: number[];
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
export function solidSurface(soup: Soup): { surface: Surface; mouths: number[] } {
  const { vertices } = soup;
  const shells = shellsOf({ vertices, triangles: joined([soup.triangles, sliversForCracks(soup)]) });
  const solids = shells.filter(({ isSheet }) => !isSheet);
  const isInsideOut = solids.reduce((sum, { area, volume }) => sum + Math.sign(volume) * area, 0) < 0;
  if (isInsideOut) solids.forEach(turnInsideOut);

  const inward = solids.filter(({ isWhole, volume }) => !isWhole && volume < 0);
  const mouths: number[] = [];
  if (inward.length > 0) {
    const outward = solids.filter(({ volume }) => volume > 0);
    const around = surfaceOfShells(vertices, outward);
    for (const shell of inward) {
      shell.isSheet = !isMostlyIn(around, vertices, shell);
      if (!shell.isSheet) openMouths(vertices, shell, outward, mouths);
    }
  }
  return { surface: surfaceOfShells(vertices, shells), mouths };
}

function joined(lists: readonly ArrayLike<number>[]): Int32Array {
  const all = new Int32Array(lists.reduce((sum, { length }) => sum + length, 0));
  lists.reduce((at, list) => (all.set(list, at), at + list.length), 0);
  return all;
}

function cornersOf({ triangles, lids, isSheet }: Shell): number[] {
  return isSheet ? triangles : triangles.concat(lids.flatMap((lid) => lid.triangles));
}

function normalAt(vertices: Float64Array, corners: readonly number[], at: number): Vec3 {
  return areaNormal(vertices, corners[at], corners[at + 1], corners[at + 2], normal);
}

function areaOf(vertices: Float64Array, corners: readonly number[]): number {
  let area = 0;
  for (let at = 0; at < corners.length; at += 3) area += normalAt(vertices, corners, at).length() / 2;
  return area;
}

function volumeOf(vertices: Float64Array, corners: readonly number[]): number {
  const origin = new Vec3().load(vertices, 3 * corners[0]);
  let volume = 0;
  for (let at = 0; at < corners.length; at += 3) {
    volume += normalAt(vertices, corners, at).dot(point.load(vertices, 3 * corners[at]).sub(origin)) / 6;
  }
  return volume;
}

/** A closed piece is one shell. An open one is a shell for each patch, so that a welded-in divider parts two boxes. */
function shellsOf(soup: Soup): Shell[] {
  const { vertices, triangles } = soup;
  const { neighbours, labels, patches, isOpen } = findPieces(triangles);
  const groups = new Map<number, { corners: number[]; borders: number[] }>();
  triangles.forEach((vertex, edge) => {
    const triangle = (edge / 3) | 0;
    const label = isOpen[labels[triangle]] ? patches[triangle] : labels[triangle];
    if (!groups.has(label)) groups.set(label, { corners: [], borders: [] });
    groups.get(label)!.corners.push(vertex);
    if (isOpen[labels[triangle]] && neighbours[edge] < 0) groups.get(label)!.borders.push(edge);
  });
  return [...groups.values()].map(({ corners, borders }) => {
    const rims = rimsOf(triangles, borders);
    const lids = rims.map((rim) => lidFor(soup, rim));
    const lidCorners = lids.flatMap((lid) => lid.triangles);
    const area = areaOf(vertices, corners);
    const isFlat = lids.some((lid) => lid.foldedShare > 0.5) && area < DEEP * areaOf(vertices, lidCorners);
    const volume = volumeOf(vertices, corners.concat(lidCorners));
    const isSheet =
      isFlat || Math.abs(volume) <= EMPTY * area * Math.sqrt(area) || rims.flat().length < borders.length;
    return { triangles: corners, lids, area, volume, isWhole: borders.length === 0, isSheet };
  });
}

function turnInsideOut(shell: Shell): void {
  shell.triangles.reverse();
  shell.volume = -shell.volume;
  for (const { triangles, facing } of shell.lids) {
    triangles.reverse();
    facing.negate();
  }
}

function isMostlyIn(around: Surface, vertices: Float64Array, { triangles, area }: Shell): boolean {
  const centre = new Vec3();
  let buried = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    centre.set(0, 0, 0);
    for (let i = at; i < at + 3; i++) centre.addScaled(point.load(vertices, 3 * triangles[i]), 1 / 3);
    if (meshContains(around, centre)) buried += normalAt(vertices, triangles, at).length() / 2;
  }
  return buried > area / 2;
}

/** Takes the lids off a basin's mouths, and off the other shells where they would cover those, into `mouths`. */
function openMouths(vertices: Float64Array, basin: Shell, others: Shell[], mouths: number[]): void {
  const boundsOf = (corners: number[]): Aabb => boundsOfPoints(pickPoints(vertices, corners));
  const reach = boundsOf(basin.triangles);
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
      }
    }
  }
}

function surfaceOfShells(vertices: Float64Array, shells: Shell[]): Surface {
  const lists = shells.map(cornersOf);
  const triangles = joined(lists);
  const neighbours = neighboursOf(triangles);
  const labels = joined(lists.map(({ length }, shell) => new Int32Array(length / 3).fill(shell)));
  const pieces = shells.map(({ isSheet, isWhole }) => ({ closed: !isSheet, hasGaps: !isSheet && !isWhole }));
  // What seals a crack or a straight stretch of rim has a normal that is mere rounding.
  const leastWidth = ON_EDGE * longestSide(boundsOfPoints(vertices));
  return surfaceOf({ vertices, triangles }, neighbours, labels, (label) => pieces[label], leastWidth);
}
