import type { Meta, StoryObj } from '@storybook/react-vite';
import { useMemo, useRef } from 'react';
import { Body, Cylinder, Sphere, useBeforeStep, type RigidBody } from 'react-three-bodies';
import { DoubleSide, PlaneGeometry, Vector2 } from 'three';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { accent, palette } from '../look/palette.js';
import { viewOf } from '../look/view.js';

const MARBLE = 0.15;
const TROUGH = 0.22;
const STEPS_BETWEEN_MARBLES = 45;

/** The middle of the chute, `along` of the way from its top to its end. It winds outwards as it falls. */
function pointOnChute(along: number, turns: number, lift = 0): [number, number, number] {
  const [angle, radius] = [2 * Math.PI * turns * along, 0.75 + 1.45 * along];
  return [radius * Math.sin(angle), 0.9 + 0.75 * turns * (1 - along) + lift, radius * Math.cos(angle)];
}

/** A trough swept along the spiral, higher on the outside. It is one surface with no thickness. */
function chuteGeometry(turns: number): PlaneGeometry {
  const geometry = new PlaneGeometry(1, 1, Math.round(48 * turns), 8);
  const { position, uv } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const across = 2.9 * uv.getY(i) - 1.2;
    const [x, y, z] = pointOnChute(uv.getX(i), turns, TROUGH * (1 - Math.cos(across)));
    const outwards = 1 + (TROUGH * Math.sin(across)) / Math.hypot(x, z);
    position.setXYZ(i, x * outwards, y, z * outwards);
  }
  geometry.computeVertexNormals();
  return geometry;
}

const dish = [0, 0.02, 1.2, 0.04, 2.2, 0.16, 2.6, 0.3, 2.75, 0.5, 2.72, 0.7];
const dishProfile = Array.from({ length: 6 }, (_, i) => new Vector2().fromArray(dish, 2 * i));

interface RunProps {
  marbles: number;
  turns: number;
}

function Marble({ index, marbles, turns }: RunProps & { index: number }) {
  const body = useRef<RigidBody>(null);
  useBeforeStep(({ stepCount }) => {
    const itsTurn = (stepCount / STEPS_BETWEEN_MARBLES - 1) % marbles === index;
    if (itsTurn && body.current && body.current.getPosition().y < 0.8) {
      const position = pointOnChute(0.01, turns, 3 * MARBLE);
      body.current.set({ position, linearVelocity: [0.5, 0, 0], angularVelocity: [0, 0, 0] });
    }
  });
  return (
    <Sphere
      bodyRef={body}
      args={[MARBLE, 20, 14]}
      position={pointOnChute(0.95 * (1 - index / marbles), turns, 1.1 * MARBLE)}
      angularDamping={0.8}
      castShadow
    >
      <meshStandardMaterial color={accent(index)} roughness={0.25} />
    </Sphere>
  );
}

function Run({ marbles, turns }: RunProps) {
  const chute = useMemo(() => chuteGeometry(turns), [turns]);
  const posts = Array.from({ length: Math.floor(turns * 3) }, (_, i) => i / (turns * 3));
  return (
    <>
      <Floor />
      <Body type="fixed" collider="mesh">
        <mesh geometry={chute} castShadow receiveShadow>
          <meshStandardMaterial color={palette.wood} side={DoubleSide} />
        </mesh>
        <mesh castShadow receiveShadow>
          <latheGeometry args={[dishProfile, 48]} />
          <meshStandardMaterial color={palette.chalk} side={DoubleSide} />
        </mesh>
      </Body>
      <Cylinder
        type="fixed"
        args={[0.1, 0.1, 1 + 0.75 * turns]}
        position={[0, 0.5 + 0.375 * turns, 0]}
        castShadow
      >
        <meshStandardMaterial color={palette.walnut} />
      </Cylinder>
      {posts.map((along) => {
        const [x, y, z] = pointOnChute(along, turns, -0.05);
        return (
          <mesh key={along} position={[x / 2, y, z / 2]} rotation={[0, Math.atan2(x, z), 0]} castShadow>
            <boxGeometry args={[0.06, 0.05, Math.hypot(x, z)]} />
            <meshStandardMaterial color={palette.walnut} />
          </mesh>
        );
      })}
      {Array.from({ length: marbles }, (_, index) => (
        <Marble key={index} index={index} marbles={marbles} turns={turns} />
      ))}
    </>
  );
}

/** The dish, as two crossed strips, and the top of the chute. */
const camera = ({ turns }: RunProps) =>
  viewOf(
    [-2.7, 5.8, 7.2],
    [
      [-2.75, 0, -1],
      [2.75, 0.7, 1],
    ],
    [
      [-1, 0, -2.75],
      [1, 0.7, 2.75],
    ],
    [
      [-0.8, 0, -0.8],
      [0.8, 1.3 + 0.75 * turns, 0.8],
    ],
  );

export default {
  title: 'Scenes/Marble run',
  component: Run,
  args: { marbles: 24, turns: 2.5 },
  argTypes: { marbles: slider(1, 50), turns: slider(2, 4, 0.25) },
  parameters: {
    physics: { camera, restartOnArgs: true },
    screenshot: { step: 200 },
  },
} satisfies Meta<typeof Run>;

export const MarbleRun: StoryObj = { name: 'Marble run' };
