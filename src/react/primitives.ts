'use client';
import type { ReactElement } from 'react';
import {
  BoxGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  PlaneGeometry,
  SphereGeometry,
} from 'three';
import {
  boxFromArgs,
  capsuleFromArgs,
  coneFromArgs,
  cylinderFromArgs,
  halfSpaceFromArgs,
  planeFromArgs,
  roundedBoxFromArgs,
  sphereFromArgs,
} from '../three/fit/primitive-collider.js';
import { RoundedBoxGeometry } from '../three/fit/rounded-box-geometry.js';
import { type ArgsOf, type MeshBodyProps, usePrimitive } from './use-primitive.js';

/** The props of `<Box>`. */
export interface BoxProps extends MeshBodyProps {
  /** `BoxGeometry`'s arguments: width, height and depth, then segments. Default: `[1, 1, 1]`. */
  args?: ArgsOf<typeof BoxGeometry>;
}

/** The props of `<RoundedBox>`. */
export interface RoundedBoxProps extends MeshBodyProps {
  /** Width, height and depth, with the rounding inside them. Default: `[1, 1, 1]`. */
  args?: readonly [width?: number, height?: number, depth?: number];
  /** Of the edges and corners. It is held to half the shortest side. Default: 0.05. */
  radius?: number;
  /** Each edge is drawn with twice this many strips, up to 64. The collider is truly round. Default: 4. */
  smoothness?: number;
}

/** The props of `<Sphere>`. */
export interface SphereProps extends MeshBodyProps {
  /** `SphereGeometry`'s arguments: the radius, then segments. Default: `[1]`. */
  args?: ArgsOf<typeof SphereGeometry>;
}

/** The props of `<Capsule>`. */
export interface CapsuleProps extends MeshBodyProps {
  /** `CapsuleGeometry`'s arguments: the radius and the straight part's length, then segments. Default: `[1, 1]`. */
  args?: ArgsOf<typeof CapsuleGeometry>;
}

/** The props of `<Cylinder>`. */
export interface CylinderProps extends MeshBodyProps {
  /** `CylinderGeometry`'s arguments: top radius, bottom radius, height, sides. Default: `[1, 1, 1, 32]`. */
  args?: ArgsOf<typeof CylinderGeometry>;
}

/** The props of `<Cone>`. */
export interface ConeProps extends MeshBodyProps {
  /** `ConeGeometry`'s arguments: radius, height, sides. Default: `[1, 1, 32]`. */
  args?: ArgsOf<typeof ConeGeometry>;
}

/** The props of `<Plane>`. */
export interface PlaneProps extends MeshBodyProps {
  /** `PlaneGeometry`'s arguments: width and height, then segments. Default: `[1, 1]`. */
  args?: ArgsOf<typeof PlaneGeometry>;
  /** Makes the collider all that lies behind the plane, without end. Fixed bodies only. Default: false. */
  infinite?: boolean;
}

/** A box and its body. */
export function Box(props: BoxProps): ReactElement {
  return usePrimitive('<Box>', BoxGeometry, boxFromArgs, props);
}

/** A box with round edges and its body. */
export function RoundedBox({
  args = [],
  radius = 0.05,
  smoothness = 4,
  ...props
}: RoundedBoxProps): ReactElement {
  return usePrimitive('<RoundedBox>', RoundedBoxGeometry, roundedBoxFromArgs, {
    ...props,
    // What is no array is passed on, to be refused.
    args: Array.isArray(args) ? [args[0], args[1], args[2], radius, smoothness] : args,
  });
}

/** A sphere and its body. */
export function Sphere(props: SphereProps): ReactElement {
  return usePrimitive('<Sphere>', SphereGeometry, sphereFromArgs, props);
}

/** A capsule along Y and its body. */
export function Capsule(props: CapsuleProps): ReactElement {
  return usePrimitive('<Capsule>', CapsuleGeometry, capsuleFromArgs, props);
}

/** A cylinder along Y and its body. It is truly round, unless it is drawn with eight sides or fewer. */
export function Cylinder(props: CylinderProps): ReactElement {
  return usePrimitive('<Cylinder>', CylinderGeometry, cylinderFromArgs, props);
}

/** A cone along Y and its body. It is truly round, unless it is drawn with eight sides or fewer. */
export function Cone(props: ConeProps): ReactElement {
  return usePrimitive('<Cone>', ConeGeometry, coneFromArgs, props);
}

/** A plane that faces +Z and its body, which is fixed by default and as large as it is drawn. */
export function Plane({ infinite, type = 'fixed', ...props }: PlaneProps): ReactElement {
  return usePrimitive('<Plane>', PlaneGeometry, infinite ? halfSpaceFromArgs : planeFromArgs, {
    ...props,
    type,
  });
}
