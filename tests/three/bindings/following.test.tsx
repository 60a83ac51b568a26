import { PivotControls, TransformControls } from '@react-three/drei';
import { useFrame } from '@react-three/fiber';
import { Body, Box, box, type RigidBody, useAfterStep } from 'react-three-bodies';
import { type Group, type Mesh, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import {
  drawnAt,
  expectAt,
  filledRef,
  Floor,
  mountWorld,
  NO_GRAVITY,
  takeMessages,
} from '../../react/mount.js';

const body = filledRef();
const group = filledRef<Group>();

/** Rays from all round meet a unit box's collider at its drawn faces, near their corners. */
function expectColliderAsDrawn(
  target: RigidBody,
  world: Awaited<ReturnType<typeof mountWorld>>['world'],
): void {
  target.object.updateWorldMatrix(true, false);
  for (const face of [
    [0.5, 0.45, 0.4],
    [-0.45, 0.5, 0.4],
    [0.45, -0.4, -0.5],
    [-0.5, -0.4, 0.45],
  ]) {
    const point = target.object.localToWorld(new Vector3(...face));
    const outwards = point.clone().sub(drawnAt(target));
    const hit = world.raycast(point.clone().add(outwards), outwards.negate(), {
      filter: (other) => other === target,
    });
    expectAt(hit!.point, point, 1e-6);
  }
}

test.each([
  ['evenly', [2, 2, 2]],
  ['with a mirror', [2, -2, 2]],
] as const)(
  'R7: collider and mesh agree in a turned group scaled %s, which later moves',
  async (_, scale) => {
    const app = await mountWorld(
      <group ref={group} position={[5, 1, 0]} rotation={[0.2, 1, 0.4]} scale={scale}>
        <group rotation-x={0.5}>
          <Box bodyRef={body} position={[1, 0, 0]} scale={[1, 2, 0.5]} angularVelocity={[1, 2, 3]} />
        </group>
      </group>,
      { interpolate: false },
    );
    expectColliderAsDrawn(body.current, app.world);
    await app.frames(20);
    expectColliderAsDrawn(body.current, app.world);

    const local = body.current.object.position.clone();
    group.current.position.x += 3;
    group.current.rotation.y += 1;
    group.current.scale.multiplyScalar(1.5);
    await app.frames(1, 0);
    expectAt(body.current.object.position, local);
    expectColliderAsDrawn(body.current, app.world);
  },
);

test('a body falls at its usual rate in a parent that moves on every frame', async () => {
  const app = await mountWorld(
    <group ref={group}>
      <Box bodyRef={body} />
    </group>,
  );
  for (let i = 0; i < 60; i++) {
    group.current.position.x += 0.1;
    await app.frames(1);
  }
  expectAt(body.current.getPosition(), [6, -9.81 / 2, 0], 0.05);
});

test('R8: bodies that turn under an uneven scale give one warning', async () => {
  const scene = (spin: number) => (
    <group scale={[2, 0.2, 0.2]}>
      <Box angularVelocity={[0, 0, spin]} />
      <Box angularVelocity={[0, spin, 0]} position={[5, 0, 0]} />
    </group>
  );
  const app = await mountWorld(scene(0), NO_GRAVITY);
  await app.frames(10);
  expect(takeMessages()).toEqual([]);
  await app.show(scene(2));
  await app.frames(60);
  expect(takeMessages()).toEqual([expect.stringContaining('uneven scale')]);
});

test.each([false, true])(
  "C1: a box in drei's controls agrees with its body on every frame (paused: %s)",
  async (paused) => {
    const [pivoted, direct] = [filledRef(), filledRef()];
    const mesh = filledRef<Mesh>();
    // The controls listen to the page.
    vi.stubGlobal('document', new EventTarget());
    const canvas = Object.assign(new EventTarget(), { style: {}, ownerDocument: document }) as HTMLElement;
    const app = await mountWorld(
      <>
        <TransformControls domElement={canvas}>
          <Box bodyRef={body} type="kinematic" />
        </TransformControls>
        <PivotControls ref={group}>
          <Box bodyRef={pivoted} type="fixed" position={[0, 5, 0]} />
        </PivotControls>
        <Box ref={mesh} bodyRef={direct} position={[0, 10, 0]} />
        <TransformControls domElement={canvas} object={mesh} />
      </>,
      { ...NO_GRAVITY, paused },
    );
    for (let i = 1; i <= 10; i++) {
      // What each control does to what it holds.
      body.current.object.parent!.position.x = 0.1 * i;
      group.current.matrix.makeRotationY(0.1 * i).setPosition(0, 0, i);
      mesh.current.position.x = i;
      mesh.current.rotation.z = 0.3 * i;
      await app.frames(1);
      expectAt(body.current.getPosition(), [0.1 * i, 0, 0], 1e-6);
      expectAt(pivoted.current.getPosition(), [0, 5, i]);
      expectAt(direct.current.getPosition(), [i, 10, 0]);
      for (const { current } of [body, pivoted, direct]) expectColliderAsDrawn(current, app.world);
    }
  },
);

test.each([30, 60, 144])(
  'a platform moved in useFrame at %d Hz carries its load, and is never drawn over',
  async (hz) => {
    const platform = filledRef<Mesh>();
    function Platform() {
      useFrame((_, delta) => void (platform.current.position.x += 0.5 * delta));
      return <Floor ref={platform} type="kinematic" friction={1} />;
    }
    const app = await mountWorld(
      <>
        <Platform />
        <Box bodyRef={body} position={[0, 0.5, 0]} friction={1} />
      </>,
    );
    await app.frames(2 * hz, 1 / hz);
    expect(platform.current.position.x).toBeCloseTo(1, 9);
    expect(body.current.getPosition().x).toBeCloseTo(1, 1);
  },
);

test('C1: a kinematic body that other code moves is found where it is drawn, with or without a step', async () => {
  const app = await mountWorld(<Box bodyRef={body} type="kinematic" />);
  for (let i = 1; i <= 20; i++) {
    body.current.object.position.x = 0.3 * i;
    await app.frames(1, 1 / 144);
    expectAt(drawnAt(body.current), [0.3 * i, 0, 0]);
    expectColliderAsDrawn(body.current, app.world);
  }
});

test('a kinematic body with a new position pushes what it meets', async () => {
  const scene = (x: number) => (
    <>
      <Box type="kinematic" position={[x, 0, 0]} />
      <Box bodyRef={body} position={[1.01, 0, 0]} />
    </>
  );
  const app = await mountWorld(scene(0), NO_GRAVITY);
  for (let i = 1; i <= 10; i++) {
    await app.show(scene(0.05 * i));
    await app.frames(1);
  }
  expect(body.current.getLinearVelocity().x).toBeCloseTo(3, 0);
});

test('among 2,500 bodies, one that is moved follows within three frames and from then on at once', async () => {
  const shape = box([1, 1, 1]);
  const bodies = Array.from({ length: 2500 }, (_, i) => (
    <Body key={i} type="fixed" shape={shape} position={[2 * i, 0, 0]} />
  ));
  const app = await mountWorld(bodies);
  for (const moved of [app.world.bodies[7], app.world.bodies[2400]]) {
    for (const [y, frames] of [
      [1, 3],
      [2, 1],
      [3, 1],
      [4, 1],
    ]) {
      moved.object.position.y = y;
      await app.frames(frames);
      expect(moved.getPosition().y).toBe(y);
    }
  }
});

test('an object that a step hook moves is not drawn over', async () => {
  function Lift() {
    useAfterStep(({ stepCount }) => void (stepCount === 10 && (body.current.object.position.x = 5)));
    return <Box bodyRef={body} />;
  }
  await (await mountWorld(<Lift />)).frames(60);
  expectAt(body.current.getPosition(), [5, -9.81 / 2, 0], 0.05);
});

test('Euler angles that other code keeps adding to are left as they are', async () => {
  const app = await mountWorld(<Box bodyRef={body} type="kinematic" />);
  const { rotation } = body.current.object;
  for (let i = 0; i < 40; i++) {
    rotation.y += 0.1;
    await app.frames(1);
  }
  expect(rotation.y).toBeCloseTo(4, 9);
  expect(Math.abs(body.current.getQuaternion().y)).toBeCloseTo(Math.sin(2), 6);
});

test('an object without matrixAutoUpdate is drawn, and followed by its matrix', async () => {
  const app = await mountWorld(<Box bodyRef={body} matrixAutoUpdate={false} position={[0, 5, 0]} />, {
    interpolate: false,
  });
  await app.frames(30);
  expectAt(drawnAt(body.current), body.current.getPosition());
  body.current.object.matrix.setPosition(3, 9, 0);
  await app.frames(1, 0);
  expectAt(body.current.getPosition(), [3, 9, 0]);
});

test('inside a falling body, a sensor rides along and a dynamic body falls by itself', async () => {
  const [sensor, inner] = [filledRef(), filledRef()];
  const app = await mountWorld(
    <Body bodyRef={body} position={[0, 10, 0]} linearVelocity={[1, 0, 0]}>
      <mesh>
        <boxGeometry />
      </mesh>
      <Box bodyRef={sensor} type="fixed" sensor position={[0, 2, 0]} />
      <Box bodyRef={inner} position={[0, 0, 4]} />
    </Body>,
    { interpolate: false },
  );
  expect(body.current.shape.volume).toBeCloseTo(1, 6);
  await app.frames(60);
  const { y } = body.current.getPosition();
  expectAt(sensor.current.getPosition(), [1, y + 2, 0], 1e-5);
  expectAt(inner.current.getPosition(), [0, y, 4], 1e-5);
  expectAt(drawnAt(inner.current), [0, y, 4], 1e-5);
});
