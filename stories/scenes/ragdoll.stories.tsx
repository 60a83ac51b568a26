import type { Meta, StoryObj } from '@storybook/react-vite';
import { createRef, Fragment, useState } from 'react';
import { Box, Capsule, Grabbable, Joint, type JointProps, type RigidBody } from 'react-three-bodies';
import { Floor } from '../look/floor.js';
import { Hint } from '../look/hint.js';
import { palette } from '../look/palette.js';

const STEPS = 10;
const RISE = 0.18;
const TREAD = 0.26;

type Limits = Omit<JointProps, 'a'>;
const ball = (swing: number, twist: number, axis = [0, -1, 0]): Limits => ({
  type: 'ball',
  axis,
  swing,
  twist: [-twist, twist],
});
const hinge = (min: number, max: number): Limits => ({ type: 'hinge', axis: [1, 0, 0], limits: [min, max] });

/** An upright capsule, in metres and kilograms. It hangs from its parent at the height `jointY`. */
interface Part {
  name: string;
  x: number;
  y: number;
  size: [radius: number, length: number];
  mass: number;
  color: string;
  joint?: [parent: string, jointY: number, limits: Limits];
}

const { amber, blue, coral } = palette;
// prettier-ignore
const PARTS: Part[] = [
  { name: 'hips', x: 0, y: 1, size: [0.13, 0.04], mass: 14, color: blue },
  { name: 'chest', x: 0, y: 1.28, size: [0.15, 0.14], mass: 22, color: coral, joint: ['hips', 1.1, ball(0.5, 0.5, [0, 1, 0])] },
  { name: 'head', x: 0, y: 1.63, size: [0.1, 0.04], mass: 5, color: amber, joint: ['chest', 1.5, ball(0.6, 1, [0, 1, 0])] },
  ...[-1, 1].flatMap((side): Part[] => [
    { name: `arm ${side}`, x: 0.21 * side, y: 1.29, size: [0.05, 0.24], mass: 2, color: coral, joint: ['chest', 1.42, ball(2.2, 0.8)] },
    { name: `forearm ${side}`, x: 0.21 * side, y: 0.98, size: [0.042, 0.28], mass: 1.6, color: amber, joint: [`arm ${side}`, 1.14, hinge(-2.4, 0)] },
    { name: `thigh ${side}`, x: 0.09 * side, y: 0.71, size: [0.075, 0.34], mass: 8, color: blue, joint: ['hips', 0.92, ball(1.2, 0.4)] },
    { name: `shin ${side}`, x: 0.09 * side, y: 0.27, size: [0.055, 0.43], mass: 4.5, color: blue, joint: [`thigh ${side}`, 0.5, hinge(0, 2.3)] },
  ]),
];

/** It faces +z, and starts with a shove in the back. */
function Doll() {
  const [bodies] = useState(() =>
    Object.fromEntries(PARTS.map(({ name }) => [name, createRef<RigidBody>()])),
  );
  const join = ({ name, x }: Part, [parentName, jointY, limits]: NonNullable<Part['joint']>) => {
    const parent = PARTS.find((part) => part.name === parentName)!;
    const anchor = [x - parent.x, jointY - parent.y, 0];
    return <Joint a={bodies[parentName]} b={bodies[name]} anchor={anchor} friction={0.5} {...limits} />;
  };
  return PARTS.map((part) => (
    <Fragment key={part.name}>
      <Capsule
        bodyRef={bodies[part.name]}
        name={part.name}
        args={part.size}
        position={[part.x, part.y, 0]}
        mass={part.mass}
        linearVelocity={[0, 0, 1.6 * part.y]}
        castShadow
      >
        <meshStandardMaterial color={part.color} />
      </Capsule>
      {part.joint && join(part, part.joint)}
    </Fragment>
  ));
}

function Stairs() {
  return Array.from({ length: STEPS }, (_, i) => {
    const depth = 1.2 + i * TREAD;
    return (
      <Box
        key={i}
        type="fixed"
        args={[2, RISE, depth]}
        position={[0, (STEPS - i - 0.5) * RISE, depth / 2 - 1.2]}
        castShadow
        receiveShadow
      >
        <meshStandardMaterial color={palette.wood} />
      </Box>
    );
  });
}

function Scene() {
  return (
    <>
      <Floor />
      <Stairs />
      <Grabbable plane="yz">
        <group position={[0, STEPS * RISE, -0.2]} rotation-y={0.3}>
          <Doll />
        </group>
      </Grabbable>
      <Hint text="Drag it by any limb, and throw it" />
    </>
  );
}

export default {
  title: 'Scenes/Ragdoll',
  component: Scene,
  parameters: {
    physics: { camera: { position: [-8, 3.8, 5], target: [0, 1.7, 2.1] } },
    screenshot: { step: 30, overlay: { joints: true } },
  },
} satisfies Meta<typeof Scene>;

export const Ragdoll: StoryObj = {};
