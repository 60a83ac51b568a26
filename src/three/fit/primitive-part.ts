import { Matrix3, Matrix4, Quaternion, Vector3 } from 'three';
import { box, capsule, cone, cylinder, type Shape } from '../../engine/index.js';
import { compoundJob, looseCompound } from '../../engine/shapes/compound.js';
import { finish, type Job } from '../../engine/shapes/job.js';
import type { Primitive } from './recognise.js';

/** Stretch, shear, turn and shift below this share of a part's size are the rounding of single precision. */
export const NOISE = 2e-6;

/** A shape in a collider's frame. */
export interface Part {
  shape: Shape;
  position?: Vector3;
  quaternion?: Quaternion;
}

/** The shape itself if there is just one, at the origin and unturned. */
export function joinParts(parts: readonly Part[]): Shape {
  return finish(joinPartsJob(parts));
}

export function* joinPartsJob(parts: readonly Part[]): Job<Shape> {
  return needsCompound(parts) ? yield* compoundJob(parts) : parts[0].shape;
}

/** For parts that may be somewhere else in the next frame. */
export function joinMovingParts(parts: readonly Part[]): Shape {
  return needsCompound(parts) ? looseCompound(parts) : parts[0].shape;
}

function needsCompound(parts: readonly Part[]): boolean {
  const [{ shape, position, quaternion: turn }] = parts;
  const isShifted = position && position.length() > NOISE * shape.innerRadius;
  const isTurned = turn && Math.abs(turn.x) + Math.abs(turn.y) + Math.abs(turn.z) > NOISE / 10;
  return Boolean(parts.length > 1 || isShifted || isTurned);
}

function areSquare(axes: readonly Vector3[]): boolean {
  return axes.every((axis, i) => {
    const next = axes[(i + 1) % 3];
    return Math.abs(axis.dot(next)) < NOISE * axis.length() * next.length();
  });
}

function areAlike(a: Vector3, b: Vector3): boolean {
  return Math.abs(a.length() - b.length()) < NOISE * a.length();
}

/** Of the 24 frames that describe a box, takes one that is unturned if any is. */
function boxPart(edges: Vector3[], position: Vector3): Part {
  const [x, y] = [0, 1].map((axis) => {
    const lean = (edge: Vector3): number => Math.abs(edge.getComponent(axis)) / edge.length();
    const edge = edges.sort((a, b) => lean(a) - lean(b)).pop()!;
    return edge.getComponent(axis) < 0 ? edge.negate() : edge;
  });
  const shape = box([x.length(), y.length(), edges[0].length()]);
  const basis = new Matrix4().makeBasis(x.normalize(), y.normalize(), x.clone().cross(y));
  return { shape, position, quaternion: new Quaternion().setFromRotationMatrix(basis).normalize() };
}

/** A primitive moved by a matrix, unless that stretches or shears it into something else. */
export function primitivePart(primitive: Primitive, matrix: Matrix4): Part | undefined {
  if (primitive.kind === 'plane') return undefined;
  const linear = new Matrix3().setFromMatrix4(matrix);
  const position = primitive.center.clone().applyMatrix4(matrix);
  if (primitive.kind === 'box') {
    const edges = primitive.axes.map((axis, i) =>
      axis.clone().multiplyScalar(primitive.sizes[i]).applyMatrix3(linear),
    );
    return areSquare(edges) ? boxPart(edges, position) : undefined;
  }

  const up = new Vector3(0, 1, 0);
  const quaternion = new Quaternion().setFromUnitVectors(up, primitive.axis);
  const axes = [new Vector3(1, 0, 0), up.clone(), new Vector3(0, 0, 1)];
  const [x, y, z] = axes.map((axis) => axis.applyQuaternion(quaternion).applyMatrix3(linear));
  if (!areSquare(axes) || !areAlike(x, z) || (primitive.kind === 'capsule' && !areAlike(x, y)))
    return undefined;
  const [across, along] = [x.length(), y.length()];
  const isReversed =
    primitive.kind === 'cylinder' && primitive.top * primitive.bottom === 0 ? primitive.top > 0 : y.y < 0;
  quaternion.setFromUnitVectors(up, y.divideScalar(isReversed ? -along : along));
  if (primitive.kind === 'capsule') {
    const shape = capsule(primitive.radius * across, primitive.length * along);
    return shape.kind === 'sphere' ? { shape, position } : { shape, position, quaternion };
  }
  const radii = [primitive.bottom * across, primitive.top * across];
  const [radius, radiusTop] = isReversed ? radii.reverse() : radii;
  const height = primitive.height * along;
  return {
    shape: radiusTop ? cylinder(radius, height, { radiusTop }) : cone(radius, height),
    position,
    quaternion,
  };
}
