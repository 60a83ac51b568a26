'use client';
import { type ReactElement, useState } from 'react';
import { drawnField } from '../three/fit/drawn-field.js';
import { sameValue } from '../three/same-value.js';
import { useBodyElement } from './use-bound-body.js';
import { useLitMaterial } from './use-lit-material.js';
import type { MeshBodyProps } from './use-primitive.js';

/** The props of `<HeightField>`. */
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
  const options = { columns, size };
  const [kept, keep] = useState(() => ({ heights, options, drawn: drawnField(heights, options) }));
  if (heights !== kept.heights || !sameValue(options, kept.options))
    keep({ heights, options, drawn: drawnField(heights, options, kept.drawn) });
  const { geometry, collider } = kept.drawn;
  const material = useLitMaterial();
  const meshProps = useBodyElement('<HeightField>', { ...props, type }, collider, [geometry, material]);
  return <mesh args={[undefined, material]} material={material} {...meshProps} geometry={geometry} />;
}
