/** The shop's models, in metres. Each stands on y = 0 and faces +z. A glTF scene would do as well. */
import type { ReactElement } from 'react';
import { box, compound, cylinder, type Shape } from 'react-three-bodies';
import { Block, Post, type Triple } from '../parts.js';

const OAK = '#d2a56d';
const WALNUT = '#7d5236';
const BRASS = '#d9b25f';
const SIDES = [-1, 1];

/** Four legs whose centres span `width` by `depth`. */
function Legs({
  span: [width, height, depth],
  radius,
  color,
}: {
  span: Triple;
  radius: number;
  color: string;
}): ReactElement[] {
  return SIDES.flatMap((x) =>
    SIDES.map((z) => (
      <Post
        key={`${x},${z}`}
        size={[radius, radius * 0.65, height]}
        position={[(x * width) / 2, height / 2, (z * depth) / 2]}
        color={color}
      />
    )),
  );
}

export function Table({ width = 1.6 }: { width?: number }): ReactElement {
  return (
    <>
      <Block size={[width, 0.04, 0.9]} round={0.015} position={[0, 0.73, 0]} color={WALNUT} />
      <Block size={[width - 0.16, 0.06, 0.74]} position={[0, 0.68, 0]} color={WALNUT} />
      <Legs span={[width - 0.16, 0.71, 0.74]} radius={0.034} color={WALNUT} />
      <Post size={[0.15, 0.08, 0.06]} position={[0, 0.78, 0]} color="#f4efe6" />
      {[0, 2.1, 4.2].map((angle) => (
        <mesh key={angle} position={[0.055 * Math.cos(angle), 0.825, 0.055 * Math.sin(angle)]}>
          <sphereGeometry args={[0.042, 12, 8]} />
          <meshLambertMaterial color="#ee9b3a" />
        </mesh>
      ))}
    </>
  );
}

/** The table's collider, which `resizeTo` needs before a table of that width is drawn. */
export function tableShape(width: number): Shape {
  const leg = cylinder(0.022, 0.71, { radiusTop: 0.034 });
  return compound([
    { shape: box([width, 0.04, 0.9]), position: [0, 0.73, 0] },
    { shape: box([width - 0.16, 0.06, 0.74]), position: [0, 0.68, 0] },
    ...SIDES.flatMap((x) =>
      SIDES.map((z) => ({ shape: leg, position: [x * (width / 2 - 0.08), 0.355, z * 0.37] })),
    ),
  ]);
}

export function Chair(): ReactElement {
  return (
    <>
      <Legs span={[0.36, 0.42, 0.36]} radius={0.02} color={OAK} />
      <Block size={[0.44, 0.03, 0.44]} round={0.012} position={[0, 0.425, 0]} color={OAK} />
      <Block size={[0.4, 0.04, 0.38]} round={0.018} position={[0, 0.455, 0.02]} color="#f1e9da" />
      {[-0.17, -0.057, 0.057, 0.17].map((x) => (
        <Post key={x} size={[0.01, 0.012, 0.34]} position={[x, 0.6, -0.2]} color={OAK} />
      ))}
      <Block size={[0.44, 0.11, 0.03]} round={0.014} position={[0, 0.8, -0.2]} color={OAK} />
    </>
  );
}

function Seating({
  seats,
  fabric,
  cushion,
}: {
  seats: number;
  fabric: string;
  cushion: string;
}): ReactElement {
  const inside = seats * 0.58;
  const middles = Array.from({ length: seats }, (_, i) => (i + 0.5) * 0.58 - inside / 2);
  return (
    <>
      <Legs span={[inside + 0.12, 0.14, 0.68]} radius={0.026} color={WALNUT} />
      <Block size={[inside + 0.1, 0.16, 0.82]} round={0.03} position={[0, 0.22, 0]} color={fabric} />
      <Block size={[inside + 0.1, 0.58, 0.14]} round={0.05} position={[0, 0.45, -0.36]} color={fabric} />
      {SIDES.map((side) => (
        <Block
          key={side}
          size={[0.14, 0.46, 0.86]}
          round={0.055}
          position={[side * (inside / 2 + 0.07), 0.37, 0]}
          color={fabric}
        />
      ))}
      {middles.map((x) => (
        <group key={x} position-x={x}>
          <Block size={[0.575, 0.15, 0.68]} round={0.05} position={[0, 0.37, 0.09]} color={fabric} />
          <Block
            size={[0.565, 0.4, 0.17]}
            round={0.07}
            position={[0, 0.62, -0.23]}
            rotation-x={-0.18}
            color={fabric}
          />
        </group>
      ))}
      <Block
        size={[0.36, 0.32, 0.11]}
        round={0.05}
        position={[middles[0], 0.59, -0.07]}
        rotation={[-0.35, 0.15, 0]}
        color={cushion}
      />
    </>
  );
}

export function Sofa(): ReactElement {
  return <Seating seats={3} fabric="#4d7c78" cushion="#e7b655" />;
}

export function Armchair(): ReactElement {
  return <Seating seats={1} fabric="#d79c4a" cushion="#f1e9da" />;
}

export function CoffeeTable(): ReactElement {
  return (
    <>
      <Legs span={[0.38, 0.36, 0.38]} radius={0.022} color={WALNUT} />
      <Post size={[0.36, 0.35, 0.035]} position={[0, 0.375, 0]} color="#f4efe6" />
      <Block size={[0.24, 0.025, 0.17]} position={[0.03, 0.405, 0]} rotation-y={0.4} color="#b5573e" />
      <Block size={[0.2, 0.02, 0.15]} position={[0.03, 0.427, 0]} rotation-y={0.1} color="#35505c" />
    </>
  );
}

/** The cabinet's door: its size, its height off the floor, and the point on the floor that it swings about. */
export const DOOR = { width: 0.66, height: 1.16, bottom: 0.16, hinge: [-0.33, 0, 0.21] as Triple };

export function Cabinet(): ReactElement {
  return (
    <>
      <Legs span={[0.58, 0.14, 0.32]} radius={0.022} color={WALNUT} />
      <Block size={[0.7, 1.2, 0.42]} position={[0, 0.74, 0]} color={OAK} />
      <Block size={[DOOR.width, DOOR.height, 0.02]} position={[0, 0.74, 0.22]} color="#41596b" />
      <Block size={[0.014, 0.2, 0.016]} position={[0.27, 0.8, 0.238]} color={BRASS} />
      <Post size={[0.035, 0.065, 0.2]} position={[-0.16, 1.44, 0]} color="#c7704f" />
      <Post size={[0.05, 0.04, 0.1]} position={[-0.01, 1.39, 0.04]} color="#f4efe6" />
    </>
  );
}

const SPINES = ['#b5573e', '#35505c', '#e7b655', '#f1e9da', '#4d7c78', '#8e6f8f', '#d9c7a7'];

export function Bookcase(): ReactElement {
  const shelves = [0.06, 0.46, 0.86, 1.26];
  return (
    <>
      {SIDES.map((side) => (
        <Block key={side} size={[0.025, 1.65, 0.32]} position={[side * 0.4, 0.825, 0]} color={OAK} />
      ))}
      <Block size={[0.775, 1.6, 0.01]} position={[0, 0.85, -0.155]} color={OAK} />
      {[...shelves, 1.6375].map((y) => (
        <Block key={y} size={[0.775, 0.025, 0.32]} position={[0, y, 0]} color={OAK} />
      ))}
      {shelves.flatMap((y, row) =>
        [0, 1, 2, 3, 4].map((i) => {
          const height = 0.22 + 0.025 * ((i * 3 + row) % 4);
          const x = (row % 2 ? 1 : -1) * (0.345 - i * 0.078);
          return (
            <Block
              key={`${row},${i}`}
              size={[0.072, height, 0.2]}
              position={[x, y + 0.0125 + height / 2, 0.02]}
              color={SPINES[(i + row * 3) % SPINES.length]}
            />
          );
        }),
      )}
    </>
  );
}

export function Lamp(): ReactElement {
  return (
    <>
      <Post size={[0.14, 0.15, 0.025]} position={[0, 0.0125, 0]} color="#33383d" />
      <Post size={[0.012, 0.012, 1.3]} position={[0, 0.67, 0]} color="#33383d" />
      <mesh position={[0, 1.45, 0]} castShadow>
        <cylinderGeometry args={[0.14, 0.21, 0.28, 20]} />
        <meshLambertMaterial color="#fff1d6" emissive="#ffcf87" emissiveIntensity={0.35} />
      </mesh>
    </>
  );
}

export function Plant(): ReactElement {
  return (
    <>
      <Post size={[0.18, 0.13, 0.34]} position={[0, 0.17, 0]} color="#c7704f" />
      <Post size={[0.16, 0.16, 0.01]} position={[0, 0.34, 0]} color="#4a382c" />
      {Array.from({ length: 11 }, (_, i) => (
        <group key={i} position-y={0.3} rotation={[0, i * 2.4, 0.06 + i * 0.036]}>
          <mesh position-y={0.46 - i * 0.016} scale={[0.014, 0.48 - i * 0.018, 0.07]} castShadow>
            <sphereGeometry args={[1, 6, 6]} />
            <meshLambertMaterial color={i % 2 ? '#4c8a55' : '#6aa565'} />
          </mesh>
        </group>
      ))}
    </>
  );
}

/** It hangs on the back wall: its origin is the middle of its back. */
export function Print(): ReactElement {
  return (
    <>
      <Block size={[0.56, 0.72, 0.03]} position-z={0.015} color={WALNUT} />
      <Block size={[0.51, 0.67, 0.004]} position-z={0.031} color="#faf5ea" />
      <Post
        size={[0.13, 0.13, 0.004]}
        position={[0.05, 0.1, 0.034]}
        rotation-x={Math.PI / 2}
        color="#d9814f"
      />
      <Block size={[0.38, 0.24, 0.004]} position={[0, -0.13, 0.037]} color="#35505c" />
    </>
  );
}
