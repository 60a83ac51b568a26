export { Clearance, type ClearanceProps } from './clearance.js';
export type { BodyOrRef } from '../../three/body-or-ref.js';
export type { LengthUnit } from '../../three/measure/length-units.js';
export type {
  DragCommit,
  DraggableHandle,
  DragMode,
  DragPose,
  DragRefusal,
  DragReport,
  DragSide,
  DragState,
  MovedBody,
} from '../../three/drag/drag-types.js';
export { Draggable, type DraggableProps, useDragState } from './draggable.js';
export { useClearance, useOverlaps } from './measure-hooks.js';
