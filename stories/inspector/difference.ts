import { convexHull, type HullShape } from 'react-three-bodies';
import { Vector3, type BufferGeometry } from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import { Vec3 } from '../../src/engine/math/vec3.js';
import { faceAlong, unpackLists } from '../../src/engine/shapes/polytope.js';
import { operationsOf } from '../../src/engine/shapes/operations.js';
import { hullGeometry } from '../../src/three/fit/hull-geometry.js';
import { SearchView } from './search-view.js';
import { place, spreadDirections, type Placed, type Specimen } from './specimens.js';
import { copyOf } from './step.js';

const DIRECTIONS = spreadDirections(600).map((direction) => new Vec3().copy(direction));
const RIM_POINTS = 32;
/** Faces that meet at less than this, in radians, are drawn as one curved surface. */
const CREASE = 0.4;

export interface Edge {
  points: Vector3[];
  /** Of the faces on either side. */
  normals: Vector3[];
}

/** A ⊖ B as it is drawn, for two shapes at one spot. Moving them apart only moves it. */
export interface Difference {
  /** The core that GJK searches, then the whole if a sphere's or capsule's radius makes it larger. */
  surfaces: BufferGeometry[];
  /** Of the core, unless it is curved. */
  edges: Edge[];
}

/** The vertices of a shape's core, or points around the rims of a cylinder or cone. */
function corePoints({ shape, transform }: Placed): Vector3[] {
  const { vertices } = shape.core;
  const rim = (radius: number, y: number): Vector3[] =>
    Array.from({ length: radius ? RIM_POINTS : 1 }, (_, i) =>
      new Vector3().setFromCylindricalCoords(radius, (2 * Math.PI * i) / RIM_POINTS, y),
    );
  const points = operationsOf(shape).isCurved
    ? [...rim(shape.bottomRadius, shape.bounds.min.y), ...rim(shape.topRadius, shape.bounds.max.y)]
    : Array.from({ length: vertices.length / 3 }, (_, i) => new Vector3().fromArray(vertices, 3 * i));
  return points.map((point) => copyOf(transform.rotate(new Vec3(), new Vec3().copy(point))));
}

function edgesOf({ core: { vertices, planes, faces, links } }: HullShape): Edge[] {
  const edges: Edge[] = [];
  unpackLists(faces).forEach((corners, face) =>
    corners.forEach((from, i) => {
      const to = corners[(i + 1) % corners.length];
      const neighbour = faceAlong(links, to, from);
      if (neighbour < face) return;
      edges.push({
        points: [from, to].map((vertex) => new Vector3().fromArray(vertices, 3 * vertex)),
        normals: [face, neighbour].map((side) => new Vector3().fromArray(planes, 4 * side)),
      });
    }),
  );
  return edges;
}

/** Spheres and capsules can leave a point or a line as the core, and those have no hull. */
function asLine(points: Vector3[]): Edge | undefined {
  const farthestFrom = (from: Vector3): Vector3 =>
    points.reduce((far, point) => (point.distanceTo(from) > far.distanceTo(from) ? point : far));
  const start = farthestFrom(points[0]);
  const end = farthestFrom(start);
  const along = end.clone().sub(start);
  const isLine = points.every((point) => point.clone().sub(start).cross(along).length() < 1e-5);
  return isLine ? { points: [start, end], normals: [] } : undefined;
}

const smoothed = (hull: HullShape): BufferGeometry => toCreasedNormals(hullGeometry(hull), CREASE);

function roundedHull(view: SearchView): HullShape {
  const { convexRadius } = view.pair;
  return convexHull(
    DIRECTIONS.map((direction) => view.vector(view.peek(direction).point.addScaled(direction, convexRadius))),
  );
}

export function differenceOf(...specimens: Omit<Specimen, 'position'>[]): Difference {
  const [a, b] = specimens.map((specimen) => place({ ...specimen, position: [0, 0, 0] }));
  const view = new SearchView(a, b);
  const pointsOfB = corePoints(b);
  const core = corePoints(a).flatMap((onA) => pointsOfB.map((onB) => onA.clone().sub(onB)));
  const line = asLine(core);
  const rounded = view.pair.convexRadius ? [smoothed(roundedHull(view))] : [];
  if (line) return { surfaces: rounded, edges: [line] };
  const hull = convexHull(core);
  return view.pair.isCurved
    ? { surfaces: [smoothed(hull), ...rounded], edges: [] }
    : { surfaces: [hullGeometry(hull), ...rounded], edges: edgesOf(hull) };
}
