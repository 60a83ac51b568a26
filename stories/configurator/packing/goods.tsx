/** The carton and what goes in it, in millimetres. Each stands on y = 0. */
import type { ReactElement } from 'react';
import { Block, Post, type Triple } from '../parts.js';
import { palette } from '../../look/palette.js';

/** The inside of the carton, which is centred on the origin. */
export const CARTON = { width: 340, height: 90, depth: 240, board: 4 };

const KRAFT = '#d8b283';

export function Carton(): ReactElement {
  const { width, height, depth, board } = CARTON;
  const outside = width + 2 * board;
  return (
    <>
      <Block size={[outside, board, depth + 2 * board]} position-y={-board / 2} color="#e6c79c" />
      {[-1, 1].map((side) => (
        <group key={side} position-y={height / 2}>
          <Block size={[outside, height, board]} position-z={(side * (depth + board)) / 2} color={KRAFT} />
          <Block size={[board, height, depth]} position-x={(side * (width + board)) / 2} color={KRAFT} />
        </group>
      ))}
      <group position={[0, height, -depth / 2 - board]} rotation-x={-1.25} userData-collider={false}>
        <Block size={[outside, depth, board]} position-y={depth / 2} color={KRAFT} />
        <Post
          size={[42, 42, 1]}
          position={[0, depth / 2, board / 2]}
          rotation-x={Math.PI / 2}
          color={palette.chalk}
        />
        <Block
          size={[34, 34, 1]}
          position={[0, depth / 2, board / 2 + 1]}
          rotation-z={Math.PI / 4}
          color={palette.coral}
        />
      </group>
    </>
  );
}

function Packet({ size: [x, y, z], color }: { size: Triple; color: string }): ReactElement {
  return (
    <>
      <Block size={[x, y, z]} position-y={y / 2} color={color} />
      <Block size={[x * 0.6, 1, z * 0.5]} position-y={y} color={palette.chalk} />
      <Block size={[x * 0.4, 1, z * 0.08]} position-y={y + 0.5} color={color} />
    </>
  );
}

function Jar({ color }: { color: string }): ReactElement {
  return (
    <>
      <Post size={[39, 39, 68]} position-y={34} color={color} />
      <Post size={[40, 40, 30]} position-y={34} color={palette.chalk} />
      <Post size={[35, 35, 14]} position-y={75} color="#d9b25f" />
    </>
  );
}

export interface Good {
  name: string;
  model: ReactElement;
  position: Triple;
}

/** They all fit once the tea and the pasta are turned. */
export const GOODS: Good[] = [
  { name: 'Biscuits', model: <Packet size={[160, 60, 140]} color={palette.teal} />, position: [-90, 0, -50] },
  { name: 'Honey', model: <Jar color={palette.amber} />, position: [130, 0, -80] },
  { name: 'Jam', model: <Jar color="#a8324a" />, position: [30, 0, -80] },
  { name: 'Tea', model: <Packet size={[100, 75, 160]} color="#7a9a4a" />, position: [-290, 0, 20] },
  { name: 'Pasta', model: <Packet size={[240, 50, 50]} color={palette.blue} />, position: [-40, 0, 250] },
  { name: 'Chocolate', model: <Packet size={[45, 40, 200]} color={palette.plum} />, position: [280, 0, 30] },
];
