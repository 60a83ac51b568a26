import { type Box2, type Camera, type PerspectiveCamera, Vector2, Vector4 } from 'three';
import type { Vector } from '../../engine/index.js';

/** What is seen of a line, in CSS pixels from the canvas's top left corner. */
export interface ScreenLine {
  readonly from: Vector2;
  readonly to: Vector2;
  /** The line's middle, or the point nearest to that which is seen. */
  readonly middle: Vector2;
  /** The part of the canvas that shows its scene. */
  readonly bounds: Box2;
}

/** Projects a line into a viewport, and cuts it to what the camera sees on the canvas. Null if that is nothing. */
export function projectLine(
  ends: readonly Vector[],
  camera: Camera,
  viewport: Box2,
  canvas: Box2,
): ScreenLine | null {
  const bounds = viewport.clone().intersect(canvas);
  if (bounds.isEmpty()) return null;
  const { near = 0, far = Infinity } = camera as Partial<PerspectiveCamera>;
  const [centre, size] = [viewport.getCenter(new Vector2()), viewport.getSize(new Vector2())];
  // x and y are pixels times w. z is the distance in front of the camera, since projected depth may run either way.
  const [a, b] = ends.map(({ x, y, z }) => {
    const point = new Vector4(x, y, z, 1).applyMatrix4(camera.matrixWorldInverse);
    const ahead = -point.z;
    const { x: across, y: up, w } = point.applyMatrix4(camera.projectionMatrix);
    return new Vector4(centre.x * w + (across * size.x) / 2, centre.y * w - (up * size.y) / 2, ahead, w);
  });
  const { min, max } = bounds;
  const [insideA, insideB] = [a, b].map(({ x, y, z, w }) => [
    x - min.x * w,
    max.x * w - x,
    y - min.y * w,
    max.y * w - y,
    z - near,
    far - z,
  ]);

  let [first, last] = [0, 1];
  for (const [side, start] of insideA.entries()) {
    const end = insideB[side];
    if (!(start >= 0 || end >= 0)) return null;
    if (start < 0) first = Math.max(first, start / (start - end));
    if (end < 0) last = Math.min(last, start / (start - end));
  }
  if (first > last) return null;
  const [from, to, middle] = [first, last, Math.min(Math.max(0.5, first), last)].map((share) => {
    const { x, y, w } = a.clone().lerp(b, share);
    return new Vector2(x / w, y / w);
  });
  return { from, to, middle, bounds };
}
