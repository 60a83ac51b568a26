export type { ColliderKind, FitOptions, GeometryFitOptions } from './fit/fit-options.js';
export { shapeFromGeometry, shapeFromObject } from './fit/shape-from.js';
