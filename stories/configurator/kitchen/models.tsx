/** What the products look like. A real shop would load these from glTF. */
import type { ReactElement } from 'react';
import { Block, Post } from '../parts.js';
import { hingesOf } from './bodies.js';
import { CATALOGUE, type Item, type Kind } from './catalogue.js';

const [GREEN, SAGE, OAK, STONE] = ['#4f7d72', '#b3cfc2', '#cf9f68', '#f7f5f0'];
const [BRASS, STEEL, DARK, CORAL] = ['#e3bd6b', '#c5cbd0', '#2b3040', '#ef6f53'];

interface Size {
  width: number;
  height: number;
  depth: number;
}

interface FrontProps {
  size: [width: number, height: number];
  /** The middle of its lower edge. */
  at: [x: number, y: number, z: number];
  color: string;
  /** From its middle. A handle that is off centre is upright. */
  handle: [x: number, y: number];
}

function Front({ size: [width, height], at: [x, y, z], color, handle }: FrontProps): ReactElement {
  return (
    <group position={[x, y + height / 2, z]}>
      <Block size={[width - 0.012, height - 0.012, 0.018]} position-z={-0.026} color={color} />
      <Block
        size={handle[0] ? [0.018, 0.15, 0.016] : [0.2, 0.018, 0.016]}
        position={[...handle, -0.008]}
        color={BRASS}
      />
    </group>
  );
}

function Doors({ width, height, depth, y, color }: Size & { y: number; color: string }): ReactElement[] {
  return hingesOf(width).map((side, _, { length }) => (
    <Front
      key={side}
      size={[width / length, height]}
      at={[(side * (width - width / length)) / 2, y, depth / 2]}
      color={color}
      handle={[-side * (width / length / 2 - 0.06), y ? 0.22 : -0.22]}
    />
  ));
}

/** The plinth, carcass and worktop of a base unit. */
function Base({ width, depth }: Size): ReactElement {
  return (
    <>
      <Block size={[width, 0.1, depth - 0.1]} position={[0, 0.05, -0.05]} color="#2f4a44" />
      <Block size={[width - 0.002, 0.76, depth - 0.036]} position={[0, 0.48, -0.018]} color="#436b62" />
      <Block size={[width, 0.04, depth]} position-y={0.88} color={STONE} />
    </>
  );
}

const Cupboard = (size: Size): ReactElement => (
  <>
    <Base {...size} />
    <Doors {...size} height={0.76} y={0.1} color={GREEN} />
  </>
);

const Drawers = (size: Size): ReactElement => (
  <>
    <Base {...size} />
    {[0.1, 0.353, 0.606].map((y) => (
      <Front
        key={y}
        size={[size.width, 0.253]}
        at={[0, y, size.depth / 2]}
        color={GREEN}
        handle={[0, 0.06]}
      />
    ))}
  </>
);

const Sink = (size: Size): ReactElement => (
  <>
    <Cupboard {...size} />
    <Block size={[size.width - 0.16, 0.004, 0.4]} position={[0, 0.901, 0.03]} color={STEEL} />
    <Block size={[size.width - 0.22, 0.004, 0.34]} position={[0, 0.903, 0.03]} color="#8f99a2" />
    <Post size={[0.03, 0.03, 0.004]} position={[0, 0.905, 0.03]} color={DARK} />
    <Post size={[0.016, 0.02, 0.26]} position={[0, 1.03, -0.23]} color={BRASS} />
    <Block size={[0.028, 0.028, 0.2]} round={0.012} position={[0, 1.16, -0.145]} color={BRASS} />
  </>
);

const Cooker = (size: Size): ReactElement => (
  <>
    <Base {...size} />
    <Block size={[0.54, 0.006, 0.5]} position-y={0.903} color={DARK} />
    {[-0.13, 0.13].flatMap((x) =>
      [-0.12, 0.12].map((z) => (
        <Post key={`${x} ${z}`} size={[0.085, 0.085, 0.004]} position={[x, 0.907, z]} color="#596072" />
      )),
    )}
    <Front size={[0.6, 0.76]} at={[0, 0.1, 0.3]} color={STEEL} handle={[0, 0.19]} />
    <Block size={[0.48, 0.42, 0.004]} position={[0, 0.39, 0.285]} color={DARK} />
    {[-0.2, -0.1, 0.1, 0.2].map((x) => (
      <Post
        key={x}
        size={[0.022, 0.022, 0.016]}
        position={[x, 0.78, 0.29]}
        rotation-x={Math.PI / 2}
        color={DARK}
      />
    ))}
  </>
);

const Fridge = ({ width, height, depth }: Size): ReactElement => (
  <>
    <Block size={[width, 0.1, depth - 0.1]} position={[0, 0.05, -0.05]} color="#2f4a44" />
    <Block
      size={[width, height - 0.1, depth - 0.036]}
      position={[0, height / 2 + 0.05, -0.018]}
      color="#436b62"
    />
    <Front size={[width, 0.76]} at={[0, 0.1, depth / 2]} color={GREEN} handle={[0.24, 0.22]} />
    <Front size={[width, height - 0.86]} at={[0, 0.86, depth / 2]} color={GREEN} handle={[0.24, -0.45]} />
  </>
);

const WallUnit = (size: Size): ReactElement => (
  <>
    <Block
      size={[size.width - 0.002, size.height, size.depth - 0.036]}
      position={[0, size.height / 2, -0.018]}
      color="#9dbbad"
    />
    <Doors {...size} y={0} color={SAGE} />
  </>
);

const Shelves = ({ width, height, depth }: Size): ReactElement => (
  <>
    <Block
      size={[width - 0.04, height - 0.04, 0.01]}
      position={[0, height / 2, 0.005 - depth / 2]}
      color="#b98a56"
    />
    {[-1, 1].map((side) => (
      <Block
        key={side}
        size={[0.02, height, depth]}
        position={[side * (width / 2 - 0.01), height / 2, 0]}
        color={OAK}
      />
    ))}
    {[0.01, height / 2, height - 0.01].map((y) => (
      <Block key={y} size={[width - 0.04, 0.02, depth]} position-y={y} color={OAK} />
    ))}
    <Post size={[0.1, 0.05, 0.08]} position={[-0.05, 0.06, 0.05]} color={STONE} />
    <Post size={[0.045, 0.045, 0.16]} position={[-0.09, 0.44, 0.08]} color="#f4b13e" />
    <Post size={[0.045, 0.045, 0.11]} position={[0.04, 0.415, 0.08]} color={STONE} />
  </>
);

const Kettle = (): ReactElement => (
  <>
    <Post size={[0.07, 0.105, 0.17]} position-y={0.085} color={CORAL} />
    <Post size={[0.02, 0.06, 0.03]} position-y={0.185} color={STEEL} />
    <Post size={[0.012, 0.024, 0.11]} position={[0.085, 0.13, 0]} rotation-z={-0.55} color={CORAL} />
    <mesh position-y={0.19}>
      <torusGeometry args={[0.07, 0.012, 8, 16, Math.PI]} />
      <meshLambertMaterial color={DARK} />
    </mesh>
  </>
);

const MODELS: Record<Kind, (size: Size) => ReactElement> = {
  cupboard: Cupboard,
  drawers: Drawers,
  sink: Sink,
  cooker: Cooker,
  fridge: Fridge,
  wallUnit: WallUnit,
  shelves: Shelves,
  kettle: Kettle,
};

export function Model({ item: { kind, width } }: { item: Item }): ReactElement {
  const { height, depth } = CATALOGUE[kind];
  const Look = MODELS[kind];
  return <Look width={width / 100} height={height} depth={depth} />;
}
