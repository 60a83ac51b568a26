'use client';
import type { ThreeElements } from '@react-three/fiber';
import { createElement, type ReactElement, useState } from 'react';
import { BufferGeometry, type Mesh } from 'three';
import type { GeometryClass } from '../three/bindings/shared-geometry.js';
import { type GeometryArgs, primitiveCollider, type PrimitiveFit } from '../three/fit/primitive-collider.js';
import { useBodyElement, type WithBody } from './use-bound-body.js';
import { useGeometry } from './use-geometry.js';
import { useLitMaterial } from './use-lit-material.js';

export type MeshBodyProps = WithBody<ThreeElements['mesh'], Mesh>;
export type ArgsOf<Geometry extends GeometryClass> = Readonly<ConstructorParameters<Geometry>>;

/** Spares each mesh the geometry and material that three would make for it. Props or a child replace both at once. */
const BARE_MESH = [new BufferGeometry(), null];

/** Whether the app has no way to change the geometry, and at most a material as a child. */
function isPlain(props: MeshBodyProps): boolean {
  for (const key in props) if (key.includes('-')) return false;
  const child = props.children as ReactElement<{ attach?: unknown }> | undefined;
  const isMaterial =
    typeof child?.type === 'string' && child.type.endsWith('Material') && !child.props.attach;
  return !props.ref && !props.onUpdate && (isMaterial || !('children' in props));
}

/** The whole of a component that draws one of three's geometries. */
export function usePrimitive(
  component: string,
  Geometry: GeometryClass,
  fit: PrimitiveFit,
  { args = [], ...props }: MeshBodyProps & { args?: GeometryArgs },
): ReactElement {
  const collider = primitiveCollider(fit, args);
  const staysPlain = isPlain(props);
  const [isShared, share] = useState(staysPlain);
  if (isShared && !staysPlain) share(false);
  const geometry = useGeometry(Geometry, args, isShared);
  const lit = useLitMaterial(staysPlain && 'children' in props);
  const meshProps = useBodyElement(component, props, collider, [geometry, lit]);
  const own = { geometry, material: props.material ?? lit };
  // A mesh that stops sharing is made anew, or a new child would reach the shared geometry first. `own` comes first
  // for dashed props to find, and last since, as in drei, `args` win over a given geometry.
  return createElement('mesh', {
    key: isShared ? 'shared' : 'own',
    args: BARE_MESH,
    ...(own as object),
    ...meshProps,
    ...own,
  });
}
