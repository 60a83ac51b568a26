import type { Meta, StoryObj } from '@storybook/react-vite';
import { Box, Sphere } from 'react-three-bodies';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { Hint } from '../look/hint.js';
import { Label } from '../look/label.js';
import { accent, palette } from '../look/palette.js';
import { viewOf } from '../look/view.js';

const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** A block slides when its friction is less than the tangent of the slope. */
function Ramps({ degrees }: { degrees: number }) {
  return [0.1, 0.25, 0.35, 0.42, 0.7].map((friction, lane) => (
    <group key={lane} position={[1.3 * (lane - 2), 0, 1.2]}>
      <group rotation={[radians(degrees), 0, 0]}>
        {/* A pair's friction is the geometric mean of its two, so ramp and block are given the same. */}
        <Box
          type="fixed"
          args={[1, 0.1, 4.5]}
          position={[0, -0.05, -2.25]}
          friction={friction}
          castShadow
          receiveShadow
        >
          <meshStandardMaterial color={palette.wood} />
        </Box>
        <Box args={[0.6, 0.35, 0.6]} position={[0, 0.175, -4]} friction={friction} castShadow>
          <meshStandardMaterial color={accent(lane)} />
        </Box>
        <Label position={[0, 0.7, -4.6]} text={friction} />
      </group>
      <Box type="fixed" args={[1, 0.4, 0.2]} position={[0, 0.2, 1.5]} castShadow>
        <meshStandardMaterial color={palette.walnut} />
      </Box>
    </group>
  ));
}

/** A ball comes back to its height times the square of its restitution. */
function Balls({ height }: { height: number }) {
  return [0, 0.4, 0.6, 0.8, 0.95].map((restitution, lane) => (
    <group key={lane} position={[1.3 * (lane - 2), 0, 0]}>
      <Sphere args={[0.35]} position={[0, height + 0.35, 0]} restitution={restitution} castShadow>
        <meshStandardMaterial color={accent(lane)} roughness={0.4} />
      </Sphere>
      <Label position={[0, 0, 1.2]} text={restitution} />
    </group>
  ));
}

export default {
  title: 'Basics/Friction and bounce',
  parameters: { physics: { restartOnArgs: true } },
} satisfies Meta;

export const Friction: StoryObj<typeof Ramps> = {
  args: { degrees: 25 },
  argTypes: { degrees: slider(5, 40) },
  parameters: {
    physics: {
      camera: ({ degrees }: { degrees: number }) =>
        viewOf(
          [3.8, 4, 7.6],
          [
            [-3.1, -0.4, -2],
            [3.1, 0, 2.8],
          ],
          [
            [-3.1, 0, -3.3],
            [3.1, 0.7 + 4.6 * Math.sin(radians(degrees)), -2],
          ],
        ),
    },
    screenshot: { step: 85 },
  },
  render: (args) => (
    <>
      <Floor />
      <Ramps {...args} />
      <Hint
        text={`A block slides if its friction is below tan ${args.degrees}° = ${Math.tan(radians(args.degrees)).toFixed(2)}`}
      />
    </>
  ),
};

export const Bounce: StoryObj<typeof Balls> = {
  args: { height: 3 },
  argTypes: { height: slider(0.5, 4, 0.1) },
  parameters: {
    physics: {
      camera: ({ height }: { height: number }) =>
        viewOf(
          [0, 2, 8.8],
          [
            [-3, -0.4, -0.4],
            [3, height + 0.7, 1.2],
          ],
        ),
    },
    screenshot: { step: 76 },
  },
  render: (args) => (
    <>
      <Floor />
      <Balls {...args} />
      <Hint text="Each number is a ball's restitution" />
    </>
  ),
};
