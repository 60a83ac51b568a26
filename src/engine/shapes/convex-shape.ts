import type { ConvexShape, HullShape, PrimitiveShape, Shape } from './shape.js';

type Optional = 'convexRadius' | 'bottomRadius' | 'topRadius' | 'points';
type Fields = Omit<HullShape, 'kind' | Optional> & Partial<Pick<HullShape, Optional>>;

const NO_POINTS: readonly number[] = [];

/** The one maker of convex shapes. For speed, all get the same fields in the same order, and so one hidden class. */
export function convexShape<Kind extends ConvexShape['kind']>(
  kind: Kind,
  fields: Fields,
): Required<Fields> & { kind: Kind } {
  return {
    kind,
    volume: fields.volume,
    mass: fields.mass,
    bounds: fields.bounds,
    innerRadius: fields.innerRadius,
    outerRadius: fields.outerRadius,
    convexRadius: fields.convexRadius ?? 0,
    core: fields.core,
    bottomRadius: fields.bottomRadius ?? 0,
    topRadius: fields.topRadius ?? 0,
    points: fields.points ?? NO_POINTS,
  };
}

export function isConvex(shape: Shape): shape is PrimitiveShape | HullShape {
  const { kind } = shape;
  return kind !== 'mesh' && kind !== 'compound' && kind !== 'halfSpace' && kind !== 'heightField';
}
