'use client';
import { useStore } from '@react-three/fiber';
import { useLayoutEffect, useRef, type ReactElement } from 'react';
import { Color, type InstancedMesh } from 'three';
import type { DragController } from '../../three/drag/drag-controller.js';
import { drawMarks, MOST_SEGMENTS } from '../../three/drag/drag-marks.js';
import { InstanceShaders } from '../../three/instance-shaders.js';

const noRaycast = (): void => {};

/** A `<Draggable>`'s guides, and the outlines of what refuses it. */
export function DragMarks({ controller }: { controller: DragController }): ReactElement {
  const mesh = useRef<InstancedMesh>(null!);
  const { getState } = useStore();
  useLayoutEffect(() => {
    // three compiles for instance colours only if there are some when it first draws.
    mesh.current.setColorAt(0, new Color());
    const shaders = new InstanceShaders();
    const draw = (): void => {
      drawMarks(mesh.current, controller, getState());
      shaders.update(mesh.current);
    };
    draw();
    return controller.driver.onFrame(draw);
  }, [controller, getState]);

  return (
    <instancedMesh
      ref={mesh}
      args={[undefined, undefined, MOST_SEGMENTS]}
      matrixWorldAutoUpdate={false}
      frustumCulled={false}
      renderOrder={1}
      raycast={noRaycast}
      userData-collider={false}
    >
      <boxGeometry />
      <meshBasicMaterial transparent depthTest={false} depthWrite={false} toneMapped={false} />
    </instancedMesh>
  );
}
