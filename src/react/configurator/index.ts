export { Clearance, type ClearanceProps } from './clearance.js';
export type { LengthUnit } from '../../three/measure/dimension-line.js';
export type { DraggableProps, DragMode, DragPose, DragState } from '../../three/drag/drag-types.js';
export { Draggable, useDragState } from './draggable.js';
export { useClearance, useOverlaps } from './measure-hooks.js';
