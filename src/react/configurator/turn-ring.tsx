'use client';
import { useStore, type ThreeEvent } from '@react-three/fiber';
import { useLayoutEffect, useRef, type ReactElement } from 'react';
import { DoubleSide, type ColorRepresentation, type Object3D } from 'three';
import type { DragController } from '../../three/drag/drag-controller.js';
import { layOutRing } from '../../three/drag/ring-layout.js';

/** The length of each arrow, in radians. */
const ARC = 1.3;
const QUARTER = Math.PI / 2;

interface TurnRingProps {
  controller: DragController;
  color: ColorRepresentation;
  /** Without it the ring only shows focus. */
  onGrab?: (event: ThreeEvent<PointerEvent>) => void;
}

/** The ring round a focused body. When it can be turned, the ring is four arrows to drag. */
export function TurnRing({ controller, color, onGrab }: TurnRingProps): ReactElement {
  const ring = useRef<Object3D>(null!);
  const { getState } = useStore();
  useLayoutEffect(() => {
    const layOut = (): void => {
      const { outlook } = controller;
      ring.current.visible = !!outlook?.isPlaced;
      if (outlook) layOutRing(ring.current, outlook, getState());
    };
    layOut();
    return controller.driver.onFrame(layOut);
  }, [controller, getState]);

  const paint = <meshBasicMaterial color={color} side={DoubleSide} toneMapped={false} />;
  return (
    <group ref={ring} matrixWorldAutoUpdate={false} userData-collider={false} onPointerDown={onGrab}>
      {[0, 1, 2, 3].map((i) => (
        <mesh key={i} rotation-z={i * QUARTER}>
          <ringGeometry args={[0.975, 1.025, 16, 1, 0, onGrab ? -ARC : QUARTER]} />
          {paint}
          <mesh position-x={1} rotation-z={QUARTER} visible={!!onGrab}>
            <circleGeometry args={[0.11, 3]} />
            {paint}
          </mesh>
        </mesh>
      ))}
      {onGrab && (
        <mesh visible={false}>
          <ringGeometry args={[0.85, 1.2]} />
        </mesh>
      )}
    </group>
  );
}
