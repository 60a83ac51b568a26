import type { ThreeEvent } from '@react-three/fiber';
import type { Meta, StoryObj } from '@storybook/react-vite';
import { useState } from 'react';
import { Box, Grabbable, Sphere, type VectorInput } from 'react-three-bodies';
import { waitForStep } from 'react-three-bodies/storybook';
import type { Ray } from 'three';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { Label } from '../look/label.js';
import { accent, palette } from '../look/palette.js';

const SIZE = 0.5;

function Blocks({ rows }: { rows: number }) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: rows - row }, (_, column) => (
      <Box
        key={`${row} ${column}`}
        args={[SIZE, SIZE, SIZE]}
        position={[1.16 * SIZE * (column - (rows - row - 1) / 2), SIZE * (row + 0.5), 0]}
        castShadow
        receiveShadow
      >
        <meshStandardMaterial color={accent(row)} />
      </Box>
    )),
  );
}

function Cannonball({ from, velocity }: { from: [number, number, number]; velocity: VectorInput }) {
  return (
    <Sphere
      args={[0.5]}
      position={from}
      linearVelocity={velocity}
      density={4}
      angularDamping={1.5}
      castShadow
    >
      <meshStandardMaterial color={palette.ink} roughness={0.35} />
    </Sphere>
  );
}

function Target({ rows, speed }: { rows: number; speed: number }) {
  const [shots, setShots] = useState<Ray[]>([]);
  const shoot = (event: ThreeEvent<MouseEvent>) => {
    event.stopPropagation();
    const wasDragging = event.delta > 3;
    if (!wasDragging) setShots([...shots, event.ray.clone()]);
  };
  return (
    <group onClick={shoot}>
      <Floor />
      {/* The default force lifts a box, but would not pull one from under the others. */}
      <Grabbable maxForce={80}>
        <Blocks rows={rows} />
      </Grabbable>
      {shots.map(({ origin, direction }, index) => (
        <Cannonball key={index} from={origin.toArray()} velocity={direction.clone().multiplyScalar(speed)} />
      ))}
      <Label position={[0, 0, 1.4]} text="Click to throw a ball, or drag a box" />
    </group>
  );
}

export default {
  title: 'Basics/Pyramid',
  args: { rows: 10 },
  argTypes: { rows: slider(2, 24) },
  parameters: {
    physics: { camera: { position: [5, 5, 9.8], target: [0.3, 1.9, 0] }, restartOnArgs: true },
  },
} satisfies Meta;

export const KnockItDown: StoryObj<typeof Target> = {
  name: 'Knock it down',
  args: { speed: 30 },
  argTypes: { speed: slider(15, 200) },
  parameters: { screenshot: { step: 60 } },
  render: (args) => <Target {...args} />,
};

/** The `play` function holds the moment of impact. Drag the timeline to go either way from there. */
export const Impact: StoryObj<typeof Blocks> = {
  parameters: { physics: { steps: 180 }, screenshot: { step: 44, overlay: { contacts: true } } },
  render: (args) => (
    <>
      <Floor />
      <Blocks {...args} />
      <Cannonball from={[-1.5, 2, -6]} velocity={[3, 2.5, 12]} />
    </>
  ),
  play: ({ canvasElement }) => waitForStep(44, { within: canvasElement }),
};
