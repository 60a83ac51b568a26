'use client';
import type { ThreeElements } from '@react-three/fiber';
import { type ReactElement, useMemo, useState } from 'react';
import type { Mesh } from 'three';
import { drawnHull, type HullPoints } from '../three/fit/drawn-hull.js';
import { hullCollider, hullOfMesh } from '../three/fit/hull-collider.js';
import { sameValue } from '../three/same-value.js';
import { readGeometryState } from '../three/fit/mesh-change-detector.js';
import { useBodyElement, type WithBody } from './use-bound-body.js';
import { useLitMaterial } from './use-lit-material.js';

/** The props of `<ConvexHull>`. The geometry may be a prop or a child. */
export interface ConvexHullProps extends WithBody<ThreeElements['mesh'], Mesh> {
  /** Flat numbers or vectors, whose hull is drawn. */
  points?: HullPoints;
  /** Simplifies the hull to at most this many vertices. Default: it is exact. */
  maxVertices?: number;
}

/** A mesh whose body is a convex hull: of `points`, which draws the hull, or of a geometry, which is drawn. */
export function ConvexHull({ points, maxVertices, ...props }: ConvexHullProps): ReactElement {
  const [kept, keep] = useState(points);
  if (!sameValue(kept, points)) keep(points);
  const drawn = useMemo(() => kept && drawnHull(kept, maxVertices), [kept, maxVertices]);

  const collider = drawn?.collider ?? {
    ...hullCollider(maxVertices, (mesh, memory) => hullOfMesh(mesh, memory, maxVertices)),
    readMeshState: readGeometryState,
    mayLoad: Boolean(props.children),
  };
  const material = useLitMaterial();
  const meshProps = useBodyElement('<ConvexHull>', props, collider, [drawn?.geometry, material]);
  return <mesh args={[undefined, material]} material={material} geometry={drawn?.geometry} {...meshProps} />;
}
