export type { ColliderKind, FitOptions, GeometryFitOptions } from './fit/fit-options.js';
export { shapeFromGeometry, shapeFromObject } from './fit/shape-from.js';
export { type AsyncFitOptions, shapeFromObjectAsync, type UseShapeOptions } from './fit/shape-from-async.js';
