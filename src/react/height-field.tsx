'use client';
import { type ReactElement, useMemo, useState } from 'react';
import { drawnField } from '../three/fit/drawn-field.js';
import { sameValue } from '../three/same-value.js';
import { useBodyElement } from './use-bound-body.js';
import { useLitMaterial } from './use-lit-material.js';
import type { MeshBodyProps } from './use-primitive.js';

/** The props of `<HeightField>`. Its `type` is `'fixed'` by default. */
export interface HeightFieldProps extends MeshBodyProps {
  /** Row after row, from the corner at −X and −Z. NaN is a hole. To change them, give a new array. */
  heights: ArrayLike<number>;
  /** How many heights make one row. */
  columns: number;
  /** The width along X and the depth along Z. */
  size: readonly number[];
}

/** Terrain and its body, which is fixed by default. It lies in the XZ plane, with its heights along Y. */
export function HeightField({
  heights,
  columns,
  size,
  type = 'fixed',
  ...props
}: HeightFieldProps): ReactElement {
  const given = { heights, options: { columns, size } };
  const [kept, keep] = useState(given);
  if (!sameValue(kept, given)) keep(given);
  const { geometry, collider } = useMemo(() => drawnField(kept.heights, kept.options), [kept]);
  const material = useLitMaterial();
  const meshProps = useBodyElement('<HeightField>', { ...props, type }, collider, [geometry, material]);
  return <mesh args={[undefined, material]} material={material} {...meshProps} geometry={geometry} />;
}
