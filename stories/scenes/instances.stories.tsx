import type { Meta, StoryObj } from '@storybook/react-vite';
import { useMemo } from 'react';
import { InstancedBodies, Sphere } from 'react-three-bodies';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { accent, palette } from '../look/palette.js';
import { viewOf } from '../look/view.js';

const SIDE = 25;
const SPACING = 0.3;

function Cubes({ count }: { count: number }) {
  const instances = useMemo(
    () =>
      Array.from({ length: count }, (_, key) => {
        const x = (key % SIDE) - (SIDE - 1) / 2;
        const z = (Math.floor(key / SIDE) % SIDE) - (SIDE - 1) / 2;
        const layer = Math.floor(key / (SIDE * SIDE));
        const position: [number, number, number] = [SPACING * x, 4 + SPACING * layer, SPACING * z];
        return { key, position, color: accent(Math.floor(Math.hypot(x, z) / 3.5)) };
      }),
    [count],
  );
  return (
    <>
      <Floor />
      <Sphere type="fixed" args={[2.6, 48, 24]} position={[0, 1, 0]} castShadow receiveShadow>
        <meshStandardMaterial color={palette.chalk} />
      </Sphere>
      {/* One draw call, and no component for each cube. */}
      <InstancedBodies instances={instances} castShadow receiveShadow>
        <boxGeometry args={[0.22, 0.22, 0.22]} />
        <meshLambertMaterial />
      </InstancedBodies>
    </>
  );
}

function camera({ count }: { count: number }) {
  const [half, top] = [(SIDE * SPACING) / 2, 4 + (SPACING * count) / SIDE ** 2];
  return viewOf(
    [8.7, 7.5, 14],
    [
      [-half, 0, -half],
      [half, top, half],
    ],
    [
      [-5, 0, -5],
      [5, 0, 5],
    ],
  );
}

export default {
  title: 'Scenes/5,000 instances',
  component: Cubes,
  args: { count: 5000 },
  argTypes: { count: slider(625, 10_000, 625) },
  parameters: {
    physics: {
      // Small bodies get more substeps by default, which a loose heap does not need.
      world: { substeps: 4 },
      camera,
      steps: 300,
      restartOnArgs: true,
    },
    screenshot: { step: 50 },
  },
} satisfies Meta<typeof Cubes>;

export const Instances: StoryObj = { name: '5,000 instances' };
