import { createRef, type ReactNode, StrictMode, Suspense, useEffect, useLayoutEffect, useState } from 'react';
import {
  Body,
  Box,
  ConvexHull,
  InstancedBodies,
  Joint,
  type PhysicsWorld,
  Sphere,
  useBody,
  useWorld,
  World,
} from 'react-three-bodies';
import { type BufferGeometry, type Material, type Mesh, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { drawnAt, filledRef, Floor, hashAfter, loading, mount, mountWorld, Tumbling } from './mount.js';

test('R1: StrictMode gives three bodies, the same motion, and none after unmounting', async () => {
  const world = filledRef<PhysicsWorld>();
  const onReady = vi.fn();
  const scene = (children: ReactNode) => (
    <StrictMode>
      <World ref={world} onReady={onReady}>
        {children}
      </World>
    </StrictMode>
  );
  const app = await mount(scene(<Tumbling />));
  expect(world.current.bodies).toHaveLength(3);
  await app.frames(90);
  expect(world.current.hash()).toBe(await hashAfter(90));
  expect(onReady).toHaveBeenCalledOnce();

  await app.update(scene(null));
  expect(world.current.bodies).toHaveLength(0);
  const last = world.current;
  await app.unmount();
  expect(last.disposed).toBe(true);
});

test('R2: a floor that suspends for 2 s gives the same ending as one that is preloaded', async () => {
  const world = filledRef<PhysicsWorld>();
  const { Wait, finish } = loading();
  const ball = <Sphere position={[0, 2, 0]} linearVelocity={[1, 0, 0]} />;
  const app = await mount(
    <Suspense>
      <World ref={world}>
        {ball}
        <Wait>
          <Floor />
        </Wait>
      </World>
    </Suspense>,
  );
  await app.frames(120);
  await finish();
  await app.frames(100);
  expect(world.current.hash()).toBe(
    await hashAfter(
      100,
      <>
        {ball}
        <Floor />
      </>,
    ),
  );
});

test('R3: a handle does nothing after its component unmounts, and the rest runs on', async () => {
  const [gone, stays] = [filledRef(), filledRef()];
  const scene = (both: boolean) => (
    <>
      {both && <Box bodyRef={gone} position={[5, 1, 0]} />}
      <Box bodyRef={stays} />
    </>
  );
  const app = await mountWorld(scene(true));
  const handle = gone.current;
  await app.show(scene(false));
  handle.applyImpulse([0, 5, 0]);
  handle.setPosition([9, 9, 9]);
  await app.frames(30);
  expect(gone.current).toBeNull();
  expect(handle.getPosition()).toEqual({ x: 5, y: 1, z: 0 });
  expect(drawnAt(stays.current).y).toBeLessThan(-1);
});

test.each([
  ['layout', useLayoutEffect],
  ['passive', useEffect],
])(
  "R16: all bodies and joints exist in a parent's %s effect, and 120 steps run",
  async (_, useSomeEffect) => {
    const [world, bob] = [filledRef<PhysicsWorld>(), filledRef()];
    const seen: number[] = [];
    function Parent() {
      useSomeEffect(() => {
        seen.push(world.current.bodies.length, world.current.joints.length);
        world.current.step(120);
      }, []);
      return (
        <World ref={world} paused onReady={({ bodies }) => seen.push(bodies.length)}>
          <Joint type="ball" a={bob} />
          <Floor />
          <Sphere bodyRef={bob} position={[5, 5, 0]} />
          <Body name="crate" position={[0, 3, 0]}>
            <mesh>
              <boxGeometry />
            </mesh>
          </Body>
        </World>
      );
    }
    const app = await mount(<Parent />);
    await app.frames(1);
    expect(seen).toEqual([3, 3, 1]);
    expect(world.current.stepCount).toBe(120);
    expect(app.scene.getObjectByName('crate')!.position.y).toBeCloseTo(0.5, 2);
  },
);

test.each(['outside', 'inside'])(
  'R17: a sibling suspends in mid-run, with the boundary %s the world',
  async (place) => {
    const [world, ball] = [filledRef<PhysicsWorld>(), filledRef()];
    const { Wait, finish } = loading();
    const onEvent = vi.fn();
    const scene = (swapped: boolean) => {
      const content = (
        <>
          <Floor />
          <Sphere
            bodyRef={ball}
            position={[0, 1.5, 0]}
            onCollisionEnter={onEvent}
            onCollisionExit={onEvent}
            onWake={onEvent}
          />
          {swapped && <Wait />}
        </>
      );
      return place === 'outside' ? (
        <Suspense>
          <World ref={world}>{content}</World>
        </Suspense>
      ) : (
        <World ref={world}>
          <Suspense>{content}</Suspense>
        </World>
      );
    };
    const app = await mount(scene(false));
    await app.frames(120);
    const [handle, hash, pose] = [ball.current, world.current.hash(), drawnAt(ball.current)];
    onEvent.mockClear();

    await app.update(scene(true));
    expect(handle.object.visible).toBe(false);
    expect(ball.current).toBe(handle);
    await finish();
    expect(handle.object.visible).toBe(true);
    expect(world.current.hash()).toBe(hash);
    await app.frames(5);
    expect(ball.current).toBe(handle);
    expect(drawnAt(handle)).toEqual(pose);
    expect(onEvent).not.toHaveBeenCalled();
  },
);

test('a body that unmounts while Suspense hides it leaves the world', async () => {
  const { Wait } = loading();
  const app = await mountWorld(
    <Suspense>
      <Box />
    </Suspense>,
  );
  await app.show(
    <Suspense>
      <Box />
      <Wait />
    </Suspense>,
  );
  expect(app.world.bodies).toHaveLength(1);
  await app.show(null);
  expect(app.world.bodies).toHaveLength(0);
});

test('useWorld gives a usable world in the first render, and simulation renders nothing', async () => {
  const counts: number[] = [];
  function Reader() {
    counts.push(useWorld().bodies.length);
    const [objectRef] = useBody();
    return (
      <mesh ref={objectRef}>
        <boxGeometry />
      </mesh>
    );
  }
  const app = await mountWorld(<Reader />);
  await app.frames(60);
  expect(counts).toEqual([0]);
});

test("useBody's body moves on undisturbed when its object is swapped for another", async () => {
  const bodyRef = filledRef();
  function Variant({ name, scale }: { name: string; scale?: number }) {
    const [objectRef] = useBody({ bodyRef, position: [0, 3, 0], angularVelocity: [1, 2, 3] });
    return (
      <mesh key={name} name={name} ref={objectRef} scale={scale}>
        <boxGeometry />
      </mesh>
    );
  }
  const expected = await hashAfter(40, <Variant name="oak" />);
  const app = await mountWorld(<Variant name="oak" />);
  const body = bodyRef.current;
  await app.frames(20);
  await app.show(<Variant name="ash" />);
  await app.frames(20);
  expect([bodyRef.current === body, body.object.name, app.world.hash()]).toEqual([true, 'ash', expected]);

  const position = body.getPosition();
  await app.show(<Variant name="large" scale={2} />);
  expect(body.shape.volume).toBeCloseTo(8);
  expect(new Vector3().copy(position).distanceTo(body.getPosition())).toBeLessThan(1e-12);
});

test("useBody's body comes and goes with its object", async () => {
  const bodyRef = filledRef();
  function Crate({ shown }: { shown: boolean }) {
    const [objectRef] = useBody({ bodyRef, position: [0, 3, 0] });
    return (
      shown && (
        <mesh ref={objectRef}>
          <boxGeometry />
        </mesh>
      )
    );
  }
  const app = await mountWorld(<Crate shown={false} />);
  expect(app.world.bodies).toHaveLength(0);
  await app.show(<Crate shown />);
  expect(bodyRef.current.getPosition()).toEqual({ x: 0, y: 3, z: 0 });
  await app.show(<Crate shown={false} />);
  expect(app.world.bodies).toHaveLength(0);
  expect(bodyRef.current).toBeNull();
});

test('a body may unmount itself in its handler', async () => {
  function Bubble() {
    const [popped, setPopped] = useState(false);
    return !popped && <Sphere position={[0, 1.2, 0]} onCollisionEnter={() => setPopped(true)} />;
  }
  const app = await mountWorld(
    <>
      <Floor />
      <Bubble />
    </>,
  );
  await app.frames(30);
  expect(app.world.bodies.map(({ name }) => name)).toEqual(['floor']);
});

test('ref is the Object3D, and a function bodyRef is given the body and then cleaned up', async () => {
  const mesh = createRef<Mesh>();
  const cleanup = vi.fn();
  const bodyRef = vi.fn(() => cleanup);
  const app = await mountWorld(<Box ref={mesh} bodyRef={bodyRef} />);
  expect(bodyRef.mock.calls).toEqual([[app.world.bodies[0]]]);
  expect(app.world.bodies[0].object).toBe(mesh.current);
  await app.show(null);
  expect(cleanup).toHaveBeenCalledOnce();
});

test('two worlds in one canvas do not affect each other', async () => {
  const [first, second] = [filledRef<PhysicsWorld>(), filledRef<PhysicsWorld>()];
  const app = await mount(
    <>
      <World ref={first}>
        <Tumbling />
      </World>
      <World ref={second} gravity={[0, -2, 0]}>
        <Tumbling height={2.5} />
      </World>
    </>,
  );
  await app.frames(90);
  expect(first.current.hash()).toBe(await hashAfter(90));
  expect(second.current.hash()).not.toBe(first.current.hash());
});

test('a thousand mounts and unmounts leave no bodies, geometries or materials', async () => {
  const app = await mountWorld(null);
  const live = new Set<BufferGeometry | Material>();
  const tetrahedron = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
  let mounts = 0;
  for (let round = 0; round < 50; round++) {
    const groups = [0, 1, 2, 3, 4].map((i) => (
      <group key={i} position={[0, 0, 5 * i]}>
        <Box />
        <ConvexHull points={tetrahedron} position={[3, 0, 0]} />
        <Body position={[6, 0, 0]}>
          <mesh>
            <boxGeometry />
            <meshBasicMaterial />
          </mesh>
        </Body>
        <InstancedBodies instances={[{ key: 0, position: [9, 0, 0] }]}>
          <boxGeometry />
        </InstancedBodies>
      </group>
    ));
    await app.show(groups, { debug: true });
    await app.frames(1);
    mounts += app.world.bodies.length;
    app.scene.traverse((object) => {
      const { geometry, material } = object as Mesh<BufferGeometry, Material>;
      for (const resource of geometry ? [geometry, material] : []) {
        live.add(resource);
        (resource as Material).addEventListener('dispose', () => live.delete(resource));
      }
    });
    await app.show(null, {});
  }
  expect(mounts).toBe(1000);
  expect([live.size, app.world.bodies.length, app.scene.children.length]).toEqual([0, 0, 0]);
});
