'use client';
import type { ThreeElements } from '@react-three/fiber';
import { createElement, type ReactElement } from 'react';
import type {
  BoxGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  Mesh,
  PlaneGeometry,
  SphereGeometry,
} from 'three';
import {
  fitBox,
  fitCapsule,
  fitCone,
  fitCylinder,
  fitHalfSpace,
  fitPlane,
  fitSphere,
  type GeometryArgs,
  primitiveCollider,
  type PrimitiveFit,
} from '../three/primitive-shapes.js';
import { useBodyElement, type WithBody } from './use-bound-body.js';
import { useLitMaterial } from './use-lit-material.js';

type MeshBodyProps = WithBody<ThreeElements['mesh'], Mesh>;
type ArgsOf<Geometry extends new (...args: never[]) => unknown> = Readonly<ConstructorParameters<Geometry>>;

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

/** The props of `<Plane>`. Its `type` is `'fixed'` by default. */
export interface PlaneProps extends MeshBodyProps {
  /** `PlaneGeometry`'s arguments: width and height, then segments. Default: `[1, 1]`. */
  args?: ArgsOf<typeof PlaneGeometry>;
  /** Makes the collider all that lies behind the plane, without end. Fixed bodies only. Default: false. */
  infinite?: boolean;
}

function usePrimitive(
  name: string,
  fit: PrimitiveFit,
  { args, children, ...props }: MeshBodyProps & { args?: GeometryArgs },
): ReactElement {
  const meshProps = useBodyElement(`<${name}>`, props, primitiveCollider(fit, args));
  const material = useLitMaterial(children);
  return (
    <mesh args={[undefined, material]} {...meshProps}>
      {createElement(`${name.toLowerCase()}Geometry`, { attach: 'geometry', args })}
      {children}
    </mesh>
  );
}

/** A box and its body. */
export function Box(props: BoxProps): ReactElement {
  return usePrimitive('Box', fitBox, props);
}

/** A sphere and its body. */
export function Sphere(props: SphereProps): ReactElement {
  return usePrimitive('Sphere', fitSphere, props);
}

/** A capsule along Y and its body. */
export function Capsule(props: CapsuleProps): ReactElement {
  return usePrimitive('Capsule', fitCapsule, props);
}

/** A cylinder along Y and its body. It is truly round, unless it is drawn with eight sides or fewer. */
export function Cylinder(props: CylinderProps): ReactElement {
  return usePrimitive('Cylinder', fitCylinder, props);
}

/** A cone along Y and its body. It is truly round, unless it is drawn with eight sides or fewer. */
export function Cone(props: ConeProps): ReactElement {
  return usePrimitive('Cone', fitCone, props);
}

/** A plane that faces +Z and its body, which is fixed by default and as large as it is drawn. */
export function Plane({ infinite, type = 'fixed', ...props }: PlaneProps): ReactElement {
  return usePrimitive('Plane', infinite ? fitHalfSpace : fitPlane, { ...props, type });
}
