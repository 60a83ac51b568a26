import { useThree } from '@react-three/fiber';
import { useEffect } from 'react';
import { Debug, type Shape } from 'react-three-bodies';
import type { LineBasicMaterial, LineSegments } from 'three';

/** A wireframe of up to this many edges is drawn at full strength. */
const SPARSE = 200;

/** Roughly: a closed surface has three edges for each vertex, and for every two triangles. */
function edgesOf(shape: Shape, triangles: number): number {
  if (shape.kind === 'compound')
    return shape.parts.reduce((sum, part) => sum + edgesOf(part.shape, triangles), 0);
  if (shape.kind === 'mesh') return 1.5 * triangles;
  return shape.kind === 'hull' ? shape.points.length : 12;
}

/** The colliders' overlay, fainter the denser `shape` is, so that a model of `triangles` shows through it. */
export function Wireframe({ shape, triangles }: { shape: Shape; triangles: number }) {
  const scene = useThree((state) => state.scene);
  useEffect(() => {
    // More edges are also shorter, so the ink grows with the root of their number.
    const strength = Math.min(1, Math.sqrt(SPARSE / edgesOf(shape, triangles)));
    const lines = scene
      .getObjectByName('Debug')!
      .getObjectsByProperty('isLineSegments', true) as LineSegments[];
    const materials = new Set(lines.map(({ material }) => material as LineBasicMaterial));
    for (const material of materials) material.opacity *= strength;
    return () => materials.forEach((material) => (material.opacity /= strength));
  }, [scene, shape, triangles]);
  return <Debug colliders />;
}
