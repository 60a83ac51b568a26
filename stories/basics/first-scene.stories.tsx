import type { Meta, StoryObj } from '@storybook/react-vite';
import { Body, Box, ConvexHull, Sphere } from 'react-three-bodies';
import { slider } from '../look/controls.js';
import { gemPoints } from '../look/gem.js';
import { palette } from '../look/palette.js';
import { viewOf } from '../look/view.js';

const gem = gemPoints(3, 14, 0.6);

/** Any meshes will do: `<Body>` fits a collider to them. */
function Stool() {
  return (
    <>
      <mesh position={[0, 0.8, 0]} castShadow receiveShadow>
        <cylinderGeometry args={[0.7, 0.7, 0.14]} />
        <meshStandardMaterial color={palette.wood} />
      </mesh>
      {[0, 1, 2, 3].map((leg) => (
        <group key={leg} rotation={[0, (leg * Math.PI) / 2, 0]}>
          <mesh position={[0.6, 0.39, 0]} rotation={[0, 0, 0.25]} castShadow>
            <boxGeometry args={[0.12, 0.8, 0.12]} />
            <meshStandardMaterial color={palette.walnut} />
          </mesh>
        </group>
      ))}
    </>
  );
}

/** Put this inside `<Canvas><World>…</World></Canvas>`. */
function Scene({ height, restitution }: { height: number; restitution: number }) {
  return (
    <>
      <Box type="fixed" args={[6.5, 0.3, 4.2]} position={[0, -0.15, 0]} receiveShadow>
        <meshStandardMaterial color={palette.stone} />
      </Box>
      <Box position={[-1.9, height - 1, 0.4]} rotation={[0.2, 0.4, 0.3]} castShadow receiveShadow>
        <meshStandardMaterial color={palette.amber} />
      </Box>
      <Sphere args={[0.5]} position={[1.2, height, 1.4]} restitution={restitution} castShadow>
        <meshStandardMaterial color={palette.coral} roughness={0.4} />
      </Sphere>
      <ConvexHull points={gem} position={[1.8, height - 1.5, -0.7]} angularDamping={2} castShadow>
        <meshStandardMaterial color={palette.teal} roughness={0.5} />
      </ConvexHull>
      <Body position={[-0.3, height - 1.8, -0.8]} rotation={[0, 0.9, 0]}>
        <Stool />
      </Body>
    </>
  );
}

const camera = ({ height }: { height: number }) =>
  viewOf(
    [2.7, 4.1, 8],
    [
      [-3.25, -0.3, -2.1],
      [3.25, 0, 2.1],
    ],
    [
      [-2.6, 0, 0.4],
      [1.7, height + 0.5, 1.9],
    ],
  );

export default {
  title: 'Basics/First scene',
  component: Scene,
  args: { height: 3, restitution: 0.7 },
  argTypes: { height: slider(2, 6, 0.1), restitution: slider(0, 1, 0.05) },
  parameters: {
    physics: { camera, restartOnArgs: true },
    screenshot: { step: 110, overlay: true },
  },
} satisfies Meta<typeof Scene>;

export const FirstScene: StoryObj = { name: 'First scene' };
