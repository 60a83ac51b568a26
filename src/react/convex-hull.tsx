'use client';
import type { ThreeElements } from '@react-three/fiber';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { BufferGeometry, type Mesh } from 'three';
import { convexHull, type HullShape } from '../engine/index.js';
import type { Collider } from '../three/body-binding.js';
import { hullOfObject } from '../three/fit/hull.js';
import { fitSignature } from '../three/fit/meshes.js';
import { hullGeometry } from '../three/hull-geometry.js';
import { scaledHull } from '../three/primitive-shapes.js';
import { sameValue } from '../three/same-value.js';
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
  const built = useMemo(() => kept && buildHull(kept, maxVertices), [kept, maxVertices]);
  useEffect(() => () => built?.geometry.dispose(), [built]);

  const collider: Collider = built?.collider ?? {
    inputs: maxVertices,
    fit: (object) => hullOfObject(object, { maxVertices }),
    signature: fitSignature,
    mayLoad: Boolean(props.children),
  };
  const meshProps = useBodyElement('<ConvexHull>', props, collider);
  const material = useLitMaterial();
  return <mesh args={[undefined, material]} geometry={built?.geometry} {...meshProps} />;
}

function buildHull(
  points: HullPoints,
  maxVertices?: number,
): { geometry: BufferGeometry; collider: Collider } {
  let hull: HullShape;
  try {
    hull = convexHull(points, { maxVertices });
  } catch (error) {
    // Left for the binding to report like any other bad prop, so that the canvas lives on.
    const fit = (): never => {
      throw error;
    };
    return { geometry: new BufferGeometry(), collider: { inputs: fit, fit } };
  }
  const fit: Collider['fit'] = (_, scale) =>
    scale.toArray().every((factor) => Math.abs(factor - 1) < 1e-12) ? hull : scaledHull(hull.points, scale);
  return { geometry: hullGeometry(hull), collider: { inputs: fit, fit } };
}
