'use client';
import type { ThreeElements } from '@react-three/fiber';
import { type ReactElement, useMemo, useState } from 'react';
import type { BufferGeometry, Mesh } from 'three';
import { convexHull, type HullShape } from '../engine/index.js';
import type { ColliderSource } from '../three/fit/collider-source.js';
import { hullCollider, hullOfMesh } from '../three/fit/hull-collider.js';
import { hullGeometry } from '../three/fit/hull-geometry.js';
import { sameValue } from '../three/same-value.js';
import { readGeometryState } from '../three/fit/mesh-change-detector.js';
import { useBodyElement, type WithBody } from './use-bound-body.js';
import { useLitMaterial } from './use-lit-material.js';

type HullPoints = Parameters<typeof convexHull>[0];

/** The props of `<ConvexHull>`. It takes `points`, or a geometry as a prop or a child. */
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
  const drawn = useMemo(() => kept && drawHull(kept, maxVertices), [kept, maxVertices]);

  const collider = drawn?.collider ?? {
    ...hullCollider(maxVertices, (mesh) => hullOfMesh(mesh, maxVertices)),
    readMeshState: readGeometryState,
    mayLoad: Boolean(props.children),
  };
  const material = useLitMaterial();
  const meshProps = useBodyElement('<ConvexHull>', props, collider, [drawn?.geometry, material]);
  return <mesh args={[undefined, material]} material={material} geometry={drawn?.geometry} {...meshProps} />;
}

function drawHull(
  points: HullPoints,
  maxVertices?: number,
): { geometry?: BufferGeometry; collider: ColliderSource } {
  let hull: HullShape | undefined;
  const hullOf = (): HullShape => (hull ??= convexHull(points, { maxVertices }));
  const collider = hullCollider(hullOf, hullOf);
  try {
    return { geometry: hullGeometry(hullOf()), collider };
  } catch {
    // The binding meets the same error and reports it, so the canvas lives on.
    return { collider };
  }
}
