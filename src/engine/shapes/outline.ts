/** Lines for the shapes' wireframes, as x y z of each end. */
import { unpackLists } from './polytope.js';
import type { ConvexShape } from './shape.js';

const CIRCLE_SEGMENTS = 32;
const SEGMENT_ANGLE = (2 * Math.PI) / CIRCLE_SEGMENTS;

/** A point on the profile of a solid of revolution about y. */
type ProfilePoint = [radius: number, y: number];

export function addEdge(vertices: Float64Array, from: number, to: number, lines: number[]): void {
  for (const at of [3 * from, 3 * to]) lines.push(vertices[at], vertices[at + 1], vertices[at + 2]);
}

export function outlineEdges({ core: { vertices, links } }: ConvexShape, lines: number[]): void {
  unpackLists(links).forEach((ends, from) => {
    for (const to of ends) if (from < to) addEdge(vertices, from, to, lines);
  });
}

/** A straight or tapered side about y whose ends may be rounded: rings round the side and the flat ends, and four profiles. */
export function outlineRevolved(
  { bounds, convexRadius, bottomRadius, topRadius }: ConvexShape,
  lines: number[],
): void {
  const rings: ProfilePoint[] = [
    [convexRadius + bottomRadius, bounds.min.y + convexRadius],
    [convexRadius + topRadius, bounds.max.y - convexRadius],
  ];
  const quarter = CIRCLE_SEGMENTS / 4;
  const arc = (radius: number, y: number, first: number): ProfilePoint[] =>
    Array.from({ length: convexRadius ? quarter : 0 }, (_, i) => {
      const angle = SEGMENT_ANGLE * (first + i);
      return [radius + convexRadius * Math.cos(angle), y + convexRadius * Math.sin(angle)];
    });
  const profile = [...arc(bottomRadius, rings[0][1], -quarter), ...rings, ...arc(topRadius, rings[1][1], 1)];
  if (convexRadius && topRadius) rings.push(profile[0], profile.at(-1)!);
  const add = ([radius, y]: ProfilePoint, segment: number): number =>
    lines.push(radius * Math.cos(SEGMENT_ANGLE * segment), y, radius * Math.sin(SEGMENT_ANGLE * segment));

  for (let segment = 0; segment < CIRCLE_SEGMENTS; segment++) {
    for (const ring of rings) {
      add(ring, segment);
      add(ring, segment + 1);
    }
    for (let i = 1; segment % quarter === 0 && i < profile.length; i++) {
      add(profile[i - 1], segment);
      add(profile[i], segment);
    }
  }
}

/** Six loops, two across each axis, which together run round every flat face and corner. */
export function outlineRoundedBox({ bounds, convexRadius }: ConvexShape, lines: number[]): void {
  const half = [bounds.max.x, bounds.max.y, bounds.max.z].map((size) => size - convexRadius);
  const perCorner = CIRCLE_SEGMENTS / 4 + 1;
  for (let loop = 0; loop < 6; loop++) {
    const [u, v, w] = [0, 1, 2].map((i) => (loop + i) % 3);
    const pointAt = (i: number): number[] => {
      const corner = Math.floor(i / perCorner) % 4;
      const angle = SEGMENT_ANGLE * (i - Math.floor(i / perCorner));
      const point: number[] = [];
      point[u] = (corner % 3 ? -half[u] : half[u]) + convexRadius * Math.cos(angle);
      point[v] = (corner < 2 ? half[v] : -half[v]) + convexRadius * Math.sin(angle);
      point[w] = loop < 3 ? half[w] : -half[w];
      return point;
    };
    for (let i = 0; i < 4 * perCorner; i++) lines.push(...pointAt(i), ...pointAt(i + 1));
  }
}
