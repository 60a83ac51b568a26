import { Quaternion, Vector3 } from 'three';
import { Vec3 } from '../../engine/math/vec3.js';
import { hullAround } from '../../engine/shapes/hull/convex-hull.js';
import { chunksOf, inChunks, type Job } from '../../engine/shapes/job.js';
import { MassSum } from '../../engine/shapes/mass.js';
import { findPieces } from '../../engine/shapes/mesh/pieces.js';
import { weld } from '../../engine/shapes/mesh/soup.js';
import { areaNormal, findRadius, longestSide } from '../../engine/shapes/points.js';
import { unpackLists } from '../../engine/shapes/polytope.js';
import type { MassProperties } from '../../engine/shapes/shape.js';
import type { GeometryData } from './geometry.js';

/** How far facets may lie under a round surface, as a share of its radius: 12 sides pass and 10 do not. */
const FACET_DEPTH = 0.04;
/** Rounded ends show what is meant even with the 8 sides that three gives a capsule by default. */
const CAPSULE_FACET_DEPTH = 0.1;
/** How far a vertex may lie off a round surface, as a share of its radius. Draco rounds about this much. */
const ROUND_NOISE = 1e-3;

/** A primitive that a geometry's surface has been shown to be, in the geometry's frame. */
export type Primitive =
  | { kind: 'plane' }
  | { kind: 'box'; center: Vector3; axes: Vector3[]; sizes: number[] }
  | { kind: 'capsule'; center: Vector3; axis: Vector3; radius: number; length: number }
  | { kind: 'cylinder'; center: Vector3; axis: Vector3; bottom: number; top: number; height: number };

function unitAxes(): Vector3[] {
  return [new Vector3(0, 1, 0), new Vector3(1, 0, 0), new Vector3(0, 0, 1)];
}

/** Gives back the short decimal that single precision rounded: 0.6 for 0.60000002. */
function unrounded(value: number): number {
  const short = Number(value.toPrecision(6));
  return Math.abs(short - value) <= 1.2e-7 * Math.abs(value) ? short : value;
}

function* holdsForAll(count: number, test: (index: number) => boolean): Job<boolean> {
  let holds = true;
  for (const { from, to } of chunksOf(count)) {
    for (let i = from; i < to && holds; i++) holds = test(i);
    yield;
  }
  return holds;
}

/** Tests a geometry against one primitive after another. */
class PrimitiveMatcher {
  /** How far rounding may have moved a vertex. */
  private readonly noise: number;
  private readonly point = new Vector3();
  private readonly corner = new Vector3();

  /** `reach` is the distance from the origin to the farthest vertex. */
  constructor(
    private readonly data: GeometryData,
    reach: number,
  ) {
    const size = longestSide(data.bounds);
    this.noise = (data.isQuantised ? 2e-4 : 1e-6) * size + 5e-7 * reach;
  }

  /** A flat, convex polygon, covered just once. */
  *asPlane(): Job<Primitive | undefined> {
    const { vertices } = this.data;
    const normal = yield* this.largestNormal();
    const [low, high] = yield* this.rangeAlong(normal);
    const hull = high - low <= this.noise && (yield* hullAround(vertices, Infinity));
    if (!hull || hull.volume > 0) return undefined;
    const [outline] = unpackLists(hull.core.faces);
    const facet = new Vec3();
    let [covered, whole] = [0, 0];
    yield* this.forEachNormal(({ x, y, z }) => (covered += facet.set(x, y, z).length()));
    for (let i = 2; i < outline.length; i++) {
      whole += areaNormal(hull.core.vertices, outline[0], outline[i - 1], outline[i], facet).length();
    }
    return Math.abs(covered / whole - 1) < 1e-6 ? { kind: 'plane' } : undefined;
  }

  *asBox(volume: number): Job<Primitive | undefined> {
    const first = yield* this.largestNormal();
    const third = (yield* this.largestNormal(first)).cross(first).normalize();
    const axes = [first, third.clone().cross(first), third];
    const ranges: [number, number][] = [];
    for (const axis of axes) ranges.push(yield* this.rangeAlong(axis));
    const sizes = ranges.map(([low, high]) => unrounded(high - low));
    const depthOf = (point: Vector3): number =>
      Math.min(
        ...ranges.map(([low, high], i) => Math.min(point.dot(axes[i]) - low, high - point.dot(axes[i]))),
      );
    const isOn = (point: Vector3): boolean => depthOf(point) <= this.noise;
    if (!(Math.abs(volume / (sizes[0] * sizes[1] * sizes[2]) - 1) < 0.01 && (yield* this.fits(isOn, isOn))))
      return undefined;
    const center = new Vector3();
    ranges.forEach(([low, high], i) => center.addScaledVector(axes[i], (low + high) / 2));
    return { kind: 'box', center, axes, sizes };
  }

  /** A sphere is a capsule of no length. */
  *asSphere(center: Vector3): Job<Primitive | undefined> {
    const radius = yield* findRadius(new Vec3().set(center.x, center.y, center.z), this.data.vertices);
    return yield* this.asCapsule(center, unitAxes()[0], radius, 0, FACET_DEPTH);
  }

  /** A cylinder, cone or capsule around the line through `inside` along `axis`. */
  *asSolidOfRevolution(inside: Vector3, axis: Vector3): Job<Primitive | undefined> {
    const [low, high] = yield* this.rangeAlong(axis);
    const height = high - low;
    const center = inside.clone().addScaledVector(axis, (low + high) / 2 - inside.dot(axis));
    const offset = new Vector3();
    const radiusOf = (point: Vector3): number => offset.subVectors(point, center).cross(axis).length();
    let [bottom, top, widest] = [0, 0, 0];
    yield* this.everyVertex((point) => {
      const radius = radiusOf(point);
      if (point.dot(axis) <= low + this.noise) bottom = Math.max(bottom, radius);
      if (point.dot(axis) >= high - this.noise) top = Math.max(top, radius);
      widest = Math.max(widest, radius);
      return true;
    });
    const noise = this.noise + ROUND_NOISE * widest;
    const isWithin =
      (share: number) =>
      (point: Vector3): boolean => {
        const rise = point.dot(axis) - low;
        const radius = bottom + ((top - bottom) * rise) / height;
        const depth = radius - radiusOf(point);
        return (
          depth >= -noise && (depth <= noise + share * radius || Math.min(rise, height - rise) <= this.noise)
        );
      };
    if (!(yield* this.fits(isWithin(0), isWithin(FACET_DEPTH)))) {
      const length = height - 2 * widest;
      return length > noise
        ? yield* this.asCapsule(center, axis, widest, length, CAPSULE_FACET_DEPTH)
        : undefined;
    }
    if (Math.abs(top - bottom) <= this.noise) top = bottom = widest;
    [bottom, top] = [bottom, top].map((radius) => (radius > this.noise ? unrounded(radius) : 0));
    return { kind: 'cylinder', center, axis, bottom, top, height: unrounded(height) };
  }

  private *asCapsule(
    center: Vector3,
    axis: Vector3,
    radius: number,
    length: number,
    facetDepth: number,
  ): Job<Primitive | undefined> {
    const offset = new Vector3();
    const noise = this.noise + ROUND_NOISE * radius;
    const isWithin =
      (share: number) =>
      (point: Vector3): boolean => {
        const along = Math.min(Math.max(offset.subVectors(point, center).dot(axis), -length / 2), length / 2);
        const depth = radius - offset.addScaledVector(axis, -along).length();
        return depth >= -noise && depth <= noise + share * radius;
      };
    if (!(yield* this.fits(isWithin(0), isWithin(facetDepth)))) return undefined;
    return { kind: 'capsule', center, axis, radius: unrounded(radius), length: unrounded(length) };
  }

  /** Vertices alone prove nothing: the middles of the triangles must agree too. */
  private *fits(isVertex: (point: Vector3) => boolean, isMiddle: (point: Vector3) => boolean): Job<boolean> {
    const { vertices, triangles } = this.data;
    if (!(yield* this.everyVertex(isVertex))) return false;
    return yield* holdsForAll(triangles.length / 3, (triangle) => {
      this.point.set(0, 0, 0);
      for (let k = 3 * triangle; k < 3 * triangle + 3; k++)
        this.point.add(this.corner.fromArray(vertices, 3 * triangles[k]));
      return isMiddle(this.point.divideScalar(3));
    });
  }

  private everyVertex(test: (point: Vector3) => boolean): Job<boolean> {
    const { vertices } = this.data;
    return holdsForAll(vertices.length / 3, (vertex) => test(this.point.fromArray(vertices, 3 * vertex)));
  }

  private *rangeAlong(axis: Vector3): Job<[number, number]> {
    let [low, high] = [Infinity, -Infinity];
    yield* this.everyVertex((point) => {
      low = Math.min(low, point.dot(axis));
      high = Math.max(high, point.dot(axis));
      return true;
    });
    return [low, high];
  }

  private forEachNormal(visit: (areaNormal: Vector3) => void): Job {
    const { vertices, triangles } = this.data;
    const normal = new Vec3();
    return inChunks(triangles.length / 3, (from, to) => {
      for (let i = 3 * from; i < 3 * to; i += 3) {
        visit(
          this.point.copy(areaNormal(vertices, triangles[i], triangles[i + 1], triangles[i + 2], normal)),
        );
      }
    });
  }

  /** The direction that the largest triangle faces, or the largest across `across`, averaged over its side. */
  private *largestNormal(across = new Vector3()): Job<Vector3> {
    const largest = new Vector3();
    yield* this.forEachNormal((normal) => {
      const size = normal.length();
      if (size > largest.length() && Math.abs(normal.dot(across)) < size / 2) largest.copy(normal);
    });
    const sum = new Vector3();
    largest.normalize();
    yield* this.forEachNormal((normal) => {
      const lean = normal.dot(largest);
      if (Math.abs(lean) > 0.9 * normal.length()) sum.addScaledVector(normal, Math.sign(lean));
    });
    return sum.normalize();
  }
}

/** The geometry's own axes come first, as they are exact. */
function* likelyAxes(vertices: Float64Array, { axes, moments: { x, y, z } }: MassProperties): Job<Vector3[]> {
  const turn = new Quaternion(axes.x, axes.y, axes.z, axes.w);
  const likely = [...unitAxes(), ...unitAxes().map((unit) => unit.applyQuaternion(turn))];
  // Equal moments single out no axis, but an end is the face with the most corners.
  const hull = Math.max(x, y, z) < 1.05 * Math.min(x, y, z) && (yield* hullAround(vertices, Infinity));
  if (!hull) return likely;
  const { faces, planes } = hull.core;
  const cornersOf = (face: number): number => faces[face + 1] - faces[face];
  let end = 0;
  for (let face = 1; 4 * face < planes.length; face++) if (cornersOf(face) > cornersOf(end)) end = face;
  return [...likely, new Vector3().fromArray(planes, 4 * end)];
}

function* findPrimitive(data: GeometryData): Job<Primitive | undefined> {
  const { vertices, triangles } = data;
  if (!triangles.length) return undefined;
  const surface = new PrimitiveMatcher(data, yield* findRadius(new Vec3(), vertices));
  const plane = yield* surface.asPlane();
  if (plane) return plane;
  const sum = new MassSum(new Vec3().load(vertices, 0));
  for (const { from, to } of chunksOf(triangles.length / 3)) {
    for (let i = 3 * from; i < 3 * to; i += 3)
      sum.addTriangle(vertices, triangles[i], triangles[i + 1], triangles[i + 2], true);
    yield;
  }
  if (!sum.weight) return undefined;
  const mass = sum.toProperties();
  const center = new Vector3().copy(mass.center);
  let found = (yield* surface.asBox(Math.abs(sum.weight))) ?? (yield* surface.asSphere(center));
  if (!found)
    for (const axis of yield* likelyAxes(vertices, mass))
      found ??= yield* surface.asSolidOfRevolution(center, axis);
  // A tube without its ends, or a box without its lid, is no primitive.
  if (!found) return undefined;
  const welded = yield* weld(data, data.bounds);
  return (yield* findPieces(welded.triangles)).isOpen.includes(1) ? undefined : found;
}

/** What a geometry's vertices and triangles show it to be. Its `type` and `parameters` prove nothing. */
export function recognisePrimitive(data: GeometryData): Job<Primitive | undefined> {
  return data.remember(['primitive'], () => findPrimitive(data));
}
