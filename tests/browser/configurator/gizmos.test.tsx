import { PivotControls, TransformControls } from '@react-three/drei';
import type { ReactElement } from 'react';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { mouse } from './input.js';
import { Crate, expectAt, mount } from './scene.js';

const box = <Crate args={[0.4, 0.4, 0.4]} position={[0, 0, 0]} />;
const GIZMOS: Record<string, ReactElement> = {
  TransformControls: <TransformControls>{box}</TransformControls>,
  PivotControls: (
    <PivotControls scale={1.5} disableRotations disableScaling disableSliders>
      {box}
    </PivotControls>
  ),
};

test.each(Object.keys(GIZMOS).flatMap((name) => [true, false].map((paused) => [name, paused] as const)))(
  'C1: moved by %s, mesh, body and queries agree on every frame (paused: %s)',
  async (name, paused) => {
    const { pixel, body, world } = await mount(GIZMOS[name], { world: { paused } });
    const crate = body('crate');
    const seen: { mesh: Vector3; body: Vector3; hit: number | undefined }[] = [];
    crate.object.onAfterRender = () => {
      const mesh = new Vector3().setFromMatrixPosition(crate.object.matrixWorld);
      seen.push({
        mesh,
        body: crate.getPosition(new Vector3()),
        hit: world.raycast([-9, 0, 0], [1, 0, 0])?.point.x,
      });
    };
    await mouse.down(pixel(1, 0, 0));
    for (const x of [1.5, 2.2, 3]) await mouse.move(pixel(x, 0, 0));
    await mouse.up();

    expectAt(crate.getPosition(), [2, 0, 0], 0.05);
    expect(new Set(seen.map(({ mesh }) => mesh.x)).size).toBeGreaterThanOrEqual(3);
    for (const { mesh, body, hit } of seen) {
      expectAt(body, mesh.toArray(), 1e-9);
      expect(hit).toBeCloseTo(mesh.x - 0.2, 9);
    }
  },
);
