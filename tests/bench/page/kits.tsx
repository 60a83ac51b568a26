/** One scene, written for each library as its own docs would have it. */
import { useFrame } from '@react-three/fiber';
import {
  InstancedRigidBodies,
  Physics,
  RigidBody,
  useAfterPhysicsStep,
  useRapier,
} from '@react-three/rapier';
import { useEffect, type ReactNode } from 'react';
import { Box, InstancedBodies, useAfterStep, useWorld, World } from 'react-three-bodies';
import { FLOOR, type Layout } from './layouts.js';

/** How the page sees into a mounted scene. */
export interface Probe {
  steps: number;
  /** How many bodies have their colliders, the floor included. */
  countBodies(): number;
}

interface KitProps {
  layout: Layout;
  probe: Probe;
}

const keyed = (layout: Layout) => layout.instances.map((position, key) => ({ key, position }));

function useCount(probe: Probe, countBodies: () => number): void {
  useEffect(() => void Object.assign(probe, { countBodies }));
}

const countStep = (probe: Probe) => (): void => void probe.steps++;

function OurProbe({ probe }: { probe: Probe }): null {
  const world = useWorld();
  useCount(probe, () => world.stats.bodies);
  useAfterStep(countStep(probe));
  return null;
}

function Ours({ layout, probe }: KitProps): ReactNode {
  return (
    <World>
      <Box type="fixed" args={FLOOR.size} position={FLOOR.position} />
      {layout.components.map((position, key) => (
        <Box key={key} position={position} canSleep={false}>
          <meshStandardMaterial />
        </Box>
      ))}
      {layout.instances.length > 0 && (
        <InstancedBodies instances={keyed(layout)} canSleep={layout.instancesSleep}>
          <boxGeometry />
          <meshStandardMaterial />
        </InstancedBodies>
      )}
      <OurProbe probe={probe} />
    </World>
  );
}

function RapierProbe({ probe }: { probe: Probe }): null {
  const { world } = useRapier();
  useCount(probe, () => world.colliders.len());
  useAfterPhysicsStep(countStep(probe));
  return null;
}

function Rapier({ layout, probe }: KitProps): ReactNode {
  return (
    <Physics>
      <RigidBody type="fixed" position={FLOOR.position}>
        <mesh>
          <boxGeometry args={FLOOR.size} />
        </mesh>
      </RigidBody>
      {layout.components.map((position, key) => (
        <RigidBody key={key} position={position} canSleep={false}>
          <mesh>
            <boxGeometry />
            <meshStandardMaterial />
          </mesh>
        </RigidBody>
      ))}
      {layout.instances.length > 0 && (
        <InstancedRigidBodies instances={keyed(layout)} canSleep={layout.instancesSleep}>
          <instancedMesh args={[undefined, undefined, layout.instances.length]}>
            <boxGeometry />
            <meshStandardMaterial />
          </instancedMesh>
        </InstancedRigidBodies>
      )}
      <RapierProbe probe={probe} />
    </Physics>
  );
}

/** The meshes alone: the part of each figure that belongs to React and three. */
function Plain({ layout, probe }: KitProps): ReactNode {
  useCount(probe, () => 1 + layout.components.length + layout.instances.length);
  useFrame(countStep(probe));
  return (
    <>
      {layout.components.map((position, key) => (
        <mesh key={key} position={position}>
          <boxGeometry />
          <meshStandardMaterial />
        </mesh>
      ))}
      <instancedMesh args={[undefined, undefined, layout.instances.length]}>
        <boxGeometry />
        <meshStandardMaterial />
      </instancedMesh>
    </>
  );
}

export const KITS = { ours: Ours, rapier: Rapier, plain: Plain };

export type KitName = keyof typeof KITS;
