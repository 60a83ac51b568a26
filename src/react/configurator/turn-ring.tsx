'use client';
import { useStore, type RootState, type ThreeEvent } from '@react-three/fiber';
import { useLayoutEffect, useRef, type ReactElement } from 'react';
import { DoubleSide, Quaternion, Vector3, type ColorRepresentation, type Object3D } from 'three';
import type { DragController } from '../../three/drag/drag-controller.js';
import { normalOf } from '../../three/drag/drag-plane.js';
import { pixelSizeAt } from '../../three/measure/screen.js';

/** In CSS pixels: the radius of the smallest ring that a finger can take hold of. */
const LEAST_RADIUS = 40;
const ARC = 1.3;
const QUARTER = Math.PI / 2;

/** Lays a ring of radius 1 round the body, at its foot or against its wall, turned as the body is. */
function layOutRing(ring: Object3D, controller: DragController, root: RootState): void {
  const body = controller.binding?.body;
  if (!body) return;
  const normal = normalOf(controller.rules.plane);
  const centre = body.getPosition(new Vector3());
  const rotation = body.getQuaternion(new Quaternion());
  if (controller.rules.plane !== 'xz' && root.camera.getWorldDirection(new Vector3()).dot(normal) > 0)
    normal.negate();
  const { min, max } = body.shape.bounds;
  let [radius, foot] = [0, Infinity];
  for (let i = 0; i < 8; i++) {
    const corner = new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
    foot = Math.min(foot, corner.applyQuaternion(rotation).dot(normal));
    radius = Math.max(radius, corner.projectOnPlane(normal).length());
  }
  const pixel = pixelSizeAt(centre, root);
  radius = Math.max(radius + 8 * pixel, LEAST_RADIUS * pixel);
  const facing = new Vector3(0, 0, 1);
  const tilt = new Quaternion().setFromUnitVectors(facing.applyQuaternion(rotation), normal);
  centre.addScaledVector(normal, foot + pixel);
  ring.matrixWorld.compose(centre, tilt.multiply(rotation), new Vector3().setScalar(radius));
  for (const child of ring.children) child.updateMatrixWorld(true);
}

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
    const lay = (): void => layOutRing(ring.current, controller, getState());
    lay();
    return controller.driver.onFrame(lay);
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
