export { dropDown } from './drop-down.js';
export { findFreePosition } from './find-free-position.js';
export { overlapsOf } from './measure.js';
export type * from './placement-types.js';
export { resizeTo, type ResizeOptions, type ResizeResult } from './resize-to.js';
export { slideTo } from './slide-to.js';
export { snapToNearby } from './snap-to-nearby.js';
export { turnTo } from './turn-to.js';
