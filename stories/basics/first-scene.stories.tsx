import type { Meta, StoryObj } from '@storybook/react-vite';
import { Body, Box, ConvexHull, Sphere } from 'react-three-bodies';
import { slider } from '../look/controls.js';
import { gemPoints } from '../look/gem.js';
import { palette } from '../look/palette.js';

const gem = gemPoints(1, 18, 0.6);

/** Any meshes will do: `<Body>` fits a collider to them. */
function Stool() {
  return (
    <>
      <mesh position={[0, 1.1, 0]} castShadow receiveShadow>
        <cylinderGeometry args={[0.65, 0.65, 0.16]} />
        <meshStandardMaterial color={palette.wood} />
      </mesh>
      {[0, 1, 2, 3].map((leg) => (
        <group key={leg} rotation={[0, (leg * Math.PI) / 2, 0]}>
          <mesh position={[0.5, 0.53, 0]} rotation={[0, 0, 0.15]} castShadow>
            <boxGeometry args={[0.11, 1.06, 0.11]} />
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
      <Box type="fixed" args={[6.5, 0.3, 4.5]} position={[0, -0.15, 0]} receiveShadow>
        <meshStandardMaterial color={palette.chalk} />
      </Box>
      <Box position={[-1.9, height - 1, 0.4]} rotation={[0.2, 0.4, 0.3]} castShadow receiveShadow>
        <meshStandardMaterial color={palette.amber} />
      </Box>
      <Sphere args={[0.5]} position={[0.5, height, 1.2]} restitution={restitution} castShadow>
        <meshStandardMaterial color={palette.coral} roughness={0.4} />
      </Sphere>
      <ConvexHull points={gem} position={[2, height, -0.2]} castShadow>
        <meshStandardMaterial color={palette.teal} roughness={0.5} />
      </ConvexHull>
      <Body position={[-0.2, height - 1.5, -0.9]} rotation={[0.1, 0.3, -0.15]}>
        <Stool />
      </Body>
    </>
  );
}

export default {
  title: 'Basics/First scene',
  component: Scene,
  args: { height: 3, restitution: 0.7 },
  argTypes: { height: slider(2, 6, 0.1), restitution: slider(0, 1, 0.05) },
  parameters: {
    physics: { camera: { position: [4.5, 4.2, 8.5], target: [0, 0.5, 0] }, restartOnArgs: true },
    screenshot: { step: 100, overlay: true },
  },
} satisfies Meta<typeof Scene>;

export const FirstScene: StoryObj = { name: 'First scene' };
