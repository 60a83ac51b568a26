import { useFrame } from '@react-three/fiber';
import type { ReactNode } from 'react';
import { countStep, useCount, type KitProps } from './kit.js';

/** The meshes alone: the part of each figure that belongs to React and three. */
export function Kit({ layout, probe }: KitProps): ReactNode {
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
