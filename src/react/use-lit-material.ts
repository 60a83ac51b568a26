'use client';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { MeshStandardMaterial } from 'three';

/** Shared by the meshes whose child replaces it at once, since making a material each slows a large mount. */
let standIn: MeshStandardMaterial | undefined;

export function isMaterial(children: ReactNode): boolean {
  const type = (children as ReactElement | undefined)?.type;
  return typeof type === 'string' && type.endsWith('Material');
}

/** The material that a mesh is made with. A material given as a child or a prop takes its place. */
export function useLitMaterial(children?: ReactNode): MeshStandardMaterial {
  const [material] = useState(() =>
    isMaterial(children) ? (standIn ??= new MeshStandardMaterial()) : new MeshStandardMaterial(),
  );
  useEffect(() => () => material.dispose(), [material]);
  return material;
}
