import { useThree } from '@react-three/fiber';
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

function limitOrbit(controls: OrbitControls): void {
  controls.minAzimuthAngle = 0;
  controls.maxAzimuthAngle = Math.PI / 2;
  controls.maxPolarAngle = 1.25;
}

/** Keeps the camera in front of the scene. */
export function ShopView(): null {
  const controls = useThree((state) => state.controls);
  useLayoutEffect(() => {
    if (controls) limitOrbit(controls as OrbitControls);
  }, [controls]);
  return null;
}
