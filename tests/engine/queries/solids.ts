/** Shapes with a second description that owes nothing to the engine, and brute-force answers from it. */
import fc from 'fast-check';
import {
  box,
  capsule,
  cone,
  convexHull,
  cylinder,
  halfSpace,
  sphere,
  triangleMesh,
  type MeshShape,
  type Shape,
} from 'react-three-bodies/engine';
import { Quaternion, Triangle, Vector3, type BufferGeometry } from 'three';

export interface Solid {
  shape: Shape;
  /** Convex, negative inside and positive outside, and no steeper than 1. */
  field(point: Vector3): number;
}

export interface Place {
  position: Vector3;
  quaternion: Quaternion;
}

/** Evenly spread, where fast-check's own doubles crowd around 0. */
export const between = (low: number, high: number): fc.Arbitrary<number> =>
  fc.noBias(fc.integer({ min: 0, max: 999_999 })).map((n) => low + ((high - low) * (n + 0.5)) / 1e6);

export const anyVector = (reach: number): fc.Arbitrary<Vector3> =>
  fc
    .tuple(between(-reach, reach), between(-reach, reach), between(-reach, reach))
    .map((v) => new Vector3(...v));

export const anyPlace = (reach: number): fc.Arbitrary<Place> =>
  fc.record({
    position: anyVector(reach),
    quaternion: fc
      .tuple(anyVector(1), between(-1, 1))
      .map(([v, w]) => new Quaternion(v.x, v.y, v.z, w).normalize()),
  });

function frustum(shape: Shape, bottom: number, top: number, height: number): Solid {
  const slope = (top - bottom) / height;
  const side = ({ x, y, z }: Vector3): number => Math.hypot(x, z) - (top + bottom) / 2 - slope * y;
  return { shape, field: (p) => Math.max(Math.abs(p.y) - height / 2, side(p) / Math.hypot(1, slope)) };
}

type Maker = (a: number, b: number, c: number) => Solid;

export const SOLIDS = {
  box: (a, b, c) => ({
    shape: box([2 * a, 2 * b, 2 * c]),
    field: ({ x, y, z }) => Math.max(Math.abs(x) - a, Math.abs(y) - b, Math.abs(z) - c),
  }),
  sphere: (a) => ({ shape: sphere(a), field: (p) => p.length() - a }),
  capsule: (a, b) => ({
    shape: capsule(a, 2 * b),
    field: ({ x, y, z }) => Math.hypot(x, Math.max(Math.abs(y) - b, 0), z) - a,
  }),
  cylinder: (a, b) => frustum(cylinder(a, 2 * b), a, a, 2 * b),
  'tapered cylinder': (a, b, c) => frustum(cylinder(a, 2 * b, { radiusTop: c }), a, c, 2 * b),
  cone: (a, b) => frustum(cone(a, 2 * b), a, 0, 2 * b),
  hull: (a, b, c) => ({
    shape: convexHull([a, 0, 0, -a, 0, 0, 0, b, 0, 0, -b, 0, 0, 0, c, 0, 0, -c]),
    field: ({ x, y, z }) =>
      (Math.abs(x) / a + Math.abs(y) / b + Math.abs(z) / c - 1) / Math.hypot(1 / a, 1 / b, 1 / c),
  }),
  'half space': () => ({ shape: halfSpace(), field: ({ z }) => z }),
} satisfies Record<string, Maker>;

export const BOUNDED: Maker[] = Object.values(SOLIDS).filter((make) => make !== SOLIDS['half space']);

export const anySize = (make: Maker): fc.Arbitrary<Solid> =>
  fc.tuple(between(0.2, 1), between(0.2, 1), between(0.2, 1)).map((sizes) => make(...sizes));

export function placed({ shape, field }: Solid, { position, quaternion }: Place): Solid {
  const inverse = quaternion.clone().invert();
  return { shape, field: (point) => field(point.clone().sub(position).applyQuaternion(inverse)) };
}

/** Where a convex function, positive at 0, first reaches 0 within `reach`: its lowest point, then bisection. */
export function firstZero(valueAt: (distance: number) => number, reach: number): number | null {
  let [low, high] = [0, reach];
  while (valueAt(high) > 0) {
    if (high - low < 1e-9) return null;
    const [left, right] = [(2 * low + high) / 3, (low + 2 * high) / 3];
    if (valueAt(left) < valueAt(right) || valueAt(right) <= 0) high = right;
    else low = left;
  }
  for (let i = 0; i < 48; i++) {
    const middle = (low + high) / 2;
    if (valueAt(middle) > 0) low = middle;
    else high = middle;
  }
  return high;
}

export function gradient({ field }: Solid, point: Vector3): Vector3 {
  const slopes = [0, 1, 2].map((axis) => {
    const step = new Vector3().setComponent(axis, 1e-7);
    return field(point.clone().add(step)) - field(point.clone().sub(step));
  });
  return new Vector3(...slopes).normalize();
}

export const meshOf = (geometry: BufferGeometry): MeshShape =>
  triangleMesh(geometry.attributes.position.array, geometry.index?.array);

export function trianglesOf(geometry: BufferGeometry): Triangle[] {
  const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
  return Array.from({ length: position.count / 3 }, (_, i) =>
    new Triangle().setFromAttributeAndIndices(position, 3 * i, 3 * i + 1, 3 * i + 2),
  );
}
