'use client';
import type { ReactElement } from 'react';
import { BoxGeometry, SphereGeometry } from 'three';
import { boxFromArgs, sphereFromArgs } from '../three/fit/primitive-collider.js';
import { type ArgsOf, type MeshBodyProps, usePrimitive } from './use-primitive.js';

/** The props of `<Box>`. */
export interface BoxProps extends MeshBodyProps {
  /** `BoxGeometry`'s arguments: width, height and depth, then segments. Default: `[1, 1, 1]`. */
  args?: ArgsOf<typeof BoxGeometry>;
}

/** The props of `<Sphere>`. */
export interface SphereProps extends MeshBodyProps {
  /** `SphereGeometry`'s arguments: the radius, then segments. Default: `[1]`. */
  args?: ArgsOf<typeof SphereGeometry>;
}

/** A box and its body. */
export function Box(props: BoxProps): ReactElement {
  return usePrimitive('<Box>', BoxGeometry, boxFromArgs, props);
}

/** A sphere and its body. */
export function Sphere(props: SphereProps): ReactElement {
  return usePrimitive('<Sphere>', SphereGeometry, sphereFromArgs, props);
}
