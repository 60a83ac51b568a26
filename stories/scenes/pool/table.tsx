import { Body, Box, ConvexHull } from 'react-three-bodies';
import { BackSide, Path, Shape } from 'three';
import { palette } from '../../look/palette.js';

/** Half of a 9 ft table's playing surface, in metres. The cloth is at y = 0. */
export const HALF = { length: 1.27, width: 0.635 };

const CUSHION = { depth: 0.05, nose: 0.036, top: 0.042 };
const POCKET_RADIUS = 0.068;
const GREEN = '#23825f';
const FLAT: [number, number, number] = [-Math.PI / 2, 0, 0];

// Balls are slippery and lively against each other. The rules make the table's own values win over theirs.
const CLOTH = { friction: 0.2, frictionRule: 'max', restitutionRule: 'min' } as const;

/** Anticlockwise. Each is cut into the rail as an arc of `span` either side of the way that it faces. */
const POCKETS = [1, 2, 3, 5, 6, 7].map((eighth) => {
  const facing = (eighth * Math.PI) / 4;
  const isCorner = eighth % 2 === 1;
  const overhang = Math.asin(0.02 / POCKET_RADIUS);
  return {
    x: isCorner ? Math.sign(Math.cos(facing)) * (HALF.length + 0.03) : 0,
    y: Math.sign(Math.sin(facing)) * (HALF.width + (isCorner ? 0.03 : 0.07)),
    facing,
    span: isCorner ? 0.75 * Math.PI - overhang : 0.5 * Math.PI + overhang,
  };
});

function outline(margin: number): Shape {
  const shape = new Shape();
  for (const { x, y, facing } of POCKETS.filter(({ x }) => x !== 0)) {
    shape.absarc(x, y, margin, facing - Math.PI / 4, facing + Math.PI / 4);
  }
  return shape;
}

const slate = outline(0.12);
const rail = outline(0.13);
rail.holes.push(new Path());
for (const { x, y, facing, span } of POCKETS) {
  slate.holes.push(new Path().absarc(x, y, POCKET_RADIUS, 0, 2 * Math.PI));
  rail.holes[0].absarc(x, y, POCKET_RADIUS, facing - span, facing + span);
}

/** An end of a cushion: where its nose stops, and where its jaw meets the rail. */
type Jaw = [nose: number, back: number];

/** A cushion along x, whose nose overhangs at z = `edge`. */
const cushion = (edge: number, ...jaws: Jaw[]): number[] =>
  jaws.flatMap(([nose, back]) =>
    [
      [nose, CUSHION.nose, edge],
      [back, CUSHION.top, edge + CUSHION.depth],
      [back, 0, edge + CUSHION.depth],
      [nose, 0, edge + 0.015],
    ].flat(),
  );

// The mouths are 116 mm wide at the corners and 130 mm at the sides.
const corner = (end: number): Jaw => [Math.sign(end) * (Math.abs(end) - 0.082), end - Math.sign(end) * 0.025];
const CUSHIONS = [
  { turn: 0, points: cushion(HALF.width, [0.065, 0.055], corner(HALF.length)) },
  { turn: 0, points: cushion(HALF.width, [-0.065, -0.055], corner(-HALF.length)) },
  { turn: Math.PI / 2, points: cushion(HALF.length, corner(-HALF.width), corner(HALF.width)) },
].flatMap(({ turn, points }) => [turn, turn + Math.PI].map((turn) => ({ turn, points })));

function Slab({ shape, depth, color }: { shape: Shape; depth: number; color: string }) {
  return (
    <mesh receiveShadow>
      <extrudeGeometry args={[shape, { depth, bevelEnabled: false }]} />
      <meshStandardMaterial color={color} />
    </mesh>
  );
}

/** A slate with six holes in it, and cushions. `onDrop` is told the name of whatever falls below it. */
export function Table({ onDrop }: { onDrop(name: string): void }) {
  return (
    <>
      <Body
        type="fixed"
        position-y={-0.03}
        rotation={FLAT}
        {...CLOTH}
        restitution={0.5}
        rollingFriction={0.01}
      >
        <Slab shape={slate} depth={0.03} color={GREEN} />
      </Body>
      {CUSHIONS.map(({ turn, points }, i) => (
        <ConvexHull key={i} type="fixed" points={points} rotation-y={turn} {...CLOTH} restitution={0.8}>
          <meshStandardMaterial color="#1b6e50" flatShading />
        </ConvexHull>
      ))}
      {/* The pockets' linings deaden a ball, so that it drops. */}
      <Body type="fixed" position-y={-0.15} rotation={FLAT} restitution={0.1} restitutionRule="min">
        <Slab shape={rail} depth={0.15 + CUSHION.top} color={palette.walnut} />
      </Body>
      <Box
        type="fixed"
        sensor
        visible={false}
        args={[40, 1, 40]}
        position-y={-0.65}
        onIntersectionEnter={({ other }) => other.type === 'dynamic' && onDrop(other.name)}
      />
      {POCKETS.map(({ x, y }, i) => (
        <mesh key={i} position={[x, -0.076, y]}>
          <cylinderGeometry args={[POCKET_RADIUS - 0.001, POCKET_RADIUS - 0.001, 0.148]} />
          <meshBasicMaterial color="#15171f" side={BackSide} />
        </mesh>
      ))}
    </>
  );
}
