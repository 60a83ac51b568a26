import { readShape } from '../shapes/read-shape.js';
import type { Shape } from '../shapes/shape.js';
import { type OwnBytes, pack, type SavedBytes, unpack } from './container.js';
import { ShapeList, type ShapeRecord, readShapes } from './shapes/shape-list.js';

/** A shape as bytes, which can be stored, shipped or sent to another thread. Every later release opens them. */
export function saveShape(shape: Shape): OwnBytes {
  const shapes = new ShapeList();
  shapes.add(readShape('shape', shape));
  return pack('shape', { shapes: shapes.finish() });
}

/** The shape that `saveShape` was given, to the bit. No hull or mesh tree is built again. */
export function loadShape(bytes: SavedBytes): Shape {
  return unpack('shape', bytes, ({ shapes }: { shapes: ShapeRecord[] }) =>
    readShape('The last shape', readShapes(shapes).at(-1)),
  );
}
