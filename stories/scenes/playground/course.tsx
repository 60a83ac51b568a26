import { useFrame } from '@react-three/fiber';
import { useRef } from 'react';
import {
  Box,
  ConvexHull,
  Cylinder,
  Sphere,
  useBeforeStep,
  useWorld,
  type BoxProps,
  type RigidBody,
} from 'react-three-bodies';
import type { Group } from 'three';
import { Label } from '../../look/label.js';
import { palette } from '../../look/palette.js';

// In metres and seconds.
const TERRACE = { height: 1.6, edge: -4 };
const YARD = { width: 20, depth: 16 };
const LIFT = { low: 0.1, high: TERRACE.height, period: 7 };
const BELT = { length: 5, speed: 1.5, slats: 8 };

function Block({ color = palette.stone, children, ...props }: BoxProps & { color?: string }) {
  return (
    <Box type="fixed" castShadow receiveShadow {...props}>
      <meshStandardMaterial color={color} />
      {children}
    </Box>
  );
}

/** The floor, a terrace at the back, and a kerb with an unseen wall on it. */
function Yard() {
  const { width, depth } = YARD;
  const sides = [-1, 1].flatMap((side) => [
    { x: (side * (width + 0.3)) / 2, z: 0, across: 0.3, along: depth + 0.6 },
    { x: 0, z: (side * (depth + 0.3)) / 2, across: width, along: 0.3 },
  ]);
  const back = depth / 2 + TERRACE.edge;
  return (
    <>
      <Block
        name="floor"
        args={[width, 1, depth]}
        position={[0, -0.5, 0]}
        color="#e4dfd4"
        castShadow={false}
      />
      <Block
        name="terrace"
        args={[width, TERRACE.height, back]}
        position={[0, TERRACE.height / 2, TERRACE.edge - back / 2]}
      />
      {sides.map(({ x, z, across, along }, i) => (
        <group key={i}>
          <Block name="kerb" args={[across, 1.3, along]} position={[x, -0.35, z]} />
          <Block args={[across, 12, along]} position={[x, 5, z]} visible={false} />
        </group>
      ))}
    </>
  );
}

function Stairs({ x }: { x: number }) {
  return (
    <>
      {[0, 1, 2, 3, 4, 5, 6].map((i) => {
        const height = TERRACE.height - 0.2 * (i + 1);
        const position = [x, height / 2, TERRACE.edge + 0.35 * (i + 0.5)] as const;
        return (
          <Block
            key={i}
            name="stairs"
            args={[2, height, 0.35]}
            position={position}
            color={i % 2 ? palette.wood : '#c4935f'}
          />
        );
      })}
      <Label position={[x, TERRACE.height + 0.4, TERRACE.edge]} text="Stairs" />
    </>
  );
}

function Ramp({ x, degrees, color, text }: { x: number; degrees: number; color: string; text: string }) {
  const run = TERRACE.height / Math.tan((degrees * Math.PI) / 180);
  const points = [-1, 1].flatMap((side) => [side, 0, 0, side, TERRACE.height, 0, side, 0, run]);
  return (
    <ConvexHull
      name="ramp"
      type="fixed"
      points={points}
      position={[x, 0, TERRACE.edge]}
      castShadow
      receiveShadow
    >
      <meshStandardMaterial color={color} flatShading />
      <Label position={[0, TERRACE.height + 0.4, 0]} text={text} />
    </ConvexHull>
  );
}

function Lift({ x }: { x: number }) {
  const body = useRef<RigidBody>(null);
  const z = TERRACE.edge + 1.01;
  useBeforeStep(({ stepCount }) => {
    // It waits at each end.
    const swing = Math.max(-1, Math.min(1, -1.4 * Math.cos((2 * Math.PI * stepCount) / 60 / LIFT.period)));
    const top = LIFT.low + ((LIFT.high - LIFT.low) * (swing + 1)) / 2;
    body.current!.moveTo([x, top - 0.8, z]);
  });
  // It is a pillar that sinks into the floor, so that nobody can stand under it.
  return (
    <>
      <Block
        bodyRef={body}
        name="lift"
        type="kinematic"
        args={[2, 1.6, 2]}
        position={[x, LIFT.low - 0.8, z]}
        color={palette.blue}
      />
      <Label position={[x, TERRACE.height + 0.4, TERRACE.edge]} text="Lift" />
    </>
  );
}

function Turntable({ x, z }: { x: number; z: number }) {
  return (
    <Cylinder
      name="turntable"
      type="kinematic"
      args={[1.7, 1.7, 0.2, 48]}
      position={[x, 0.1, z]}
      angularVelocity={[0, 0.9, 0]}
      castShadow
      receiveShadow
    >
      <meshStandardMaterial color={palette.plum} />
      {[0, 1, 2].map((i) => (
        <mesh key={i} position-y={0.1} rotation-y={(i * Math.PI) / 3} receiveShadow>
          <boxGeometry args={[3.2, 0.01, 0.1]} />
          <meshStandardMaterial color={palette.chalk} />
        </mesh>
      ))}
      <Label position={[0, 0.5, 0]} text="Turntable" />
    </Cylinder>
  );
}

function Conveyor({ x, z }: { x: number; z: number }) {
  const world = useWorld();
  const slats = useRef<Group>(null);
  const pitch = (BELT.length - 0.1) / BELT.slats;
  useFrame(() => slats.current!.position.setX(-(((BELT.speed * world.stepCount) / 60) % pitch)));
  return (
    <Block
      name="conveyor"
      args={[BELT.length, 0.2, 1.4]}
      position={[x, 0.1, z]}
      surfaceVelocity={[-BELT.speed, 0, 0]}
      color={palette.ink}
    >
      <group ref={slats}>
        {Array.from({ length: BELT.slats }, (_, i) => (
          <mesh key={i} position={[(BELT.slats / 2 - i) * pitch, 0.1, 0]} receiveShadow>
            <boxGeometry args={[0.1, 0.01, 1.3]} />
            <meshStandardMaterial color={palette.amber} />
          </mesh>
        ))}
      </group>
      <Label position={[0, 0.5, 0]} text="Conveyor" />
    </Block>
  );
}

function Shelf({ x }: { x: number }) {
  return (
    <Box
      name="one-way platform"
      type="fixed"
      oneWay={[0, 1, 0]}
      args={[2, 0.1, 2]}
      position={[x, 1.25, TERRACE.edge + 1]}
      castShadow
    >
      <meshStandardMaterial color={palette.teal} transparent opacity={0.65} />
      <Label position={[0, 0.75, -1]} text="Jump through" />
    </Box>
  );
}

function Crates() {
  const light = [
    [-1.9, 0.35, 2],
    [-1.1, 0.35, 1.9],
    [-1.5, 1.05, 1.95],
  ] as const;
  return (
    <>
      {light.map((position, i) => (
        <Block
          key={i}
          name="crate"
          type="dynamic"
          args={[0.7, 0.7, 0.7]}
          mass={10}
          position={position}
          color={palette.amber}
        />
      ))}
      <Block name="heavy crate" type="dynamic" mass={500} position={[1.6, 0.5, 1.6]} color={palette.walnut}>
        <Label position={[0, 0.8, 0]} text="500 kg" />
      </Block>
      <Sphere
        name="ball"
        args={[0.22]}
        mass={0.5}
        restitution={0.6}
        rollingFriction={0.03}
        position={[1.6, 0.22, 4.4]}
        castShadow
      >
        <meshStandardMaterial color={palette.blue} />
      </Sphere>
    </>
  );
}

export function Course() {
  return (
    <>
      <Yard />
      <Ramp x={-5.6} degrees={60} color={palette.coral} text="60°: too steep" />
      <Ramp x={-2.8} degrees={25} color={palette.teal} text="25°" />
      <Stairs x={0} />
      <Lift x={2.8} />
      <Shelf x={5.6} />
      <Turntable x={-5.4} z={2.4} />
      <Conveyor x={5.8} z={3} />
      <Crates />
    </>
  );
}
