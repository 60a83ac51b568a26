import { useThree, type ThreeElements } from '@react-three/fiber';
import { useEffect, useMemo, type ReactElement, type ReactNode } from 'react';
import { PhysicsStage } from 'react-three-bodies/storybook';
import { EdgesGeometry, type BufferGeometry } from 'three';
import { hullGeometry } from '../../src/three/fit/hull-geometry.js';
import type { Pane } from './pane.js';
import { KINDS, type Convex, type Kind, type Specimen } from './specimens.js';
import { COLOURS, ORIGIN } from './step.js';

const CAMERA = { position: [0, 0, 3000], target: [0, 0, 0] };
const CANVAS = { orthographic: true, frameloop: 'demand', shadows: false } as const;

/** A lit canvas with no world, under a fixed orthographic camera whose unit is a pixel. */
export function FlatStage({ children }: { children: ReactNode }): ReactElement {
  return (
    <PhysicsStage world={false} orbit={false} camera={CAMERA} canvas={CANVAS}>
      {children}
    </PhysicsStage>
  );
}

/** Puts world space where a pane shows it. */
export function PaneSpace({ pane, children }: { pane: Pane; children: ReactNode }): ReactElement {
  const { width, height } = useThree((state) => state.size);
  const [x, y] = pane.project(ORIGIN);
  return (
    <group position={[x - width / 2, height / 2 - y, 0]} quaternion={pane.turn.toArray()} scale={pane.scale}>
      {children}
    </group>
  );
}

function useDisposal(geometry: BufferGeometry): void {
  useEffect(() => () => geometry.dispose(), [geometry]);
}

type SpecimenProps = { specimen: Specimen; colour: string } & Pick<ThreeElements['mesh'], 'onPointerDown'>;

export function SpecimenSolid({ specimen, colour, onPointerDown }: SpecimenProps): ReactElement {
  const { geometry } = KINDS[specimen.kind];
  const edges = useMemo(() => new EdgesGeometry(geometry, 12), [geometry]);
  useDisposal(edges);
  return (
    <group position={specimen.position} rotation={specimen.rotation}>
      <mesh geometry={geometry} onPointerDown={onPointerDown}>
        <meshLambertMaterial
          color={colour}
          emissive={colour}
          emissiveIntensity={0.3}
          transparent
          opacity={0.42}
          depthWrite={false}
        />
      </mesh>
      <lineSegments geometry={edges}>
        <lineBasicMaterial color={colour} transparent opacity={0.8} />
      </lineSegments>
    </group>
  );
}

export function DifferenceSolid({
  surface,
  opacity,
}: {
  surface: BufferGeometry;
  opacity: number;
}): ReactElement {
  useDisposal(surface);
  return (
    <mesh geometry={surface}>
      <meshLambertMaterial
        color={COLOURS.difference}
        emissive={COLOURS.difference}
        emissiveIntensity={0.25}
        transparent
        opacity={opacity}
        depthWrite={false}
      />
    </mesh>
  );
}

function Sample({ shape, x, scale }: { shape: Convex; x: number; scale: number }): ReactElement {
  const geometry = useMemo(
    () => (shape.kind === 'hull' ? hullGeometry(shape) : KINDS[shape.kind as Kind].geometry.clone()),
    [shape],
  );
  useDisposal(geometry);
  return (
    <mesh geometry={geometry} position-x={x} rotation={[0.45, 0.6, 0]} scale={scale}>
      <meshLambertMaterial color={shape.kind === 'hull' ? COLOURS.b : COLOURS.a} />
    </mesh>
  );
}

/** Shapes side by side across the canvas. */
export function Lineup({ shapes }: { shapes: Convex[] }): ReactElement[] {
  const { width, height } = useThree((state) => state.size);
  const spacing = width / shapes.length;
  return shapes.map((shape, i) => (
    <Sample
      key={i}
      shape={shape}
      x={(i + 0.5) * spacing - width / 2}
      scale={0.44 * Math.min(height, spacing)}
    />
  ));
}
