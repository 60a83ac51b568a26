import type { Meta, StoryObj } from '@storybook/react-vite';
import { useRef } from 'react';
import { Body, Box, Cylinder, Joint, Sphere, type PhysicsJoint, type RigidBody } from 'react-three-bodies';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { Hint } from '../look/hint.js';
import { accent, palette } from '../look/palette.js';
import { useClick } from '../look/use-click.js';
import { viewOf } from '../look/view.js';

type Triple = [number, number, number];

function Board({ size, at, color = palette.wood }: { size: Triple; at: Triple; color?: string }) {
  return (
    <mesh position={at} castShadow receiveShadow>
      <boxGeometry args={size} />
      <meshStandardMaterial color={color} />
    </mesh>
  );
}

function Carcass() {
  return (
    <>
      <Board size={[0.84, 0.025, 0.45]} at={[0, 0.8925, 0.015]} />
      <Board size={[0.76, 0.02, 0.4]} at={[0, 0.65, 0]} />
      <Board size={[0.76, 0.02, 0.36]} at={[0, 0.39, -0.01]} />
      <Board size={[0.76, 0.02, 0.4]} at={[0, 0.13, 0]} />
      <Board size={[0.76, 0.76, 0.01]} at={[0, 0.5, -0.195]} />
      {[-1, 1].map((side) => (
        <group key={side}>
          <Board size={[0.02, 0.76, 0.4]} at={[0.39 * side, 0.5, 0]} />
          <Board size={[0.04, 0.12, 0.34]} at={[0.33 * side, 0.06, 0]} color={palette.walnut} />
        </group>
      ))}
    </>
  );
}

function Drawer() {
  return (
    <>
      <Board size={[0.8, 0.22, 0.02]} at={[0, 0.09, 0.21]} color={palette.teal} />
      <Board size={[0.2, 0.016, 0.025]} at={[0, 0.11, 0.232]} color={palette.ink} />
      <Board size={[0.74, 0.015, 0.38]} at={[0, 0.005, 0.01]} color={palette.chalk} />
      <Board size={[0.71, 0.12, 0.015]} at={[0, 0.07, -0.17]} color={palette.chalk} />
      {[-1, 1].map((side) => (
        <Board key={side} size={[0.015, 0.12, 0.38]} at={[0.3625 * side, 0.07, 0.01]} color={palette.chalk} />
      ))}
    </>
  );
}

function Contents() {
  return [0, 1, 2].map((i) => (
    <group key={i}>
      <Sphere args={[0.04]} position={[0.17 * i - 0.15, 0.725, 0.06 - 0.07 * i]} castShadow>
        <meshStandardMaterial color={accent(i + 4)} roughness={0.4} />
      </Sphere>
      <Cylinder args={[0.05, 0.05, 0.14]} position={[0.13 * i - 0.2, 0.21, 0.1]} castShadow>
        <meshStandardMaterial color={accent(i + 3)} />
      </Cylinder>
      <Box args={[0.24 - 0.02 * i, 0.035, 0.18]} position={[-0.05, 0.4175 + 0.035 * i, 0.06]} castShadow>
        <meshStandardMaterial color={accent(i)} />
      </Box>
    </group>
  ));
}

/**
 * A joint's motor that pulls it `open`, and a click that sends it to whichever end is further. It asks the joint
 * where it is, since the timeline would not take React's state back.
 */
function useOpening(open: number, frequency: number) {
  const ref = useRef<PhysicsJoint>(null);
  const toggle = useClick(() => {
    const joint = ref.current!;
    joint.set({ motor: { target: joint.value > open / 2 ? 0 : open, frequency } });
  });
  return [{ ref, motor: { target: open, frequency } }, toggle] as const;
}

interface CabinetProps {
  doorDegrees: number;
  drawerTravel: number;
  frequency: number;
}

/** Motors pull the door and the drawer towards their targets. */
function Furniture({ doorDegrees, drawerTravel, frequency }: CabinetProps) {
  const carcass = useRef<RigidBody>(null);
  const door = useRef<RigidBody>(null);
  const drawer = useRef<RigidBody>(null);
  const [hinge, toggleDoor] = useOpening((doorDegrees * Math.PI) / 180, frequency);
  const [runners, toggleDrawer] = useOpening(drawerTravel, frequency);
  return (
    <>
      <Floor size={8} />
      {/* Without a handler, it would let clicks through to a door that it hides. */}
      <Body bodyRef={carcass} type="fixed" onClick={(event) => event.stopPropagation()}>
        <Carcass />
      </Body>

      <Body name="door" bodyRef={door} position={[0, 0.383, 0.21]} density={10} onClick={toggleDoor}>
        <Board size={[0.8, 0.525, 0.02]} at={[0, 0, 0]} color={palette.teal} />
        <Board size={[0.016, 0.2, 0.025]} at={[0.34, 0.08, 0.022]} color={palette.ink} />
      </Body>
      <Joint
        type="hinge"
        a={carcass}
        b={door}
        anchor={[-0.4, 0.383, 0.21]}
        axis={[0, -1, 0]}
        limits={[0, 2.1]}
        {...hinge}
      />

      <Body name="drawer" bodyRef={drawer} position={[0, 0.672, 0]} density={10} onClick={toggleDrawer}>
        <Drawer />
      </Body>
      <Joint
        type="slider"
        a={carcass}
        b={drawer}
        anchor={[0, 0.672, 0]}
        axis={[0, 0, 1]}
        limits={[0, 0.32]}
        {...runners}
      />

      <Contents />
      <Hint text="Click the door or the drawer to shut or open it" />
    </>
  );
}

/** The carcass, and the door's whole swing. */
const camera = viewOf(
  [1, 1.3, 1.8],
  [
    [-0.42, 0, -0.21],
    [0.42, 0.91, 0.56],
  ],
  [
    [-0.8, 0.12, 0.2],
    [-0.1, 0.65, 1],
  ],
);

export default {
  title: 'Scenes/Cabinet',
  component: Furniture,
  args: { doorDegrees: 100, drawerTravel: 0.26, frequency: 0.8 },
  argTypes: {
    doorDegrees: slider(0, 120),
    drawerTravel: slider(0, 0.32, 0.01),
    frequency: slider(0.3, 3, 0.1),
  },
  parameters: {
    physics: { camera },
    screenshot: { step: 120, overlay: { contacts: true, joints: true } },
  },
} satisfies Meta<typeof Furniture>;

export const Cabinet: StoryObj = {};
