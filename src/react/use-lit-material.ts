'use client';
import { useEffect, useState } from 'react';
import { MeshStandardMaterial } from 'three';

/** The material that a mesh is made with. A material given as a child or a prop takes its place. */
export function useLitMaterial(): MeshStandardMaterial {
  const [material] = useState(() => new MeshStandardMaterial());
  useEffect(() => () => material.dispose(), [material]);
  return material;
}
