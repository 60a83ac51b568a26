import { readDirection, readFinite, readOffset, readOptions, refuse } from '../../math/input.js';
import { Vec3, type VectorInput } from '../../math/vec3.js';
import { compound } from '../../shapes/compound.js';
import { convexHull } from '../../shapes/hull/convex-hull.js';
import { readShape } from '../../shapes/read-shape.js';
import type { HalfSpaceShape, Shape } from '../../shapes/shape.js';
import { convexCovers } from './convex-covers.js';
import { hingeFrame, swingSlices } from './swing-slices.js';

/** A full turn, and a little for one that was rounded, as to 6.2832. */
const MAX_ANGLE = 2 * Math.PI + 0.01;

/** How a door swings, in its shape's frame. */
export interface Swing {
  /** A point on the hinge. Default: the origin. */
  anchor?: VectorInput;
  /** The hinge's direction. */
  axis: VectorInput;
  /** In radians, anticlockwise seen from the tip of `axis`, up to a full turn either way. */
  angle: number;
}

/** How a drawer slides, in its shape's frame. */
export interface Travel {
  /** From shut to open, in world units. */
  offset: VectorInput;
}

type Bounded = Exclude<Shape, HalfSpaceShape>;

function hullsAround(clouds: readonly (Vec3[] | Float64Array)[]): Shape {
  const parts = clouds.map((points) => ({ shape: convexHull(points) }));
  return parts.length > 1 ? compound(parts) : parts[0].shape;
}

function slide(shape: Bounded, travel: Travel): Shape {
  const offset = readOffset('offset', travel.offset, new Vec3());
  if (offset.isZero()) return shape;
  return hullsAround(
    convexCovers(shape).map((points) =>
      points.flatMap((point) => [point, new Vec3().copy(point).add(offset)]),
    ),
  );
}

function swing(shape: Bounded, { anchor = [0, 0, 0], axis, angle }: Swing): Shape {
  if (Math.abs(readFinite('angle', angle)) > MAX_ANGLE) refuse('angle', 'in radians, from -2π to 2π', angle);
  const hinge = readDirection('axis', axis).scale(angle < 0 ? -1 : 1);
  const frame = hingeFrame(readOffset('anchor', anchor, new Vec3()), hinge);
  if (angle === 0) return shape;
  const pieces = convexCovers(shape).map((points) => points.map((point) => frame.applyInverse(point, point)));
  const point = new Vec3();
  return hullsAround(
    swingSlices(pieces, Math.abs(angle)).map((slice) => {
      const points = Float64Array.from(slice);
      for (let i = 0; i < points.length; i += 3) frame.apply(point, point.load(points, i)).store(points, i);
      return points;
    }),
  );
}

/**
 * The room that a shape needs to swing about a hinge or to slide, in the shape's own frame. It contains the whole
 * sweep and little more. Give it to a sensor that stands where the door or drawer does when shut.
 */
export function sweptShape(shape: Shape, motion: Swing | Travel): Shape {
  readShape('shape', shape);
  if (shape.kind === 'halfSpace') refuse('shape', 'a shape of finite size', shape.kind);
  const given = readOptions<Partial<Swing & Travel>>('sweptShape options', motion, [
    'anchor',
    'axis',
    'angle',
    'offset',
  ]);
  const swings = (given.anchor ?? given.axis ?? given.angle) !== undefined;
  if (swings === (given.offset !== undefined))
    refuse("sweptShape's motion", 'either { anchor, axis, angle } or { offset }', motion);
  return swings ? swing(shape, motion as Swing) : slide(shape, motion as Travel);
}
