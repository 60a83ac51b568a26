import { Quaternion, Vector3 } from 'three';
import { Quat } from '../../../src/engine/math/quat.js';
import type { Random } from '../../../src/engine/math/random.js';
import { Transform } from '../../../src/engine/math/transform.js';
import { collide } from '../../../src/engine/collision/collide.js';
import { convexDistance } from '../../../src/engine/collision/convex/convex-distance.js';
import { Collision } from '../../../src/engine/collision/collision.js';
import { Separation } from '../../../src/engine/collision/separation.js';
import { box, capsule, cone, convexHull, cylinder, sphere, triangleMesh } from '../../../src/engine/index.js';
import type { ConvexShape, Shape } from '../../../src/engine/shapes/shape.js';
import { randomTurn, randomVector, vectorsOf } from '../shapes/samples.js';

export const MARGIN = 0.02;
export const SLOP = 0.005;

export interface Placed {
  shape: Shape;
  position: Vector3;
  quaternion: Quaternion;
}

export function place(shape: Shape, x = 0, y = 0, z = 0, quaternion = new Quaternion()): Placed {
  return { shape, position: new Vector3(x, y, z), quaternion };
}

export function turned(x: number, y: number, z: number): Quaternion {
  const axis = new Vector3(x, y, z);
  return new Quaternion().setFromAxisAngle(axis.clone().normalize(), axis.length());
}

export function transformOf({ position, quaternion }: Placed, out = new Transform()): Transform {
  out.position.copy(position);
  return out.setRotation(new Quat().copy(quaternion));
}

export const KINDS = ['box', 'hull', 'flat', 'sphere', 'capsule', 'cylinder', 'cone'] as const;

export function randomShape(kind: (typeof KINDS)[number], random: Random): Shape {
  const size = () => random(0.2, 0.9);
  if (kind === 'box') return box([2 * size(), size(), size()]);
  if (kind === 'sphere') return sphere(size());
  if (kind === 'capsule') return capsule(size() / 2, 2 * size());
  if (kind === 'cylinder')
    return cylinder(size(), 2 * size(), random() > 0.5 ? undefined : { radiusTop: size() });
  if (kind === 'cone') return cone(size(), 2 * size());
  const points = Array.from({ length: 12 }, () => randomVector(random).multiplyScalar(0.7));
  return convexHull(kind === 'flat' ? points.map((point) => point.setY(0)) : points);
}

export function randomPlace(shape: Shape, random: Random, spread = 0.8): Placed {
  return { shape, position: randomVector(random).multiplyScalar(spread), quaternion: randomTurn(random) };
}

/** How far a convex shape reaches along a unit direction, by looking at every vertex. */
export function reachAlong({ shape, position, quaternion }: Placed, direction: Vector3): number {
  const { core, convexRadius, bottomRadius, topRadius } = shape as ConvexShape;
  const local = direction.clone().applyQuaternion(quaternion.clone().invert());
  const outwards = Math.hypot(local.x, local.z);
  const heights = vectorsOf(core.vertices).map(
    (v, i) => v.dot(local) + outwards * (i ? topRadius : bottomRadius),
  );
  return Math.max(...heights) + convexRadius + position.dot(direction);
}

export function gapAlong(a: Placed, b: Placed, direction: Vector3): number {
  return -reachAlong(a, direction) - reachAlong(b, direction.clone().negate());
}

export function distanceOf(
  a: Placed,
  b: Placed,
): { distance: number; normal: Vector3; onA: Vector3; onB: Vector3 } {
  const out = new Separation();
  convexDistance(a.shape as ConvexShape, transformOf(a), b.shape as ConvexShape, transformOf(b), out);
  const [normal, onA, onB] = [out.normal, out.pointA, out.pointB].map((v) => new Vector3().copy(v));
  return { distance: out.distance, normal, onA, onB };
}

/** The signed distance from a convex shape to a point. */
export function distanceTo(placed: Placed, { x, y, z }: Vector3): number {
  return distanceOf(placed, place(sphere(1), x, y, z)).distance + 1;
}

/** Moves B along the normal until the shapes are about `distance` apart. */
export function bringTo(a: Placed, b: Placed, distance: number): void {
  for (let i = 0; i < 2; i++) {
    const now = distanceOf(a, b);
    b.position.addScaledVector(now.normal, distance - now.distance);
  }
}

export interface Contact {
  normal: Vector3;
  points: { position: Vector3; separation: number; id: number }[];
  deepest: number;
}

interface Options {
  fastPaths?: boolean;
  motion?: Vector3;
  margin?: number;
  /** Carries the cache from call to call. */
  collision?: Collision;
}

export function contactsOf(a: Placed, b: Placed, options: Options = {}): Contact[] {
  const { fastPaths = true, margin = MARGIN, motion = new Vector3(), collision = new Collision() } = options;
  Object.assign(collision, { fastPaths, margin, slop: SLOP });
  collision.motion.copy(motion);
  transformOf(a, collision.transformA);
  transformOf(b, collision.transformB);
  collide(a.shape, b.shape, collision);
  return collision.manifolds.slice(0, collision.manifoldCount).map(({ normal, points, pointCount }) => {
    const used = points.slice(0, pointCount);
    return {
      normal: new Vector3().copy(normal),
      points: used.map(({ position, separation, id }) => ({
        position: new Vector3().copy(position),
        separation,
        id,
      })),
      deepest: Math.min(...used.map((point) => point.separation)),
    };
  });
}

/** A square of ground, `cells` to a side, with its triangles wound both ways. */
export function terrain(
  size: number,
  cells: number,
  height: (x: number, z: number) => number = () => 0,
): Shape {
  const positions: number[] = [];
  const indices: number[] = [];
  for (let i = 0; i <= cells; i++) {
    for (let j = 0; j <= cells; j++) {
      const [x, z] = [(i / cells - 0.5) * size, (j / cells - 0.5) * size];
      const at = i * (cells + 1) + j;
      positions.push(x, height(x, z), z);
      if (i < cells && j < cells)
        indices.push(at, at + 1, at + cells + 1, at + 1, at + cells + 1, at + cells + 2);
    }
  }
  return triangleMesh(positions, indices);
}
