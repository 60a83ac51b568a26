'use client';
import { useState } from 'react';
import { MeshStandardMaterial } from 'three';

/**
 * The material of a mesh that is given none. The caller sees to its disposal. While a child replaces it, none is
 * made, since that slows a large mount.
 */
export function useLitMaterial(isReplaced?: boolean): MeshStandardMaterial | undefined {
  const [material, keep] = useState(() => (isReplaced ? undefined : new MeshStandardMaterial()));
  if (!material && !isReplaced) keep(new MeshStandardMaterial());
  return material;
}
