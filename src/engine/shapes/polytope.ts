import { finish, forEach, mapped, SHORT_CHUNK, type Job } from './job.js';
import type { Lists, Polytope } from './shape.js';

/** The part of a polytope that does not depend on its size, which all boxes share. */
export type Topology = Pick<Polytope, 'faces' | 'links'>;

export function packLists(lists: readonly (readonly number[])[]): Lists {
  return finish(pack(lists));
}

function* pack(lists: readonly (readonly number[])[]): Job<Lists> {
  let size = lists.length + 1;
  yield* forEach(lists, ({ length }) => (size += length));
  const packed = size < 2 ** 16 ? new Uint16Array(size) : new Int32Array(size);
  let end = (packed[0] = lists.length + 1);
  yield* forEach(lists, (list, i) => {
    for (const item of list) packed[end++] = item;
    packed[i + 1] = end;
  });
  return packed;
}

/** Where the second half of a list starts. */
export function middleOf(lists: Lists, list: number): number {
  return (lists[list] + lists[list + 1]) >> 1;
}

/** The first half of each list: every face's corners, or every vertex's neighbours. Not for hot code. */
export function unpackLists(lists: Lists): Lists[] {
  return Array.from({ length: lists[0] - 1 }, (_, i) => lists.subarray(lists[i], middleOf(lists, i)));
}

/** The face that holds a directed edge. */
export function faceAlong(links: Lists, from: number, to: number): number {
  let link = links[from];
  while (links[link] !== to) link++;
  return links[link + middleOf(links, from) - links[from]];
}

/** Works out the adjacency of a closed surface from its polygons, each anticlockwise from outside. */
export function* findTopology(polygons: readonly (readonly number[])[], vertexCount = 0): Job<Topology> {
  const edges = new Array<[ends: number[], faces: number[]]>(vertexCount);
  const addEdges = (corners: readonly number[], face: number): void =>
    corners.forEach((from, i) => {
      const [ends, faces] = (edges[from] ??= [[], []]);
      ends.push(corners[(i + 1) % corners.length]);
      faces.push(face);
    });
  yield* forEach(polygons, addEdges, SHORT_CHUNK);
  const links = yield* pack(yield* mapped(edges, ([ends, faces]) => ends.concat(faces)));
  const withNeighbours = (corners: readonly number[]): number[] =>
    corners.concat(corners.map((from, i) => faceAlong(links, corners[(i + 1) % corners.length], from)));
  return { faces: yield* pack(yield* mapped(polygons, withNeighbours)), links };
}

export function topologyOf(polygons: readonly (readonly number[])[]): Topology {
  return finish(findTopology(polygons));
}

/** The one maker of polytopes, so that, for speed, they all have the same hidden class. */
export function polytope(vertices: Float64Array, planes: Float64Array, { faces, links }: Topology): Polytope {
  return { vertices, planes, faces, links };
}

/** For speed: a copy whose arrays lie side by side, so that fetching one from memory brings the others nearer. */
export function inOneBuffer({ vertices, planes, faces, links }: Polytope): Polytope {
  const room = ({ byteLength }: Float64Array | Lists): number => (byteLength + 7) & ~7;
  const buffer = new ArrayBuffer(room(vertices) + room(planes) + room(faces) + room(links));
  let at = 0;
  const move = <T extends Float64Array | Lists>(array: T): T => {
    const Type = array.constructor as new (buffer: ArrayBuffer, at: number, length: number) => T;
    const copy = new Type(buffer, at, array.length);
    copy.set(array);
    at += room(array);
    return copy;
  };
  return polytope(move(vertices), move(planes), { faces: move(faces), links: move(links) });
}
