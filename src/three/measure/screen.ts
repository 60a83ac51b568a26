import type { RootState } from '@react-three/fiber';
import type { Vector3 } from 'three';

/** How many world units one CSS pixel covers at a point, with any kind of camera. */
export function pixelSizeAt(point: Vector3, { camera, size }: RootState): number {
  const beside = point.clone().project(camera);
  beside.y += 2 / size.height;
  return beside.unproject(camera).distanceTo(point);
}
