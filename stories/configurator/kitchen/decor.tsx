/** What the room looks like: tiles, plaster, a window and daylight. */
import { useMemo, useRef, type ReactElement } from 'react';
import { Body, useOverlaps, type RigidBody } from 'react-three-bodies';
import type { PhysicsStageProps } from 'react-three-bodies/storybook';
import { DataTexture, RepeatWrapping, Shape, SRGBColorSpace, Vector2, type Texture } from 'three';
import { Block } from '../parts.js';
import { SHOP_STAGE, ShopView } from '../shop-view.js';
import { WINDOW_ZONE } from './bodies.js';
import { CEILING, FAR_WALLS, FLOOR, WINDOW, type Outline } from './layout.js';

export const STAGE: PhysicsStageProps = {
  ...SHOP_STAGE,
  camera: { position: [7.1, 6.6, 9.7], target: [2.3, 0.75, 1.7], fov: 29 },
};

const PAINT = '#fbf8f2';

// prettier-ignore
const KERB: Outline = [
  [4.8, -0.12], [4.92, -0.12], [4.92, 2.52], [3.32, 2.52], [3.32, 3.92], [-0.12, 3.92],
  [-0.12, 3.8], [3.2, 3.8], [3.2, 2.4], [4.8, 2.4],
];

/** Squares of 40 cm, in two shades. */
const TILES = new DataTexture(
  new Uint8Array([0, 1, 1, 0].flatMap((isDark) => (isDark ? [222, 205, 181, 255] : [236, 225, 206, 255]))),
  2,
  2,
);
Object.assign(TILES, {
  wrapS: RepeatWrapping,
  wrapT: RepeatWrapping,
  colorSpace: SRGBColorSpace,
  needsUpdate: true,
});
TILES.repeat.setScalar(1.25);

interface SlabProps {
  outline: Outline;
  bottom: number;
  top: number;
  color?: string;
  map?: Texture;
}

function Slab({ outline, bottom, top, ...paint }: SlabProps): ReactElement {
  const args = useMemo<[Shape, object]>(
    () => [
      new Shape(outline.map(([x, z]) => new Vector2(x, z))),
      { depth: top - bottom, bevelEnabled: false },
    ],
    [outline, bottom, top],
  );
  return (
    <mesh position-y={top} rotation-x={Math.PI / 2} receiveShadow>
      <extrudeGeometry args={args} />
      <meshLambertMaterial {...paint} />
    </mesh>
  );
}

/** Its pane turns red while a unit is in front of it. */
function Window(): ReactElement {
  const zone = useRef<RigidBody>(null);
  const isBlocked = useOverlaps(zone, { depth: false }).length > 0;
  const { centre, width, sill, top } = WINDOW;
  const height = top - sill;
  return (
    <>
      <Body {...WINDOW_ZONE} bodyRef={zone} />
      <group position={[centre, sill + height / 2, 0]}>
        <mesh position-z={0.002}>
          <planeGeometry args={[width, height]} />
          <meshBasicMaterial color={isBlocked ? '#f4a9a0' : '#d5ebf5'} />
        </mesh>
        {[-1, 0, 1].map((side) => (
          <Block
            key={side}
            size={[0.045, height, 0.02]}
            position-x={side * (width / 2 - 0.022)}
            color={PAINT}
          />
        ))}
        {[-1, 1].map((side) => (
          <Block key={side} size={[width, 0.05, 0.024]} position-y={(side * height) / 2} color={PAINT} />
        ))}
      </group>
    </>
  );
}

/** The far walls are drawn whole; the near ones are cut away, as in a doll's house. */
export function Decor(): ReactElement {
  return (
    <>
      <ShopView />
      <hemisphereLight args={['#ffffff', '#f0e6d8', 2.05]} />
      <directionalLight
        position={[5, 8, 6.5]}
        color="#fff4e2"
        intensity={1.4}
        castShadow
        shadow-mapSize={1024}
        shadow-normalBias={0.02}
        shadow-radius={3}
      >
        <orthographicCamera attach="shadow-camera" args={[-3, 4.5, 3, -3.5, 4, 14]} />
      </directionalLight>
      <Slab outline={FLOOR} bottom={-0.14} top={0} map={TILES} />
      <Slab outline={KERB} bottom={-0.14} top={0.06} color={PAINT} />
      {Object.values(FAR_WALLS).map((outline, i) => (
        <Slab
          key={i}
          outline={outline}
          bottom={-0.14}
          top={CEILING}
          color={i === 1 ? '#dba88c' : '#f5e9d8'}
        />
      ))}
      <Window />
    </>
  );
}
