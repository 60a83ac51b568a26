export { boundsOf, type Bounds } from './bounds-of.js';
export { distanceBetween, type DistanceOptions } from './distance-between.js';
export { gapAlong, type Gap, type GapOptions } from './gap-along.js';
export { overlapsIn, type OverlapsInOptions, type PairOverlap } from './overlaps-in.js';
export { sweptShape, type Swing, type Travel } from './swept-shape.js';
