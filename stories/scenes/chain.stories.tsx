import type { Meta, StoryObj } from '@storybook/react-vite';
import { createRef, Fragment, useMemo } from 'react';
import { Body, Box, capsule, Joint, Sphere, type RigidBody } from 'react-three-bodies';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { accent, palette } from '../look/palette.js';
import { viewOf } from '../look/view.js';

const TOP = 5.2;
const LENGTH = 4;
const BALL = 0.42;

interface ChainProps {
  links: number;
  /** The ball's mass, in links. */
  weight: number;
  degrees: number;
}

function WreckingBall({ links, weight, degrees }: ChainProps) {
  const pitch = LENGTH / links;
  const bodies = useMemo(() => Array.from({ length: links + 1 }, () => createRef<RigidBody>()), [links]);
  const shape = useMemo(() => capsule(0.35 * pitch, 0.5 * pitch), [pitch]);
  return (
    <group position={[0, TOP, 0]} rotation={[0, 0, (-degrees * Math.PI) / 180]}>
      {bodies.slice(0, links).map((link, i) => (
        <Fragment key={i}>
          <Body bodyRef={link} shape={shape} mass={1} position={[0, -pitch * (i + 0.5), 0]}>
            <mesh rotation={[0, (i * Math.PI) / 2, 0]} scale={[0.65 * pitch, pitch, 0.65 * pitch]} castShadow>
              <torusGeometry args={[0.6, 0.16, 6, 14]} />
              <meshStandardMaterial color={palette.ink} roughness={0.4} />
            </mesh>
          </Body>
          {/* The first link has no `b`, so it hangs from the world. */}
          <Joint type="ball" a={link} b={bodies[i - 1]} anchor={[0, pitch / 2, 0]} />
        </Fragment>
      ))}
      <Sphere
        name="ball"
        bodyRef={bodies[links]}
        args={[BALL]}
        mass={weight}
        position={[0, -LENGTH - BALL, 0]}
        castShadow
      >
        <meshStandardMaterial color={palette.coral} roughness={0.35} />
      </Sphere>
      <Joint type="ball" a={bodies[links]} b={bodies[links - 1]} anchor={[0, BALL, 0]} />
    </group>
  );
}

function Scene(props: ChainProps) {
  return (
    <>
      <Floor />
      <Box type="fixed" args={[0.25, TOP, 0.25]} position={[0, TOP / 2, -2]} castShadow>
        <meshStandardMaterial color={palette.wood} />
      </Box>
      <mesh position={[0, TOP + 0.125, -0.95]} castShadow>
        <boxGeometry args={[0.25, 0.25, 2.35]} />
        <meshStandardMaterial color={palette.wood} />
      </mesh>
      <WreckingBall {...props} />
      {Array.from({ length: 24 }, (_, i) => (
        <Box
          key={i}
          args={[0.4, 0.4, 0.4]}
          position={[1, 0.2 + 0.4 * Math.floor(i / 4), 0.42 * ((i % 4) - 1.5)]}
          mass={0.3}
          castShadow
          receiveShadow
        >
          <meshStandardMaterial color={accent(1 + (Math.floor(i / 4) % 4))} />
        </Box>
      ))}
    </>
  );
}

/** The swing from level, and the floor where the boxes land. */
const camera = viewOf(
  [-3, 1.5, 10.2],
  [
    [-LENGTH - 2 * BALL, 0, -0.5],
    [3, TOP + BALL, 0.5],
  ],
  [
    [0, 0, -2],
    [6, 0, 2],
  ],
);

export default {
  title: 'Scenes/Chain',
  component: Scene,
  args: { links: 30, weight: 10, degrees: 65 },
  argTypes: { links: slider(5, 40), weight: slider(1, 30), degrees: slider(0, 90) },
  parameters: {
    physics: { camera, restartOnArgs: true },
    screenshot: { step: 48 },
  },
} satisfies Meta<typeof Scene>;

export const Chain: StoryObj = {};
