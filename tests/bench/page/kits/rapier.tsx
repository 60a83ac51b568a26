import {
  InstancedRigidBodies,
  Physics,
  RigidBody,
  useAfterPhysicsStep,
  useRapier,
} from '@react-three/rapier';
import type { ReactNode } from 'react';
import { FLOOR } from '../layouts.js';
import { countStep, keyed, useCount, type KitProps, type Probe } from './kit.js';

function RapierProbe({ probe }: { probe: Probe }): null {
  const { world } = useRapier();
  useCount(probe, () => world.colliders.len());
  useAfterPhysicsStep(countStep(probe));
  return null;
}

export function Kit({ layout, probe }: KitProps): ReactNode {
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
