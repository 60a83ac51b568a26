import { createRef } from 'react';
import { InstancedBodies, World } from 'react-three-bodies';
import { type InstancedMesh, REVISION } from 'three';
import { expect, test, vi } from 'vitest';
import { countPixels, mountBoth } from './canvases.js';

/** Rows of cubes that drift to the right. Beyond the first 18 they are out of sight, and the last is in sight. */
function cubes(count: number, color?: string) {
  return Array.from({ length: count }, (_, key) => {
    const place = key === count - 1 ? Math.min(key, 18) : key < 18 ? key : 100 + key;
    return { key, color, position: [(place % 6) * 1.5 - 5, 3 - Math.floor(place / 6) * 1.5, 0] };
  });
}

const FROM_THE_FRONT = { orthographic: true, camera: { zoom: 20, position: [0, 0, 10] as const } };
const CUBE_PIXELS = 20 * 20;

test(`on three 0.${REVISION}, instances are all drawn and move as their list grows, shrinks and gains colours`, async () => {
  const both = await mountBoth(FROM_THE_FRONT);
  const lists = [...[0, 1, 2, 6, 7, 0, 3].map((count) => cubes(count)), cubes(3, 'red'), cubes(1100, 'red')];
  for (const instances of lists) {
    await both.show(
      <World gravity={[0, 0, 0]}>
        <InstancedBodies instances={instances} linearVelocity={[3, 0, 0]} collidesWith={[]}>
          <boxGeometry />
          <meshBasicMaterial color="yellow" />
        </InstancedBodies>
      </World>,
    );
    const green = instances[0]?.color ? 0 : 255;
    const when = `${instances.length} ${green ? 'plain' : 'red'} cubes`;
    for (const picture of await both.expectSame(when)) {
      const drawn = countPixels(picture, (_, g, b) => b < 9 && Math.abs(g - green) < 9) / CUBE_PIXELS;
      expect.soft(drawn, when).toBeCloseTo(Math.min(instances.length, 19), 0);
    }
  }
});

test("new instances cast shadows, and the mesh and the app's onBeforeRender stay", async () => {
  const both = await mountBoth(FROM_THE_FRONT);
  const meshes = new Set<InstancedMesh | null>();
  const mesh = createRef<InstancedMesh>();
  for (const count of [2, 6, 7]) {
    const onBeforeRender = vi.fn();
    await both.show(
      <World gravity={[0, 0, 0]}>
        <directionalLight position={[0, 6, 3]} intensity={7} castShadow />
        <InstancedBodies
          ref={mesh}
          instances={cubes(count)}
          linearVelocity={[3, 0, 0]}
          onBeforeRender={onBeforeRender}
          castShadow
        >
          <boxGeometry args={[1, 1, 0.01]} />
          <meshBasicMaterial color="red" />
        </InstancedBodies>
        <mesh position-z={-2} receiveShadow>
          <planeGeometry args={[20, 20]} />
          <meshLambertMaterial />
        </mesh>
      </World>,
    );
    const [shadows] = (await both.expectSame(`${count} cubes`)).map((it) => countPixels(it, (r) => r < 9));
    expect(shadows / CUBE_PIXELS).toBeGreaterThan(count - 1);
    expect(new Set(onBeforeRender.mock.calls.map(([renderer]) => renderer)).size).toBe(2);
    meshes.add(mesh.current);
  }
  expect(meshes.size).toBe(1);
});
