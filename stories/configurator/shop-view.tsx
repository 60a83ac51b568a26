import { useThree, type Camera } from '@react-three/fiber';
import { useLayoutEffect } from 'react';
import type { PhysicsStageProps } from 'react-three-bodies/storybook';
import { NoToneMapping } from 'three';
import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** A shop draws only when something changes, in its own light and in the products' true colours. */
export const SHOP_STAGE: PhysicsStageProps = {
  canvas: { frameloop: 'demand', gl: { toneMapping: NoToneMapping } },
  lights: false,
  toolbar: false,
};

function setZoom(camera: Camera, zoom: number): void {
  camera.zoom = zoom;
  camera.updateProjectionMatrix();
}

function limitOrbit(controls: OrbitControls): void {
  controls.minAzimuthAngle = 0;
  controls.maxAzimuthAngle = Math.PI / 2;
  controls.maxPolarAngle = 1.25;
}

/** Keeps the camera in front of the scene, and all of the scene in view on a canvas narrower than `aspect`. */
export function ShopView({ aspect }: { aspect: number }): null {
  const { camera, controls, size, invalidate } = useThree();
  useLayoutEffect(() => {
    setZoom(camera, Math.min(1, size.width / size.height / aspect));
    if (controls) limitOrbit(controls as OrbitControls);
    invalidate();
  }, [aspect, camera, controls, invalidate, size]);
  return null;
}
