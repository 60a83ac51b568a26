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

/** A straight or tapered side about y with a ball's half at each end, or none: two rings, and four profiles. */
export function outlineRevolved(
  { bounds, convexRadius, bottomRadius, topRadius }: ConvexShape,
  lines: number[],
): void {
  const rings: ProfilePoint[] = [
    [convexRadius + bottomRadius, bounds.min.y + convexRadius],
    [convexRadius + topRadius, bounds.max.y - convexRadius],
  ];
  const quarter = CIRCLE_SEGMENTS / 4;
  const arc = (y: number, first: number): ProfilePoint[] =>
    Array.from({ length: convexRadius ? quarter : 0 }, (_, i) => {
      const angle = SEGMENT_ANGLE * (first + i);
      return [convexRadius * Math.cos(angle), y + convexRadius * Math.sin(angle)];
    });
  const profile = [...arc(rings[0][1], -quarter), ...rings, ...arc(rings[1][1], 1)];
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
