/** What the room looks like: boards, plaster, a window and daylight. */
import { useEffect, useMemo, type ReactElement } from 'react';
import type { PhysicsStageProps } from 'react-three-bodies/storybook';
import { Color, Float32BufferAttribute, PlaneGeometry, type BufferGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { Block } from '../parts.js';
import { SHOP_STAGE, ShopView } from '../shop-view.js';

/** The inside of the room, in metres, centred on the origin. */
export const ROOM = { width: 5.6, depth: 4.4, height: 2.4, wall: 0.12 };

export const STAGE: PhysicsStageProps = {
  ...SHOP_STAGE,
  camera: { position: [5.8, 7.2, 9.6], target: [0, 0.45, 0], fov: 30 },
};

const { width, depth, height, wall } = ROOM;
const BOARD = { width: 0.2, length: 1.4, joint: 0.005 };
const PAINT = '#fbf8f2';

function layBoards(): BufferGeometry {
  const boards: BufferGeometry[] = [];
  for (let row = 0; row < Math.round(depth / BOARD.width); row++) {
    for (let start = -((row * 0.53) % BOARD.length); start < width; start += BOARD.length) {
      const [from, to] = [Math.max(start, 0), Math.min(start + BOARD.length, width)];
      const board = new PlaneGeometry(to - from - BOARD.joint, BOARD.width - BOARD.joint);
      board
        .rotateX(-Math.PI / 2)
        .translate((from + to - width) / 2, 0, (row + 0.5) * BOARD.width - depth / 2);
      const shade = new Color('#e2c9a4')
        .multiplyScalar(0.93 + ((boards.length * 0.618) % 1) * 0.12)
        .toArray();
      boards.push(
        board.setAttribute('color', new Float32BufferAttribute([shade, shade, shade, shade].flat(), 3)),
      );
    }
  }
  return mergeGeometries(boards);
}

function Window(): ReactElement {
  return (
    <group position={[-width / 2, 1.45, 0.5]} rotation-y={Math.PI / 2}>
      <mesh position-z={0.002}>
        <planeGeometry args={[1.8, 1.1]} />
        <meshBasicMaterial color="#d5ebf5" />
      </mesh>
      {[-0.9, -0.3, 0.3, 0.9].map((x) => (
        <Block key={x} size={[0.045, 1.1, 0.02]} position-x={x} color={PAINT} />
      ))}
      {[-0.57, 0.57].map((y) => (
        <Block key={y} size={[1.88, 0.06, 0.024]} position-y={y} color={PAINT} />
      ))}
    </group>
  );
}

function Rug(): ReactElement[] {
  return ['#e9e2d4', '#c98568', '#e9e2d4'].map((color, i) => (
    <mesh key={i} position={[-0.95, 0.002 + i * 0.001, -0.75]} rotation-x={-Math.PI / 2} receiveShadow>
      <planeGeometry args={[2.4 - i * 0.1, 1.7 - i * 0.1]} />
      <meshLambertMaterial color={color} />
    </mesh>
  ));
}

/** The two far walls are drawn whole; the near ones are cut away, as in a doll's house. */
export function Decor(): ReactElement {
  const boards = useMemo(() => layBoards(), []);
  useEffect(() => () => boards.dispose(), [boards]);
  const [x, z] = [(width + wall) / 2, (depth + wall) / 2];
  return (
    <>
      <ShopView />
      <hemisphereLight args={['#ffffff', '#f0e6d8', 2.05]} />
      <directionalLight
        position={[4.5, 7, 2.2]}
        color="#fff4e2"
        intensity={1.4}
        castShadow
        shadow-mapSize={1024}
        shadow-normalBias={0.03}
        shadow-radius={3}
      >
        <orthographicCamera attach="shadow-camera" args={[-4, 4, 4, -4, 3, 14]} />
      </directionalLight>
      <mesh geometry={boards} receiveShadow>
        <meshLambertMaterial vertexColors />
      </mesh>
      <Block
        size={[width + 2 * wall, 0.14, depth + 2 * wall]}
        position-y={-0.072}
        color="#bfa47e"
        castShadow={false}
        receiveShadow={false}
      />
      <Block
        size={[width + 2 * wall, height, wall]}
        position={[0, height / 2, -z]}
        color="#c3d3c6"
        castShadow={false}
      />
      <Block size={[wall, height, depth]} position={[-x, height / 2, 0]} color="#f3ebdd" castShadow={false} />
      <Block size={[width + 2 * wall, 0.06, wall]} position={[0, 0.03, z]} color={PAINT} castShadow={false} />
      <Block size={[wall, 0.06, depth]} position={[x, 0.03, 0]} color={PAINT} castShadow={false} />
      <Block size={[width, 0.1, 0.008]} position={[0, 0.05, -depth / 2]} color={PAINT} castShadow={false} />
      <Block size={[0.008, 0.1, depth]} position={[-width / 2, 0.05, 0]} color={PAINT} castShadow={false} />
      <Window />
      <Rug />
    </>
  );
}
