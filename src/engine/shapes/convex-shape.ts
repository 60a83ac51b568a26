import type { ConvexShape, HullShape } from './shape.js';

type Optional = 'rounding' | 'bottomRadius' | 'topRadius' | 'points';
type Fields = Omit<HullShape, 'kind' | 'algorithms' | 'rim' | 'axial' | Optional> &
  Partial<Pick<HullShape, Optional>>;

const NO_POINTS: readonly number[] = [];

/** The one maker of convex shapes: with the same fields in the same order, hot code reads them all alike. */
export function convexShape<Kind extends ConvexShape['kind']>(
  kind: Kind,
  fields: Fields,
): Required<Fields> & { kind: Kind; rim: undefined; axial: undefined } {
  return {
    kind,
    volume: fields.volume,
    mass: fields.mass,
    bounds: fields.bounds,
    innerRadius: fields.innerRadius,
    outerRadius: fields.outerRadius,
    rounding: fields.rounding ?? 0,
    core: fields.core,
    bottomRadius: fields.bottomRadius ?? 0,
    topRadius: fields.topRadius ?? 0,
    rim: undefined,
    axial: undefined,
    points: fields.points ?? NO_POINTS,
  };
}
