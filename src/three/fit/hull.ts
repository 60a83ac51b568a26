import type { Object3D } from 'three';
import { convexHull, hullAround, type HullOptions } from '../../engine/shapes/hull/convex-hull.js';
import type { HullShape } from '../../engine/shapes/shape.js';
import { modelOf, placedPoints, type Model, type Placement } from './model.js';

/** The vertices of a geometry's own hull, which are all that any hull around it needs. */
export function outerPoints({ data }: Placement): Float64Array {
  return (data.outerPoints ??= hullAround(data.vertices, Infinity)?.core.vertices ?? data.vertices);
}

export function hullOfModel(model: Model, { maxVertices }: HullOptions = {}): HullShape {
  return model.remember(['hull', maxVertices, ...model.scale], () =>
    convexHull(placedPoints(model.scaled(), outerPoints), { maxVertices }),
  );
}

/** `shapeFromObject(object, 'hull')` for components that should not ship the other kinds. */
export function hullOfObject(object: Object3D, options?: HullOptions): HullShape {
  return hullOfModel(modelOf(object), options);
}
