import type { Meta, StoryObj } from '@storybook/react-vite';
import { createRef, Fragment, useRef, useState } from 'react';
import { Body, box, Grabbable, Joint, useBeforeStep, type RigidBody } from 'react-three-bodies';
import { Vector3 } from 'three';
import { Hint } from '../look/hint.js';
import { palette } from '../look/palette.js';
import { Rope } from '../look/rope.js';

const LINKS = 6;
const PITCH = 0.03;
const card = box([0.07, 0.1, 0.002]);

function Print({ y, size, color }: { y: number; size: [number, number]; color: string }) {
  return (
    <mesh position-y={y}>
      <boxGeometry args={[...size, 0.0024]} />
      <meshStandardMaterial color={color} />
    </mesh>
  );
}

/** A real strap resists twisting. This torque stands in for that, so that the badge does not rest edge on. */
function faceFront(badge: RigidBody): void {
  const { x, z } = new Vector3(0, 0, 1).applyQuaternion(badge.getQuaternion());
  if (Math.abs(x) > 0.02) badge.applyTorque([0, -1e-4 * x * Math.sign(z), 0]);
}

function Badge() {
  const [knots] = useState(() => Array.from({ length: LINKS + 1 }, () => createRef<RigidBody>()));
  const badge = useRef<RigidBody>(null);
  useBeforeStep(() => badge.current && faceFront(badge.current));
  return (
    // It starts to one side, and swings in.
    <group rotation-z={0.5}>
      {knots.map((knot, i) => (
        <Fragment key={i}>
          {/* The cord's knots are anchors, which collide with nothing. The first is the peg. */}
          <Body
            bodyRef={knot}
            collider={false}
            type={i ? 'dynamic' : 'fixed'}
            mass={0.002}
            linearDamping={2}
            position-y={-i * PITCH}
          >
            <mesh>
              <sphereGeometry args={[i ? 0.003 : 0.007]} />
              <meshStandardMaterial color={i ? palette.blue : palette.ink} />
            </mesh>
          </Body>
          {i > 0 && <Rope a={knots[i - 1]} b={knot} radius={0.003} color={palette.blue} />}
        </Fragment>
      ))}
      <Grabbable>
        <Body
          bodyRef={badge}
          name="badge"
          shape={card}
          mass={0.015}
          linearDamping={1}
          angularDamping={3}
          position-y={-LINKS * PITCH - 0.052}
        >
          <mesh>
            <boxGeometry args={[0.07, 0.1, 0.002]} />
            <meshStandardMaterial color={palette.ink} roughness={0.4} />
          </mesh>
          <Print y={0.012} size={[0.036, 0.04]} color={palette.coral} />
          <Print y={-0.021} size={[0.048, 0.006]} color={palette.chalk} />
          <Print y={-0.033} size={[0.03, 0.004]} color={palette.amber} />
        </Body>
      </Grabbable>
      <Joint type="ball" a={badge} b={knots[LINKS]} anchor={[0, 0.052, 0]} />
    </group>
  );
}

function Scene() {
  return (
    <>
      <Badge />
      <Hint text="Drag the badge, or flick it" />
    </>
  );
}

export default {
  title: 'Scenes/Lanyard',
  component: Scene,
  parameters: {
    physics: { camera: { position: [0, -0.12, 0.7], target: [0, -0.16, 0] } },
    screenshot: { step: 30 },
  },
} satisfies Meta<typeof Scene>;

export const Lanyard: StoryObj = {};
