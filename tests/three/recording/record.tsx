import { useFrame } from '@react-three/fiber';
import type { ReactNode } from 'react';
import type { PhysicsWorld, WorldProps } from 'react-three-bodies';
import { type InstancedMesh, Layers, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { Record } from '../../../src/storybook/record.js';
import type { Recording } from '../../../src/three/recording/recording.js';
import { filledRef, mountWorld } from '../../react/mount.js';

/** Where each mesh and instance that a camera would draw is, to a millimetre. */
function picture(scene: Object3D): string[] {
  const places: string[] = [];
  scene.updateMatrixWorld();
  scene.traverseVisible((object) => {
    if (!(object as Mesh).isMesh || !object.layers.test(new Layers())) return;
    const mesh = object as InstancedMesh;
    for (let i = 0; i < (mesh.isInstancedMesh ? mesh.count : 1); i++) {
      const matrix = new Matrix4();
      if (mesh.isInstancedMesh) mesh.getMatrixAt(i, matrix);
      if (matrix.premultiply(mesh.matrixWorld).determinant() === 0) continue;
      const corner = new Vector3(1, 1, 1).applyMatrix4(matrix).toArray();
      places.push(`${mesh.geometry.type} ${corner.map((value) => Math.round(value * 1e3) + 0)}`);
    }
  });
  return places.sort();
}

/** A world that is recorded, as a stage's is, and the toolbar's ways of moving through it. */
export async function record(children: ReactNode, props: WorldProps = {}) {
  const recording = filledRef<Recording>();
  let atStep: WorldProps['atStep'];
  let rendered: string[] = [];
  function Camera() {
    useFrame(({ scene }) => void (rendered = picture(scene)), 1);
    return null;
  }
  const scene = () => (
    <>
      <Record ref={recording} />
      {children}
      <Camera />
    </>
  );
  const app = await mountWorld(scene(), { interpolate: false, ...props });
  const render = () => app.show(scene(), { interpolate: false, ...props, atStep });
  const frames = async (count: number) => {
    for (let i = 0; i < count; i++) await app.frames(1);
  };
  const replay = async (step: WorldProps['atStep']) => {
    atStep = step;
    await render();
    if (step !== undefined) await frames(2);
  };
  return {
    world: app.world as PhysicsWorld,
    recording: recording.current,
    frames,
    picture: () => rendered,
    async show(next: ReactNode) {
      children = next;
      await render();
    },
    /** As `waitForStep` does, before the timeline has been used. */
    replay,
    /** With no step, it plays. */
    async hold(step?: WorldProps['atStep']) {
      recording.current.takeCharge();
      await replay(step);
    },
  };
}
