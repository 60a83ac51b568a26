import { forEach, Pace, type Job } from '../job.js';
import { nextEdge } from '../points.js';

/** Sorts border edges into the rims of holes, each a loop of edges in order. Edges that close no loop are left out. */
export function* rimsOf(triangles: Int32Array, borders: readonly number[]): Job<number[][]> {
  const leaving = new Map<number, number[]>();
  yield* forEach(borders, (edge) => {
    if (!leaving.has(triangles[edge])) leaving.set(triangles[edge], []);
    leaving.get(triangles[edge])!.push(edge);
  });
  const pace = new Pace();
  const rims: number[][] = [];
  for (const edges of leaving.values()) {
    const path: number[] = [];
    const placeOnPath = new Map<number, number>();
    for (let edge = edges.pop(); edge !== undefined;) {
      placeOnPath.set(triangles[edge], path.push(edge) - 1);
      const end = triangles[nextEdge(edge)];
      // The walk goes on after a loop, because two holes may share a vertex.
      if (placeOnPath.has(end)) {
        const rim = path.splice(placeOnPath.get(end)!);
        for (const used of rim) placeOnPath.delete(triangles[used]);
        rims.push(rim);
      }
      edge = leaving.get(end)?.pop();
      if (pace.isDue(4)) yield;
    }
  }
  return rims;
}
