import type { Meta, StoryObj } from '@storybook/react-vite';
import { useState } from 'react';
import { Box, Grabbable, Sphere } from 'react-three-bodies';
import { waitForStep } from 'react-three-bodies/storybook';
import { DoubleSide, Vector3 } from 'three';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { Hint } from '../look/hint.js';
import { accent, palette } from '../look/palette.js';
import { useClick } from '../look/use-click.js';
import { viewOf } from '../look/view.js';

const SIZE = 0.5;
const GRAVITY = 9.81;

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

interface Shot {
  from: Vector3;
  to: Vector3;
  speed: number;
}

/** It is thrown a little high, so that it falls on to its mark. */
function Cannonball({ from, to, speed, radius = 0.5 }: Shot & { radius?: number }) {
  const seconds = from.distanceTo(to) / speed;
  const velocity = to.clone().sub(from).setLength(speed);
  velocity.y += (GRAVITY * seconds) / 2;
  return (
    <Sphere
      args={[radius]}
      position={from}
      linearVelocity={velocity}
      density={4}
      angularDamping={1.5}
      rollingFriction={0.3}
      castShadow
    >
      <meshStandardMaterial color={palette.ink} roughness={0.35} />
    </Sphere>
  );
}

function Target({ rows, speed }: { rows: number; speed: number }) {
  const [shots, setShots] = useState<Shot[]>([]);
  const shoot = useClick(({ ray, distance }) => {
    // A mark in the far distance is brought as near as the pyramid.
    const to = ray.at(Math.min(distance, 1.2 * ray.origin.length()), new Vector3());
    setShots([...shots, { from: ray.origin.clone(), to, speed }]);
  });
  return (
    <group onClick={shoot}>
      <Floor />
      {/* The sky, so that a click anywhere hits something. */}
      <mesh visible={false}>
        <sphereGeometry args={[200]} />
        <meshBasicMaterial side={DoubleSide} />
      </mesh>
      {/* The default force lifts a box, but would not pull one from under the others. */}
      <Grabbable maxForce={80}>
        <Blocks rows={rows} />
      </Grabbable>
      {shots.map((shot, index) => (
        <Cannonball key={index} {...shot} />
      ))}
      <Hint text="Click to throw a ball, or drag a box" />
    </group>
  );
}

/** The ball's size and speed suit the pyramid, and it always arrives after half a second. */
function Strike({ rows }: { rows: number }) {
  const speed = 3.2 * Math.sqrt(rows);
  const to = new Vector3(0, 0.4 * SIZE * rows, 0);
  const from = new Vector3(-1, 0, -4).setLength(speed / 2).add(to);
  return (
    <>
      <Floor />
      <Blocks rows={rows} />
      <Cannonball from={from} to={to} speed={speed} radius={0.2 + 0.03 * rows} />
    </>
  );
}

/** Sees the pyramid, and `around` metres of floor in front of it and behind. */
function cameraFor(rows: number, around: number) {
  const half = 0.58 * SIZE * rows + 0.5;
  return viewOf(
    [4.7, 3.1, 9.8],
    [
      [-half, 0, -around],
      [half, 0, around],
    ],
    [
      [0, 0, 0],
      [0, SIZE * (rows + 1), 0],
    ],
  );
}

export default {
  title: 'Basics/Pyramid',
  args: { rows: 10 },
  argTypes: { rows: slider(2, 24) },
  parameters: {
    physics: { restartOnArgs: true },
  },
} satisfies Meta;

export const KnockItDown: StoryObj<typeof Target> = {
  name: 'Knock it down',
  args: { speed: 30 },
  argTypes: { speed: slider(15, 200) },
  parameters: {
    physics: { camera: ({ rows }: { rows: number }) => cameraFor(rows, 1.5) },
    screenshot: { step: 60 },
  },
  render: (args) => <Target {...args} />,
};

/** The `play` function holds the moment of impact. Drag the timeline to go either way from there. */
export const Impact: StoryObj<typeof Blocks> = {
  parameters: {
    physics: { steps: 180, camera: ({ rows }: { rows: number }) => cameraFor(rows, 1 + 0.35 * rows) },
    screenshot: { step: 44, overlay: { contacts: true } },
  },
  render: (args) => <Strike {...args} />,
  play: ({ canvasElement }) => waitForStep(44, { within: canvasElement }),
};
