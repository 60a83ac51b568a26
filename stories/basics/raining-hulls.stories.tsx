import type { Meta, StoryObj } from '@storybook/react-vite';
import { useMemo, useRef } from 'react';
import { Body, ConvexHull, useBeforeStep, type RigidBody } from 'react-three-bodies';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { gemPoints } from '../look/gem.js';
import { accent, palette } from '../look/palette.js';
import { viewOf } from '../look/view.js';

const STEPS_BETWEEN_DROPS = 12;
/** However few gems there are, each has this many turns to land before it falls again. */
const FEWEST_TURNS = 15;

/** How much the tray grows to hold this many gems. */
const roomFor = (count: number): number => Math.sqrt(Math.max(1, count / 70));

interface RainProps {
  count: number;
  vertices: number;
  endless: boolean;
}

function Gem({ index, count, vertices, endless }: RainProps & { index: number }) {
  const body = useRef<RigidBody>(null);
  const points = useMemo(() => gemPoints(index, vertices, 0.3 + 0.04 * (index % 4)), [index, vertices]);
  const room = roomFor(count);
  // They start in a sunflower's spiral, which keeps them apart.
  const radius = 0.55 * Math.sqrt(0.5 + (index % Math.round(6 * room ** 2)));
  const [x, z] = [radius * Math.cos(2.4 * index), radius * Math.sin(2.4 * index)];

  // Counting steps rather than seconds makes the rain the same on every run, and lets the timeline scrub it.
  useBeforeStep(({ stepCount }) => {
    const turn = (stepCount - 120) / STEPS_BETWEEN_DROPS;
    if (endless && turn % Math.max(count, FEWEST_TURNS) === index && turn >= 0) {
      body.current?.set({ position: [x, 8 * room, z], linearVelocity: [0, 0, 0] });
    }
  });

  return (
    <ConvexHull
      bodyRef={body}
      points={points}
      position={[x, 1.5 + (0.3 * index) / room ** 2, z]}
      angularVelocity={[z, 1, -x]}
      angularDamping={0.5}
      castShadow
      receiveShadow
    >
      <meshStandardMaterial color={accent(index)} roughness={0.45} />
    </ConvexHull>
  );
}

function Tray({ room }: { room: number }) {
  return (
    <Body type="fixed">
      {Array.from({ length: 6 }, (_, side) => (
        <group key={side} rotation={[0, (side * Math.PI) / 3, 0]}>
          <mesh position={[0, 0.35, 2.3 * room]} castShadow receiveShadow>
            <boxGeometry args={[2.66 * room + 0.08, 0.7, 0.15]} />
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
      <Tray room={roomFor(props.count)} />
      {Array.from({ length: props.count }, (_, index) => (
        <Gem key={index} index={index} {...props} />
      ))}
    </>
  );
}

function camera({ count }: RainProps) {
  const reach = 2.4 * roomFor(count);
  return viewOf(
    [4, 4.9, 8],
    [
      [-reach, 0, -reach],
      [reach, 2.6, reach],
    ],
  );
}

export default {
  title: 'Basics/Raining hulls',
  component: Rain,
  args: { count: 70, vertices: 14, endless: true },
  argTypes: { count: slider(1, 300), vertices: slider(4, 64) },
  parameters: {
    physics: { camera, restartOnArgs: true },
    screenshot: { step: 110 },
  },
} satisfies Meta<typeof Rain>;

export const RainingHulls: StoryObj = { name: 'Raining hulls' };
