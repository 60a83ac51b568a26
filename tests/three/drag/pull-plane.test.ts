import { type Camera, OrthographicCamera, PerspectiveCamera, Raycaster, Vector2, Vector3 } from 'three';
import { expect, test } from 'vitest';
import type { GrabPlane } from '../../../src/three/drag/grab-types.js';
import { PullPlane } from '../../../src/three/drag/pull-plane.js';

/** Presses the origin from `height` above z = 10. Returns where a pointer aims, in coordinates from -1 to 1. */
function press(plane: GrabPlane, camera: Camera, height: number): (x: number, y: number) => Vector3 {
  camera.position.set(0, height, 10);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const rayAt = (x: number, y: number) => {
    const raycaster = new Raycaster();
    raycaster.setFromCamera(new Vector2(x, y), camera);
    return raycaster.ray;
  };
  const pullPlane = new PullPlane(plane, new Vector3(), rayAt(0, 0), camera);
  return (x, y) => {
    const point = new Vector3(NaN, NaN, NaN);
    pullPlane.aim(rayAt(x, y), point);
    return point;
  };
}

const cameras = [new PerspectiveCamera(50), new OrthographicCamera(-5, 5, 5, -5)];

test.each(cameras)('with a $type, the point stays under the pointer in every plane', (camera) => {
  for (const plane of ['camera', 'xz', 'xy'] as const) {
    const { x, y } = press(plane, camera, 6)(0.4, -0.3).project(camera);
    expect(Math.hypot(x - 0.4, y + 0.3)).toBeLessThan(1e-9);
  }
});

test('up to the horizon and over it, the point goes steadily away and then stays within reach', () => {
  const aim = press('xz', cameras[0], 2);
  let last = aim(0, 0);
  for (let y = 0.002; y <= 1; y += 0.002) {
    const point = aim(0, y);
    expect(point.y).toBeCloseTo(0, 9);
    expect(point.z).toBeLessThan(0);
    expect(point.distanceTo(last)).toBeLessThan(1);
    expect(point.length()).toBeLessThan(35);
    last = point;
  }
});

test.each(cameras)('a plane that a $type sees edge on leaves only the line across the screen', (camera) => {
  for (const height of [0, 0.3]) {
    const { x, y, z } = press('xz', camera, height)(0.4, 0.5);
    expect(x).toBeGreaterThan(1.5);
    expect(Math.hypot(y, z)).toBeLessThan(0.1);
  }
});
