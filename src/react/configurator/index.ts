export { Clearance, type ClearanceProps } from './clearance.js';
export type { LengthUnit } from './dimension-line.js';
export type { DraggableProps, DragMode, DragPose, DragState } from './drag-types.js';
export { Draggable, useDragState } from './draggable.js';
export { useClearance, useOverlaps } from './measure-hooks.js';
