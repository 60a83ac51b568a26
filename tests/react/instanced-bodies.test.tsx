import {
  type BodyInstance,
  InstancedBodies,
  type InstancedBodiesProps,
  type InstanceKey,
  type RigidBody,
} from 'react-three-bodies';
import { Color, Frustum, type InstancedMesh, Matrix4, PerspectiveCamera, Raycaster, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { expectAt, filledRef, Floor, mountWorld, takeMessages } from './mount.js';

const mesh = filledRef<InstancedMesh>();
const bodies = filledRef<ReadonlyMap<InstanceKey, RigidBody>>();

function Cubes({ size = 1, ...props }: InstancedBodiesProps & { size?: number }) {
  return (
    <InstancedBodies ref={mesh} bodiesRef={bodies} {...props}>
      <boxGeometry args={[size, size, size]} />
    </InstancedBodies>
  );
}

const row = (from: number, count: number): BodyInstance[] =>
  Array.from({ length: count }, (_, i) => ({
    key: from + i,
    position: [2 * (from + i), 1, 0],
    linearVelocity: [0, (from + i) % 5, 0],
  }));

function drawnInstance(index: number): Vector3 {
  mesh.current.updateWorldMatrix(true, false);
  const matrix = new Matrix4();
  mesh.current.getMatrixAt(index, matrix);
  return new Vector3().setFromMatrixPosition(matrix.premultiply(mesh.current.matrixWorld));
}

test('R12: when one of 100 goes and 50 come, survivors keep their poses on every frame', async () => {
  const app = await mountWorld(<Cubes instances={row(0, 100)} />, { interpolate: false });
  await app.frames(20);
  const before = new Map(
    [...bodies.current].map(([key, body]) => [key, { body, position: body.getPosition() }]),
  );
  const instances = [...row(0, 100).filter(({ key }) => key !== 50), ...row(100, 50)];
  await app.show(<Cubes instances={instances} />);

  expect([mesh.current.count, bodies.current.size, app.world.bodies.length]).toEqual([149, 149, 149]);
  instances.slice(0, 99).forEach(({ key }, i) => {
    expect(bodies.current.get(key)).toBe(before.get(key)!.body);
    expectAt(drawnInstance(i), before.get(key)!.position, 1e-4);
  });
  for (let frame = 0; frame < 3; frame++) {
    await app.frames(1);
    instances.forEach(({ key }, i) =>
      expectAt(drawnInstance(i), bodies.current.get(key)!.getPosition(), 1e-4),
    );
  }
});

test('R13: five dice give five sleep events, each with its key', async () => {
  const onSleep = vi.fn();
  const dice = [...'abcde'].map((key, i) => ({
    key,
    position: [3 * i - 6, 1.5, 0],
    rotation: [0.3 * i, 0, 0.2],
  }));
  await (
    await mountWorld(
      <>
        <Floor />
        <Cubes instances={dice} onSleep={onSleep} />
      </>,
    )
  ).frames(300);
  expect(onSleep.mock.calls.map(([{ key }]) => key).sort()).toEqual([...'abcde']);
  for (const [{ key, target }] of onSleep.mock.calls) expect(target).toBe(bodies.current.get(key));
});

test("an instance's options, scale and colour go over the component's, and follow it when reordered", async () => {
  const instances: BodyInstance[] = [
    { key: 'plain' },
    { key: 'big', position: [5, 0, 0], scale: [2, 1, 1], density: 1, color: 'red' },
  ];
  const app = await mountWorld(<Cubes instances={instances} density={3} />);
  const masses = () => ['plain', 'big'].map((key) => +bodies.current.get(key)!.mass.toFixed(5));
  const colors = () =>
    [0, 1].map((i) => new Color().fromBufferAttribute(mesh.current.instanceColor!, i).getHexString());
  expect([masses(), colors()]).toEqual([
    [3, 2],
    ['ffffff', 'ff0000'],
  ]);
  await app.show(<Cubes instances={[...instances].reverse()} density={5} size={2} />);
  expect([masses(), colors()]).toEqual([
    [40, 16],
    ['ff0000', 'ffffff'],
  ]);
});

test("an instance's density goes over the component's mass", async () => {
  await mountWorld(<Cubes instances={[{ key: 0 }, { key: 1, position: [5, 0, 0], density: 2 }]} mass={5} />);
  expect([0, 1].map((key) => +bodies.current.get(key)!.mass.toFixed(5))).toEqual([5, 2]);
});

test('instances are placed, scaled and carried by the mesh and its parents', async () => {
  const scene = (x: number) => (
    <group position={[x, 0, 0]} rotation={[0, Math.PI / 2, 0]}>
      <Cubes instances={[{ key: 0, position: [1, 0, 0] }]} scale={2} />
    </group>
  );
  const app = await mountWorld(scene(5), { interpolate: false });
  const body = bodies.current.get(0)!;
  expectAt(body.getPosition(), [5, 0, -2]);
  expect(body.mass).toBeCloseTo(8, 5);
  await app.frames(30);
  const { y } = body.getPosition();
  await app.show(scene(7));
  expectAt(body.getPosition(), [7, y, -2]);
  expectAt(drawnInstance(0), [7, y, -2], 1e-5);
});

test('instances that have moved far are neither culled nor missed by the pointer', async () => {
  const app = await mountWorld(<Cubes instances={row(0, 2)} />, { interpolate: false });
  mesh.current.computeBoundingSphere();
  await app.frames(180);
  const { y } = bodies.current.get(1)!.getPosition();
  const camera = new PerspectiveCamera();
  camera.position.set(2, y, 5);
  camera.updateMatrixWorld();
  const frustum = new Frustum().setFromProjectionMatrix(
    camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
  );
  expect(frustum.intersectsObject(mesh.current)).toBe(true);
  expect(
    new Raycaster(camera.position, new Vector3(0, 0, -1)).intersectObject(mesh.current)[0].instanceId,
  ).toBe(1);
});

test('10,000 instances mount in one go', async () => {
  const app = await mountWorld(<Cubes instances={row(0, 10_000)} />);
  expect([app.world.bodies.length, mesh.current.count]).toEqual([10_000, 10_000]);
  expectAt(drawnInstance(9999), [19_998, 1, 0]);
});

test('a repeated key is named and shown once', async () => {
  const app = await mountWorld(<Cubes instances={[{ key: 'a' }, { key: 'a', position: [3, 0, 0] }]} />);
  expect(app.world.bodies).toHaveLength(1);
  expect(takeMessages()).toEqual([expect.stringContaining("key 'a'")]);
});
