import { Vec3 } from '../../math/vec3.js';
import { coreBounds, transformedBounds } from '../bounds.js';
import { MIN_ALIGNMENT, type Feature } from '../feature.js';
import type { ConvexOperations } from '../operation-types.js';
import { outlineEdges } from '../outline.js';
import { faceAlong, middleOf } from '../polytope.js';
import type { Polytope } from '../shape.js';

/** Up to this many vertices, visiting each costs less than the extra pairs that a loose box brings. */
const TIGHT_VERTICES = 32;
/** An edge whose squared sine with the contact plane is above this leads to a farther vertex. */
const UPHILL = 1e-18;

const point = new Vec3();

/** Hill climbing along edges from `start`. On a convex shape the first summit is the highest. */
function climb({ vertices, links }: Polytope, { x, y, z }: Vec3, start: number): number {
  let best = start;
  let height = x * vertices[3 * best] + y * vertices[3 * best + 1] + z * vertices[3 * best + 2];
  for (let from = -1; from !== best;) {
    from = best;
    for (let link = links[from], end = middleOf(links, from); link < end; link++) {
      const vertex = links[link];
      const next = x * vertices[3 * vertex] + y * vertices[3 * vertex + 1] + z * vertices[3 * vertex + 2];
      if (next > height) {
        height = next;
        best = vertex;
      }
    }
  }
  return best;
}

/** Climbs to the farthest vertex, and finds the edge that falls least steeply from it. */
function chooseEdge({ vertices, links }: Polytope, feature: Feature, start: number): void {
  const { x, y, z } = feature.direction;
  let neighbour = start;
  let flattest: number;
  do {
    const vertex = (feature.vertex = neighbour);
    const fromX = vertices[3 * vertex];
    const fromY = vertices[3 * vertex + 1];
    const fromZ = vertices[3 * vertex + 2];
    flattest = -Infinity;
    for (let link = links[vertex], end = middleOf(links, vertex); link < end; link++) {
      const to = links[link];
      const dx = vertices[3 * to] - fromX;
      const dy = vertices[3 * to + 1] - fromY;
      const dz = vertices[3 * to + 2] - fromZ;
      const rise = dx * x + dy * y + dz * z;
      const slope = (rise * Math.abs(rise)) / (dx * dx + dy * dy + dz * dz);
      if (slope <= flattest) continue;
      flattest = slope;
      neighbour = to;
    }
  } while (flattest > UPHILL);
  feature.neighbour = neighbour;
}

/** Also serves a mesh's triangles, each of which is collided as a flat hull. */
export const HULL: ConvexOperations = {
  isCurved: false,
  isAxisymmetric: false,
  outline: outlineEdges,

  bounds(shape, transform, out) {
    const isSmall = shape.core.vertices.length <= 3 * TIGHT_VERTICES;
    return isSmall ? coreBounds(shape, transform, out) : transformedBounds(shape, transform, out);
  },

  castRay({ core: { vertices, planes, faces } }, ray) {
    const isFlat = planes.length === 8;
    if (isFlat) ray.hitPolygon(point.load(planes, 0), vertices, faces, faces[0], middleOf(faces, 0), true);
    else ray.reset().clipPlanes(planes).hitSpan();
  },

  support({ core }, direction, out, start) {
    const vertex = climb(core, direction, start);
    out.load(core.vertices, 3 * vertex);
    return vertex;
  },

  /** The better of the two faces beside the flattest edge. Either holds both ends of an edge that the hull rests on. */
  chooseFace({ core }, feature, start) {
    chooseEdge(core, feature, start);
    const { planes, links } = core;
    const { direction, normal, vertex, neighbour } = feature;
    const left = faceAlong(links, vertex, neighbour);
    const right = faceAlong(links, neighbour, vertex);
    const isLeft =
      normal.load(planes, 4 * left).dot(direction) >= point.load(planes, 4 * right).dot(direction);
    if (!isLeft) normal.copy(point);
    feature.face = isLeft ? left : right;
    feature.isPolygon = normal.dot(direction) > MIN_ALIGNMENT;
  },

  addCorners({ core: { vertices, faces } }, feature) {
    const { face, vertex, neighbour } = feature;
    if (feature.isPolygon) {
      for (let i = faces[face], end = middleOf(faces, face); i < end; i++) {
        feature.addCorner(point.load(vertices, 3 * faces[i]), faces[i]);
      }
    } else {
      feature.addCorner(point.load(vertices, 3 * vertex), vertex);
      if (neighbour !== vertex) feature.addCorner(point.load(vertices, 3 * neighbour), neighbour);
    }
  },
};
