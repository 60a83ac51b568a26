import type { Meta, StoryObj } from '@storybook/react-vite';
import {
  Body,
  Box,
  Capsule,
  Cone,
  ConvexHull,
  Cylinder,
  HeightField,
  RoundedBox,
  Sphere,
} from 'react-three-bodies';
import { Vector2 } from 'three';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { gemPoints } from '../look/gem.js';
import { Label } from '../look/label.js';
import { accent, palette } from '../look/palette.js';
import { viewOf } from '../look/view.js';

const gem = gemPoints(4, 16, 0.55);
const cupProfile = [0, 0, 0.45, 0, 0.62, 0.7, 0.52, 0.7, 0.37, 0.12, 0, 0.12];
const cup = Array.from({ length: 6 }, (_, i) => new Vector2().fromArray(cupProfile, 2 * i));

/** A crater, as 25 rows of 25 heights. */
const crater = Array.from({ length: 25 * 25 }, (_, i) => {
  const outwards = Math.hypot((i % 25) - 12, Math.floor(i / 25) - 12);
  return 0.02 + 0.4 * Math.exp(-(((outwards - 6.5) / 3) ** 2));
});

const NAMES = [
  '<Box>',
  '<Cylinder>',
  '<Cone>',
  '<Capsule>',
  '<Sphere>',
  '<ConvexHull>',
  'collider="parts"',
  '<RoundedBox>',
  '<HeightField>',
];

const spot = (index: number, y: number, forward = 0): [number, number, number] => [
  2.8 * ((index % 3) - 1),
  y,
  forward + 2.8 * (Math.floor(index / 3) - 1),
];

function Scene({ height }: { height: number }) {
  const paint = (index: number) => <meshStandardMaterial color={accent(index)} roughness={0.5} />;
  return (
    <>
      <Floor />
      <Box args={[0.9, 0.9, 0.9]} position={spot(0, height)} rotation={[0, 0.5, 0]} castShadow>
        {paint(0)}
      </Box>
      <Cylinder args={[0.45, 0.45, 1]} position={spot(1, height)} castShadow>
        {paint(1)}
      </Cylinder>
      <Cone args={[0.55, 1.1]} position={spot(2, height)} castShadow>
        {paint(2)}
      </Cone>
      <Capsule
        args={[0.32, 0.7, 8, 24]}
        position={spot(3, height)}
        rotation={[0, 0.4, Math.PI / 2]}
        castShadow
      >
        {paint(3)}
      </Capsule>
      <Sphere args={[0.5]} position={spot(4, height)} castShadow>
        {paint(4)}
      </Sphere>
      <ConvexHull points={gem} position={spot(5, height)} angularDamping={3} castShadow>
        {paint(5)}
      </ConvexHull>

      {/* Split into convex parts, a falling cup stays hollow and holds the ball. */}
      <Body collider="parts" position={spot(6, height - 0.5)}>
        <mesh castShadow receiveShadow>
          <latheGeometry args={[cup, 12]} />
          <meshStandardMaterial color={palette.blue} roughness={0.5} flatShading />
        </mesh>
      </Body>
      <Sphere args={[0.33]} position={spot(6, height + 1)} castShadow>
        {paint(6)}
      </Sphere>

      <RoundedBox
        args={[0.9, 0.9, 0.9]}
        radius={0.2}
        position={spot(7, height)}
        rotation={[0, 0.5, 0]}
        castShadow
      >
        {paint(7)}
      </RoundedBox>

      <HeightField
        heights={crater}
        columns={25}
        size={[1.7, 1.7]}
        position={spot(8, 0)}
        castShadow
        receiveShadow
      >
        {paint(8)}
      </HeightField>
      <Sphere args={[0.22]} position={spot(8, height, 0.15)} rollingFriction={0.05} castShadow>
        {paint(0)}
      </Sphere>

      {NAMES.map((name, index) => (
        <Label key={name} position={spot(index, 0, 1.1)} text={name} />
      ))}
    </>
  );
}

const camera = ({ height }: { height: number }) =>
  viewOf(
    [0, 9, 8.4],
    [
      [-3.7, 0, -3.4],
      [3.7, 0, 4],
    ],
    [
      [-3.4, 0, -3.3],
      [3.4, height + 0.5, 3.3],
    ],
  );

export default {
  title: 'Basics/Shapes',
  component: Scene,
  args: { height: 1.5 },
  argTypes: { height: slider(0.6, 3, 0.1) },
  parameters: {
    physics: { camera, restartOnArgs: true },
    screenshot: { step: 150, overlay: true },
  },
} satisfies Meta<typeof Scene>;

export const Shapes: StoryObj = {};
