import { forEach, joined, Pace, type Job } from '../job.js';
import { findBounds, longestSide, nextEdge, pickPoints, type Soup } from '../points.js';

/** Puts a lid of triangles on each hole that is no wider than `widest`, such as the foot of a leg left uncapped. */
export function* withHolesCovered(
  { vertices, triangles }: Soup,
  neighbours: Int32Array,
  widest: number,
): Job<Soup> {
  // A border edge has no triangle across it. For each vertex, these are the far ends of those that leave it.
  const borderFrom = new Map<number, number[]>();
  yield* forEach(neighbours, (across, edge) => {
    if (across >= 0) return;
    if (!borderFrom.has(triangles[edge])) borderFrom.set(triangles[edge], []);
    borderFrom.get(triangles[edge])!.push(triangles[nextEdge(edge)]);
  });
  const lids: number[] = [];
  const path: number[] = [];
  const isOnPath = new Uint8Array(vertices.length / 3);
  const takeFrom = (place: number): number[] => {
    const taken = path.splice(place);
    for (const vertex of taken) isOnPath[vertex] = 0;
    return taken;
  };
  const pace = new Pace();
  for (const start of borderFrom.keys()) {
    // Walks along border edges, using each once. Coming back to a vertex on the path closes the rim of one hole. The
    // walk then goes on, because two holes may share that vertex.
    for (
      let vertex: number | undefined = start;
      vertex !== undefined;
      vertex = borderFrom.get(vertex)?.pop()
    ) {
      if (isOnPath[vertex]) {
        const rim = takeFrom(path.lastIndexOf(vertex));
        const isNarrow = longestSide(yield* findBounds(yield* pickPoints(vertices, rim))) <= widest;
        for (let i = 2; isNarrow && i < rim.length; i++) lids.push(rim[0], rim[i - 1], rim[i]);
      }
      path.push(vertex);
      isOnPath[vertex] = 1;
      if (pace.isDue()) yield;
    }
    takeFrom(0);
  }
  return { vertices, triangles: yield* joined(Int32Array, [triangles, lids]) };
}
