import type { Meta, StoryObj } from '@storybook/react-vite';
import { createRef, Fragment, useState } from 'react';
import { Box, Grabbable, type RigidBody } from 'react-three-bodies';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { Hint } from '../look/hint.js';
import { Label } from '../look/label.js';
import { palette } from '../look/palette.js';
import { viewOf } from '../look/view.js';
import { Rope } from '../look/rope.js';

const PLANKS = 12;
const WIDTH = 0.24;
const GAP = 0.08;
const SPAN = PLANKS * (WIDTH + GAP) + GAP;
const SAG = 0.45;
const BANK = 1.6;
const HEIGHT = 1.8;

interface BridgeProps {
  /** What each of the two worn ropes in the middle bears, in newtons. */
  breakForce: number;
}

/** The planks start on the parabola that they hang in. Dropped from level, their own weight would snap the ropes. */
function plankPose(i: number) {
  const x = i * (WIDTH + GAP) - (SPAN + WIDTH) / 2;
  const y = HEIGHT - 0.02 - SAG * (1 - ((2 * x) / SPAN) ** 2);
  return { position: [x, y, 0], 'rotation-z': Math.atan((8 * SAG * x) / SPAN ** 2) } as const;
}

/** A bank, the planks and the other bank, each tied to the last by two ropes. */
function Bridge({ breakForce }: BridgeProps) {
  const [bodies] = useState(() => Array.from({ length: PLANKS + 2 }, () => createRef<RigidBody>()));
  const isBank = (i: number) => i === 0 || i === PLANKS + 1;
  const edge = (i: number, side: number, z: number): [number, number, number] =>
    isBank(i) ? [(side * BANK) / 2, HEIGHT / 2 - 0.02, z] : [(side * WIDTH) / 2, 0, z];
  return bodies.map((body, i) => (
    <Fragment key={i}>
      {isBank(i) ? (
        <Box
          bodyRef={body}
          type="fixed"
          args={[BANK, HEIGHT, 2]}
          position={[((i ? 1 : -1) * (SPAN + BANK)) / 2, HEIGHT / 2, 0]}
          castShadow
          receiveShadow
        >
          <meshStandardMaterial color={palette.stone} />
        </Box>
      ) : (
        <Box
          bodyRef={body}
          name={`plank ${i}`}
          args={[WIDTH, 0.04, 1]}
          mass={4}
          linearDamping={0.5}
          {...plankPose(i)}
          castShadow
          receiveShadow
        >
          <meshStandardMaterial color={palette.wood} />
        </Box>
      )}
      {i > 0 &&
        [-0.45, 0.45].map((z) => (
          <Rope
            key={z}
            a={bodies[i - 1]}
            b={body}
            anchor={edge(i - 1, 1, z)}
            anchorB={edge(i, -1, z)}
            collide
            radius={0.012}
            color={palette.walnut}
            {...(i === PLANKS / 2 + 1 && { breakForce, color: palette.coral })}
          />
        ))}
    </Fragment>
  ));
}

function Load({
  x,
  y,
  size,
  mass,
  color,
}: {
  x: number;
  y: number;
  size: number;
  mass: number;
  color: string;
}) {
  return (
    <Box name={`${mass} kg`} args={[size, size, size]} mass={mass} position={[x, y + size / 2, 0]} castShadow>
      <meshStandardMaterial color={color} />
      <Label position={[0, size / 2 + 0.2, 0]} text={`${mass} kg`} />
    </Box>
  );
}

function Scene(props: BridgeProps) {
  return (
    <>
      <Floor />
      <Grabbable plane="xy">
        <Bridge {...props} />
      </Grabbable>
      {/* Hanging from the point that was pressed, a crate would land on a corner and tumble off. */}
      <Grabbable
        plane="xy"
        onGrab={({ body }) => body.set({ lockRotations: true })}
        onRelease={({ body }) => body.removed || body.set({ lockRotations: false })}
      >
        <Load x={-0.48} y={HEIGHT - SAG + 0.05} size={0.4} mass={10} color={palette.teal} />
        <Load x={2.6} y={HEIGHT} size={0.5} mass={40} color={palette.amber} />
        <Load x={-2.6} y={HEIGHT} size={0.6} mass={500} color={palette.coral} />
      </Grabbable>
      <Hint text="Drag the crates onto the bridge until it breaks" />
    </>
  );
}

const camera = viewOf(
  [1.6, 2.6, 8.4],
  [
    [-SPAN / 2 - BANK, 0, -1],
    [SPAN / 2 + BANK, HEIGHT + 1, 1],
  ],
);

export default {
  title: 'Scenes/Rope bridge',
  component: Scene,
  args: { breakForce: 5000 },
  argTypes: { breakForce: slider(500, 20_000, 500) },
  parameters: {
    physics: { camera, restartOnArgs: true },
    screenshot: { step: 180 },
  },
} satisfies Meta<typeof Scene>;

export const RopeBridge: StoryObj = { name: 'Rope bridge' };
