import type { Meta, StoryObj } from '@storybook/react-vite';
import { Box, ConvexHull, Cylinder, Debug, Sphere, type DebugProps } from 'react-three-bodies';
import { gemPoints } from '../look/gem.js';
import { palette } from '../look/palette.js';

const gem = gemPoints(2, 12, 0.55);

/** Pale, so that the overlay's colours stand out. */
const clay = <meshStandardMaterial color={palette.chalk} />;

function Scene(switches: DebugProps) {
  return (
    <>
      <Debug {...switches} />
      <Box name="slab" type="fixed" args={[6.6, 0.3, 3.6]} position={[0, -0.15, 0]} receiveShadow>
        <meshStandardMaterial color={palette.stone} />
      </Box>

      {/* The lower a contact in a stack, the more it carries and the longer its normal. */}
      {[1.1, 0.85, 0.6].map((width, level) => (
        <Box
          key={level}
          args={[width, 0.6, width]}
          position={[-2.2, 0.3 + 0.6 * level, 0.3]}
          rotation={[0, 0.4 * level, 0]}
          castShadow
        >
          {clay}
        </Box>
      ))}
      <Cylinder args={[0.45, 0.45, 0.9]} position={[0.9, 0.45, -0.8]} castShadow>
        {clay}
      </Cylinder>
      <Box args={[2.4, 0.1, 0.7]} position={[-0.1, 0.7, -0.8]} rotation={[0, 0, 0.5]} friction={1} castShadow>
        {clay}
      </Box>
      <ConvexHull points={gem} position={[0.9, 0.7, 1.1]} castShadow>
        {clay}
      </ConvexHull>
      <Sphere args={[0.4]} position={[2.3, 2, 0.2]} restitution={0.95} castShadow>
        {clay}
      </Sphere>
    </>
  );
}

const off = { bounds: false, pairs: false, tree: false, velocities: false, joints: false, stats: false };

export default {
  title: 'Basics/Overlay',
  component: Scene,
  args: { contacts: false, colliders: false, ...off },
  parameters: {
    physics: { camera: { position: [1.6, 4.9, 8.2], target: [0, 0.45, 0] } },
    screenshot: { step: 150 },
  },
} satisfies Meta<typeof Scene>;

export const Contacts: StoryObj = { args: { contacts: true, colliders: true, velocities: true } };

export const Broadphase: StoryObj = { args: { bounds: true, pairs: true, tree: true, stats: true } };
