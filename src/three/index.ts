export {
  shapeFromGeometry,
  shapeFromObject,
  type ColliderKind,
  type FitOptions,
  type GeometryFitOptions,
} from './fit/shape-from.js';
