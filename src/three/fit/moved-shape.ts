/** Takes a shape wherever a matrix takes the mesh that it stands for. */
import { Matrix4, Quaternion, Vector3 } from 'three';
import {
  box,
  compound,
  cone,
  cylinder,
  type HullShape,
  type PrimitiveShape,
  type Shape,
} from '../../engine/index.js';
import { refuse } from '../../engine/math/input.js';
import { Transform } from '../../engine/math/transform.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { stretchedField } from '../../engine/shapes/height-field/field-shape.js';
import { hullAround } from '../../engine/shapes/hull/convex-hull.js';
import { finish } from '../../engine/shapes/job.js';
import { operationsOf } from '../../engine/shapes/operations.js';
import { scaledShape } from '../../engine/shapes/scaled-shape.js';
import { warpedShape } from '../../engine/shapes/warped-shape.js';
import { joinParts, NOISE, type Part } from './primitive-part.js';
import { readShape } from '../../engine/shapes/read-shape.js';

/** A round shape that is stretched becomes a hull with so many vertices round its equator. It is within 1% of true. */
const MERIDIANS = 24;
/** In radians. Each direction leans four ways, so that one square to a flat face finds all its corners. */
const LEAN = 1e-12;

const ONE = new Vector3(1, 1, 1);
const hulls = new WeakMap<Shape, HullShape>();

/** Whether two matrices differ only by the rounding of single precision. */
export function areClose({ elements: a }: Matrix4, { elements: b }: Matrix4): boolean {
  const size = Math.hypot(a[0], a[1], a[2]);
  return a.every((value, i) => Math.abs(value - b[i]) <= NOISE * (size + Math.abs(value)));
}

/** A matrix as a scale, then a turn, then a shift. Undefined if it shears. */
export function takeApart(
  matrix: Matrix4,
): { position: Vector3; quaternion: Quaternion; scale: Vector3 } | undefined {
  const [position, quaternion, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  matrix.decompose(position, quaternion, scale);
  const isWhole = areClose(matrix, new Matrix4().compose(position, quaternion.normalize(), scale));
  return isWhole ? { position, quaternion, scale } : undefined;
}

function areEqual(a: number, b: number): boolean {
  return Math.abs(a - b) <= NOISE * Math.abs(a);
}

function hullInside(shape: PrimitiveShape): HullShape {
  if (hulls.has(shape)) return hulls.get(shape)!;
  const points: number[] = [];
  const [direction, heading, point] = [new Vector3(), new Vec3(), new Vec3()];
  for (let ring = 0; ring <= MERIDIANS / 2; ring++) {
    for (let meridian = 0; meridian < MERIDIANS; meridian++) {
      const [down, round] = [ring, meridian].map((i) => (2 * Math.PI * i) / MERIDIANS);
      for (let side = 0; side < 4; side++) {
        direction.setFromSphericalCoords(
          1,
          down + (side & 1 ? LEAN : -LEAN),
          round + (side & 2 ? LEAN : -LEAN),
        );
        operationsOf(shape).support(shape, heading.copy(direction), point, 0);
        const { x, y, z } = point.addScaled(heading, shape.convexRadius);
        points.push(x, y, z);
      }
    }
  }
  hulls.set(shape, finish(hullAround(Float64Array.from(points), Infinity))!);
  return hulls.get(shape)!;
}

/** The shape at a scale along its own axes, if that keeps its kind. */
function ofSameKind(shape: Shape, { x, y, z }: Vector3): Shape | undefined {
  if (shape.kind === 'halfSpace') return shape;
  if (shape.kind === 'heightField') return Math.min(x, y, z) > 0 ? stretchedField(shape, x, y, z) : undefined;
  const hasMirrorImage = shape.kind === 'hull' || shape.kind === 'mesh' || shape.kind === 'compound';
  const across = hasMirrorImage ? x : Math.abs(x);
  if (areEqual(across, y) && areEqual(y, z)) return areEqual(y, 1) ? shape : scaledShape(shape, y);
  const { max } = shape.bounds;
  if (shape.kind === 'box') return box([2 * across * max.x, 2 * y * max.y, 2 * z * max.z]);
  if ((shape.kind !== 'cylinder' && shape.kind !== 'cone') || !areEqual(across, z)) return undefined;
  const [radius, height] = [z * shape.bottomRadius, 2 * y * max.y];
  return shape.kind === 'cone'
    ? cone(radius, height)
    : cylinder(radius, height, { radiusTop: z * shape.topRadius });
}

export function movedShape(shape: Shape, matrix: Matrix4): Part {
  const volumeScale = Math.abs(matrix.determinant());
  if (!(volumeScale > 0 && volumeScale < Infinity))
    refuse('scale', 'finite and not 0', new Vector3().setFromMatrixScale(matrix).toArray());
  const apart = takeApart(matrix);
  const scaled = apart && ofSameKind(shape, apart.scale);
  if (scaled) return { shape: scaled, position: apart.position, quaternion: apart.quaternion };
  if (shape.kind === 'halfSpace') refuse('The scale of a half space', 'free of shear', matrix.elements);
  if (shape.kind === 'heightField')
    refuse('The scale of a height field', 'free of shear and mirroring', matrix.elements);
  if (shape.kind === 'compound') {
    const parts = shape.parts.map((part) => {
      const pose = new Matrix4().compose(
        new Vector3().copy(part.position),
        new Quaternion().copy(part.quaternion),
        ONE,
      );
      return {
        ...part,
        position: undefined,
        quaternion: undefined,
        ...movedShape(part.shape, pose.premultiply(matrix)),
      };
    });
    return { shape: compound(parts) };
  }
  const [xx, yx, zx, , xy, yy, zy, , xz, yz, zz] = matrix.elements;
  const map = Object.assign(new Transform(), { xx, yx, zx, xy, yy, zy, xz, yz, zz });
  const faceted = shape.kind === 'hull' || shape.kind === 'mesh' ? shape : hullInside(shape);
  return { shape: warpedShape(faceted, map), position: new Vector3().setFromMatrixPosition(matrix) };
}

export function shapeAtScale(shape: Shape, scale: Vector3): Shape {
  return joinParts([movedShape(shape, new Matrix4().scale(scale))]);
}

/** Remembers its last answer, since a component offers its shape on every render. */
export class ScaledShape {
  private last?: { shape: Shape; scale: Vector3; scaled: Shape };

  of(shape: Shape, scale: Vector3): Shape {
    const { last } = this;
    if (last?.shape === shape && last.scale.equals(scale)) return last.scaled;
    this.last = { shape, scale: scale.clone(), scaled: shapeAtScale(readShape('shape', shape), scale) };
    return this.last.scaled;
  }
}
