import { expect, test } from 'vitest';
import {
  applySave,
  Box,
  InstancedBodies,
  Joint,
  type PhysicsJoint,
  type PhysicsWorld,
  saveWorld,
  Sphere,
} from 'react-three-bodies';
import { Matrix4, type InstancedMesh, Vector3 } from 'three';
import { drawnAt, expectAt, filledRef, Floor, mountWorld } from './mount.js';

const [bob, wall] = [filledRef(), filledRef()];
const rope = filledRef<PhysicsJoint>();

function Scene({ keys = ['a', 'b', 'c'], radius = 0.3 }) {
  return (
    <>
      <Floor />
      <Box name="wall" bodyRef={wall} type="kinematic" position={[-3, 0.5, 0]} />
      <Sphere name="bob" bodyRef={bob} args={[radius]} position={[3, 3, 0]} />
      <Joint ref={rope} type="rope" a={bob} anchorB={[2, 4, 0]} breakForce={50} />
      <InstancedBodies
        name="dice"
        instances={keys.map((key, i) => ({ key, position: [0.2 * i, 1 + 1.1 * i, 0] }))}
      >
        <boxGeometry />
      </InstancedBodies>
    </>
  );
}

const byKey = (world: PhysicsWorld, key: string) => world.bodies.find((body) => body.key === key)!;

test('a scene that is mounted anew resumes to the bit, with a joint that broke and a body that was moved', async () => {
  const before = await mountWorld(<Scene />);
  wall.current.setPosition([-2, 0.5, 1]);
  bob.current.applyImpulse([0, -5, 0]);
  await before.frames(30);
  expect(rope.current.removed).toBe(true);
  const bytes = saveWorld(before.world);
  const { stepCount } = before.world;

  const onReady = (world: PhysicsWorld) =>
    expect(applySave(world, bytes)).toEqual({ missing: [], extra: [] });
  const after = await mountWorld(<Scene keys={['c', 'a', 'b']} />, { onReady });
  await after.frames(20);
  await after.show(<Scene keys={['c', 'a', 'b']} />, { onReady });
  await after.frames(20);
  before.world.step(after.world.stepCount - before.world.stepCount);
  expect(after.world.stepCount).toBeGreaterThan(stepCount + 30);
  expect(after.world.hash()).toBe(before.world.hash());
  expect(after.world.joints).toEqual([]);
  expectAt(drawnAt(wall.current), [-2, 0.5, 1]);
});

test('a paused scene draws a save at once, and a collider that has changed since stays as it is drawn', async () => {
  const before = await mountWorld(<Scene />);
  await before.frames(40);
  const bytes = saveWorld(before.world);
  const saved = bob.current.getPosition();

  const after = await mountWorld(<Scene keys={['b', 'new']} radius={0.5} />, {
    paused: true,
    interpolate: false,
  });
  await after.frames(2);
  expect(applySave(after.world, bytes)).toEqual({
    missing: ['dice#a', 'dice#c'],
    extra: [byKey(after.world, 'new')],
  });
  await after.frames(1);
  expectAt(drawnAt(bob.current), saved);
  expect(bob.current.shape.volume).toBeCloseTo((4 / 3) * Math.PI * 0.5 ** 3);
  const matrix = new Matrix4();
  (after.scene.getObjectByName('dice') as InstancedMesh).getMatrixAt(0, matrix);
  expectAt(new Vector3().setFromMatrixPosition(matrix), byKey(before.world, 'b').getPosition(), 1e-6);
});
