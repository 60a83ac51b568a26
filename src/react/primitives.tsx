'use client';
import type { ThreeElements } from '@react-three/fiber';
import { createElement, type ReactElement } from 'react';
import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  type Mesh,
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
import { type GeometryClass, useGeometry } from './use-geometry.js';
import { isMaterial, useLitMaterial } from './use-lit-material.js';

type MeshBodyProps = WithBody<ThreeElements['mesh'], Mesh>;
type ArgsOf<Geometry extends GeometryClass> = Readonly<ConstructorParameters<Geometry>>;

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

/** Spares each mesh the empty geometry that three would make for it. */
const NO_GEOMETRY = /* @__PURE__ */ new BufferGeometry();

/** Whether the app may mean to change the geometry, which must then be this mesh's own. */
function reachesGeometry(props: MeshBodyProps): boolean {
  for (const key in props) if (key.startsWith('geometry')) return true;
  return Boolean(props.ref || props.onUpdate || (props.children && !isMaterial(props.children)));
}

function usePrimitive(
  component: string,
  Geometry: GeometryClass,
  fit: PrimitiveFit,
  { args = [], ...props }: MeshBodyProps & { args?: GeometryArgs },
): ReactElement {
  const meshProps = useBodyElement(component, props, primitiveCollider(fit, args));
  const geometry = useGeometry(Geometry, args, !reachesGeometry(props));
  const material = useLitMaterial(props.children);
  // First, for dashed props such as `geometry-name` to find; and last, since as in drei it wins over a given one.
  return createElement(
    'mesh',
    Object.assign({ args: [NO_GEOMETRY, material], geometry }, meshProps, { geometry }),
  );
}

/** A box and its body. */
export function Box(props: BoxProps): ReactElement {
  return usePrimitive('<Box>', BoxGeometry, fitBox, props);
}

/** A sphere and its body. */
export function Sphere(props: SphereProps): ReactElement {
  return usePrimitive('<Sphere>', SphereGeometry, fitSphere, props);
}

/** A capsule along Y and its body. */
export function Capsule(props: CapsuleProps): ReactElement {
  return usePrimitive('<Capsule>', CapsuleGeometry, fitCapsule, props);
}

/** A cylinder along Y and its body. It is truly round, unless it is drawn with eight sides or fewer. */
export function Cylinder(props: CylinderProps): ReactElement {
  return usePrimitive('<Cylinder>', CylinderGeometry, fitCylinder, props);
}

/** A cone along Y and its body. It is truly round, unless it is drawn with eight sides or fewer. */
export function Cone(props: ConeProps): ReactElement {
  return usePrimitive('<Cone>', ConeGeometry, fitCone, props);
}

/** A plane that faces +Z and its body, which is fixed by default and as large as it is drawn. */
export function Plane({ infinite, type = 'fixed', ...props }: PlaneProps): ReactElement {
  return usePrimitive('<Plane>', PlaneGeometry, infinite ? fitHalfSpace : fitPlane, { ...props, type });
}
