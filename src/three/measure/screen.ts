import type { Camera, Vector3 } from 'three';

/** What the scene is seen through. Fiber's state is one. */
export interface View {
  readonly camera: Camera;
  /** The canvas, in CSS pixels. */
  readonly size: { readonly width: number; readonly height: number };
}

/** How many world units one CSS pixel covers at a point, with any kind of camera. */
export function pixelSizeAt(point: Vector3, { camera, size }: View): number {
  const beside = point.clone().project(camera);
  beside.y += 2 / size.height;
  return beside.unproject(camera).distanceTo(point);
}
