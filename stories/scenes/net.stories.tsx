import type { Meta, StoryObj } from '@storybook/react-vite';
import { createRef, Fragment, useState } from 'react';
import { Box, Grabbable, Sphere, type RigidBody } from 'react-three-bodies';
import { Floor } from '../look/floor.js';
import { Hint } from '../look/hint.js';
import { accent, palette } from '../look/palette.js';
import { Rope } from '../look/rope.js';

const KNOTS = 11;
const PITCH = 0.12;
const HALF = (PITCH * (KNOTS - 1)) / 2;
const HEIGHT = 0.7;
const cord = { length: 1.08 * PITCH, radius: 0.004, color: palette.ink };

/** Only the knots collide, so the mesh must be finer than what it catches. Those on the rim are fixed. */
function Netting() {
  const [knots] = useState(() => Array.from({ length: KNOTS * KNOTS }, () => createRef<RigidBody>()));
  const isRim = (index: number) => index === 0 || index === KNOTS - 1;
  return knots.map((knot, i) => {
    const [row, column] = [Math.floor(i / KNOTS), i % KNOTS];
    return (
      <Fragment key={i}>
        <Sphere
          bodyRef={knot}
          type={isRim(row) || isRim(column) ? 'fixed' : 'dynamic'}
          args={[0.016, 10, 6]}
          mass={0.02}
          linearDamping={1}
          lockRotations
          position={[column * PITCH - HALF, HEIGHT, row * PITCH - HALF]}
          castShadow
        >
          <meshStandardMaterial color={palette.ink} />
        </Sphere>
        {column > 0 && !isRim(row) && <Rope a={knot} b={knots[i - 1]} {...cord} />}
        {row > 0 && !isRim(column) && <Rope a={knot} b={knots[i - KNOTS]} {...cord} />}
      </Fragment>
    );
  });
}

function Frame() {
  const wood = <meshStandardMaterial color={palette.wood} />;
  return [0, 1, 2, 3].map((side) => (
    <group key={side} rotation-y={(side * Math.PI) / 2}>
      <Box type="fixed" args={[2 * HALF + 0.05, 0.05, 0.05]} position={[0, HEIGHT, HALF]} castShadow>
        {wood}
      </Box>
      <Box type="fixed" args={[0.05, HEIGHT, 0.05]} position={[HALF, HEIGHT / 2, HALF]} castShadow>
        {wood}
      </Box>
    </group>
  ));
}

function Scene() {
  return (
    <>
      <Floor size={8} />
      <Frame />
      <Grabbable>
        <Netting />
        {[0, 1, 2].map((i) => (
          <Sphere
            key={i}
            name={`ball ${i}`}
            args={[0.12]}
            mass={0.45}
            angularDamping={2}
            position={[0.22 * (i - 1), 1.05 + 0.2 * i, 0.15 * (i % 2)]}
            castShadow
          >
            <meshStandardMaterial color={accent(i)} roughness={0.5} />
          </Sphere>
        ))}
      </Grabbable>
      <Hint text="Drag a ball and drop it in, or pull a knot" />
    </>
  );
}

export default {
  title: 'Scenes/Net',
  component: Scene,
  parameters: {
    physics: { camera: { position: [1.5, 2.25, 3.35], target: [0, 0.58, 0] } },
    screenshot: { step: 120 },
  },
} satisfies Meta<typeof Scene>;

export const Net: StoryObj = {};
