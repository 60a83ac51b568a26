import type { ReactElement } from 'react';
import type { PhysicsStageProps } from 'react-three-bodies/storybook';
import { Block } from '../parts.js';
import { SHOP_STAGE, ShopView } from '../shop-view.js';
import { CARTON } from './goods.js';

/** The bench's top, which is centred on the origin. */
export const BENCH = { width: 780, depth: 580 };

export const STAGE: PhysicsStageProps = {
  ...SHOP_STAGE,
  camera: { position: [120, 1200, 940], target: [0, 20, -30], fov: 30 },
};

/** The packing bench and its light, in millimetres. */
export function Bench(): ReactElement {
  return (
    <>
      <ShopView />
      <hemisphereLight args={['#ffffff', '#e2d8ca', 2]} />
      <directionalLight
        position={[-500, 1000, 400]}
        intensity={1.35}
        castShadow
        shadow-mapSize={1024}
        shadow-normalBias={3}
        shadow-radius={3}
      >
        <orthographicCamera attach="shadow-camera" args={[-550, 550, 550, -550, 500, 2000]} />
      </directionalLight>
      <Block
        size={[BENCH.width, 20, BENCH.depth]}
        round={8}
        position={[0, -10 - CARTON.board / 2, 0]}
        color="#dfe5df"
        castShadow={false}
      />
    </>
  );
}
