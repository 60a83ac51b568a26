import type { Meta, StoryObj } from '@storybook/react-vite';
import { useMemo, useRef } from 'react';
import { Body, ConvexHull, useBeforeStep, type RigidBody } from 'react-three-bodies';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { gemPoints } from '../look/gem.js';
import { accent, palette } from '../look/palette.js';

const STEPS_BETWEEN_DROPS = 12;

interface RainProps {
  count: number;
  vertices: number;
  endless: boolean;
}

function Gem({ index, count, vertices, endless }: RainProps & { index: number }) {
  const body = useRef<RigidBody>(null);
  const points = useMemo(() => gemPoints(index, vertices, 0.3 + 0.04 * (index % 4)), [index, vertices]);
  const radius = 0.3 + 0.25 * (index % 5);
  const [x, z] = [radius * Math.cos(2.4 * index), radius * Math.sin(2.4 * index)];

  // Counting steps rather than seconds makes the rain the same on every run, and lets the timeline scrub it.
  useBeforeStep(({ stepCount }) => {
    const turn = (stepCount - 120) / STEPS_BETWEEN_DROPS;
    if (endless && turn % count === index && turn >= 0) {
      body.current?.set({ position: [x, 8, z], linearVelocity: [0, 0, 0] });
    }
  });

  return (
    <ConvexHull
      bodyRef={body}
      points={points}
      position={[x, 1.5 + 0.3 * index, z]}
      angularVelocity={[z, 1, -x]}
      angularDamping={0.5}
      castShadow
      receiveShadow
    >
      <meshStandardMaterial color={accent(index)} roughness={0.45} />
    </ConvexHull>
  );
}

function Tray() {
  return (
    <Body type="fixed">
      {Array.from({ length: 6 }, (_, side) => (
        <group key={side} rotation={[0, (side * Math.PI) / 3, 0]}>
          <mesh position={[0, 0.35, 2.3]} castShadow receiveShadow>
            <boxGeometry args={[2.74, 0.7, 0.15]} />
            <meshStandardMaterial color={palette.wood} />
          </mesh>
        </group>
      ))}
    </Body>
  );
}

function Rain(props: RainProps) {
  return (
    <>
      <Floor />
      <Tray />
      {Array.from({ length: props.count }, (_, index) => (
        <Gem key={index} index={index} {...props} />
      ))}
    </>
  );
}

export default {
  title: 'Basics/Raining hulls',
  component: Rain,
  args: { count: 70, vertices: 14, endless: true },
  argTypes: { count: slider(1, 300), vertices: slider(4, 64) },
  parameters: {
    physics: { camera: { position: [4, 6, 8], target: [0, 1.1, 0] }, restartOnArgs: true },
    screenshot: { step: 110 },
  },
} satisfies Meta<typeof Rain>;

export const RainingHulls: StoryObj = { name: 'Raining hulls' };
