import { RoundedBox } from '@react-three/drei';
import type { Meta, StoryObj } from '@storybook/react-vite';
import { useRef } from 'react';
import { Body, Box, useWorldValue, type RigidBody } from 'react-three-bodies';
import { Euler, Quaternion, Vector3 } from 'three';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { Hint } from '../look/hint.js';
import { Label } from '../look/label.js';
import { accent, palette } from '../look/palette.js';
import { seededRandom } from '../look/random.js';
import { useClick } from '../look/use-click.js';
import { viewOf } from '../look/view.js';

const SIZE = 0.6;
const QUARTER = Math.PI / 2;

/** Faces one to six: how each is turned from +z, and its pips on a grid of three by three. */
const FACES = [
  { turn: new Euler(0, 0, 0), pips: [4] },
  { turn: new Euler(0, QUARTER, 0), pips: [0, 8] },
  { turn: new Euler(QUARTER, 0, 0), pips: [0, 4, 8] },
  { turn: new Euler(-QUARTER, 0, 0), pips: [0, 2, 6, 8] },
  { turn: new Euler(0, -QUARTER, 0), pips: [0, 2, 4, 6, 8] },
  { turn: new Euler(0, Math.PI, 0), pips: [0, 2, 3, 5, 6, 8] },
];

function topFace(body: RigidBody): number {
  const rotation = body.getQuaternion(new Quaternion());
  const heights = FACES.map(({ turn }) => new Vector3(0, 0, 1).applyEuler(turn).applyQuaternion(rotation).y);
  return heights.indexOf(Math.max(...heights)) + 1;
}

function Pips() {
  return FACES.map(({ turn, pips }) => (
    <group key={pips.length} rotation={turn} userData={{ collider: false }}>
      {pips.map((pip) => (
        <mesh
          key={pip}
          position={[0.15 * ((pip % 3) - 1), 0.15 * (Math.floor(pip / 3) - 1), SIZE / 2 + 0.002]}
        >
          <circleGeometry args={[0.052, 16]} />
          <meshStandardMaterial color="white" />
        </mesh>
      ))}
    </group>
  ));
}

function Die({ index, seed }: { index: number; seed: number }) {
  const body = useRef<RigidBody>(null);
  // Read from the body, and not collected from `onSleep` and `onWake`, so that it is right at any step of the timeline.
  const result = useWorldValue(() => {
    const die = body.current;
    return die?.sleeping ? { face: topFace(die), at: die.getPosition() } : undefined;
  });

  const random = seededRandom(100 * seed + index);
  const spin = (): [number, number, number] => [12 * random() - 6, 12 * random() - 6, 12 * random() - 6];
  const throwAgain = useClick(() => {
    const { x, z } = body.current!.getPosition();
    const tumble = (): number => (Math.random() < 0.5 ? -1 : 1) * (4 + 4 * Math.random());
    // Towards the middle, so that it stays in the tray.
    body.current!.set({
      linearVelocity: [-0.4 * x, 5, -0.4 * z],
      angularVelocity: [tumble(), tumble(), tumble()],
    });
  });
  return (
    <>
      <Body
        bodyRef={body}
        name={`die ${index + 1}`}
        collider="box"
        position={[-2, 1.2 + 1.1 * Math.floor(index / 3), 1.1 * ((index % 3) - 1)]}
        rotation={spin()}
        linearVelocity={[3.8 - 1.6 * Math.floor(index / 3) + 0.6 * random(), 0, 0]}
        angularVelocity={spin()}
        restitution={0.35}
        onClick={throwAgain}
      >
        <RoundedBox args={[SIZE, SIZE, SIZE]} radius={0.05} smoothness={2} castShadow>
          <meshStandardMaterial color={accent(index)} roughness={0.35} />
        </RoundedBox>
        <Pips />
      </Body>
      {result && <Label position={[result.at.x, result.at.y + 0.85, result.at.z]} text={result.face} />}
    </>
  );
}

function Tray() {
  const wood = <meshStandardMaterial color={palette.wood} />;
  return (
    <>
      <Box name="tray" type="fixed" args={[5.6, 0.1, 3.8]} position={[0, 0.05, 0]} receiveShadow>
        <meshStandardMaterial color={palette.stone} />
      </Box>
      {[-1, 1].map((side) => (
        <group key={side}>
          <Box name="rim" type="fixed" args={[0.2, 0.6, 3.8]} position={[2.9 * side, 0.3, 0]} castShadow>
            {wood}
          </Box>
          <Box name="rim" type="fixed" args={[6, 0.6, 0.2]} position={[0, 0.3, 2 * side]} castShadow>
            {wood}
          </Box>
        </group>
      ))}
    </>
  );
}

/** Each die reads its top face as it falls asleep. Click one to throw it again. */
function Throw({ dice, seed }: { dice: number; seed: number }) {
  return (
    <>
      <Floor />
      <Tray />
      <Hint text="Click a die to throw it again" />
      {Array.from({ length: dice }, (_, index) => (
        <Die key={index} index={index} seed={seed} />
      ))}
    </>
  );
}

/** The tray, the height of a second throw, and the dice where they start. */
const camera = ({ dice }: { dice: number }) =>
  viewOf(
    [0.9, 7.4, 5.4],
    [
      [-3, 0, -2.1],
      [3, 0.6, 2.1],
    ],
    [
      [-2.4, 0, -1.6],
      [2.4, 2, 1.6],
    ],
    [
      [-2.5, 0, -1.6],
      [-1.5, 0.6 + 1.1 * Math.ceil(dice / 3), 1.6],
    ],
  );

export default {
  title: 'Scenes/Dice',
  component: Throw,
  args: { dice: 5, seed: 1 },
  argTypes: { dice: slider(1, 9), seed: slider(1, 50) },
  parameters: {
    physics: { camera, restartOnArgs: true },
    screenshot: { step: 'settled' },
  },
} satisfies Meta<typeof Throw>;

export const Dice: StoryObj = {};
