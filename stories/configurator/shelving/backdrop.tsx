import type { ReactElement } from 'react';
import type { PhysicsStageProps } from 'react-three-bodies/storybook';
import { Block } from '../parts.js';
import { SHOP_STAGE, ShopView } from '../shop-view.js';
import { UPRIGHT } from './sizes.js';

export const STAGE: PhysicsStageProps = {
  ...SHOP_STAGE,
  camera: { position: [900, 2900, 6000], target: [0, 800, 0], fov: 22 },
};

const BACK = -UPRIGHT.depth / 2;

/** The wall, the floor and their light. */
export function Backdrop(): ReactElement {
  return (
    <>
      <ShopView />
      <hemisphereLight args={['#ffffff', '#f0e6d8', 2.2]} />
      <directionalLight
        position={[1300, 3000, 3600]}
        color="#fff4e2"
        intensity={1.1}
        castShadow
        shadow-mapSize={1024}
        shadow-normalBias={8}
        shadow-radius={3}
      >
        <orthographicCamera attach="shadow-camera" args={[-2000, 2000, 2200, -900, 2000, 7000]} />
      </directionalLight>
      <Block size={[2860, 1800, 60]} position={[0, 900, BACK - 30]} color="#d5e0d6" castShadow={false} />
      <Block size={[2860, 50, 720]} position={[0, -25, BACK + 300]} color="#e6d3b5" castShadow={false} />
    </>
  );
}
