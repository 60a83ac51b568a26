import { type Mesh, type Object3D, Vector3 } from 'three';

export function layersOf(scene: Object3D): Mesh[] {
  return (scene.getObjectByName('Debug')?.children ?? []).filter(({ visible }) => visible) as Mesh[];
}

/** The vertices that the overlay draws, in world space. */
export function drawnPoints(scene: Object3D, type?: string): Vector3[] {
  scene.updateMatrixWorld(true);
  return layersOf(scene)
    .filter((layer) => !type || layer.type === type)
    .flatMap(({ geometry, matrixWorld }) =>
      Array.from({ length: geometry.drawRange.count }, (_, i) =>
        new Vector3().fromBufferAttribute(geometry.attributes.position, i).applyMatrix4(matrixWorld),
      ),
    );
}
