import { Edges, Outlines } from '@react-three/drei';
import { type ReactNode, Suspense } from 'react';
import {
  Body,
  Box,
  box,
  type BoxProps,
  type BodyType,
  Capsule,
  Cone,
  ConvexHull,
  Cylinder,
  InstancedBodies,
  Plane,
  Sphere,
} from 'react-three-bodies';
import { BoxGeometry, Euler, type Mesh, type MeshStandardMaterial, Quaternion, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { drawnAt, expectAt, filledRef, Floor, hashAfter, loading, mountWorld, NO_GRAVITY } from './mount.js';

const { PI } = Math;
const body = filledRef();

test.each<[string, ReactNode, string, number]>([
  ['box', <Box args={[1, 2, 3]} scale={[2, 1, -1]} />, 'box', 12],
  ['default sphere', <Sphere />, 'sphere', (4 / 3) * PI],
  ['capsule', <Capsule args={[0.5, 2]} scale={2} />, 'capsule', (4 / 3) * PI + 4 * PI],
  ['cylinder with two radii', <Cylinder args={[1, 2, 3]} />, 'cylinder', 7 * PI],
  ['cone', <Cone args={[1, 3]} />, 'cone', PI],
  ['hexagonal prism', <Cylinder args={[1, 1, 2, 6]} />, 'hull', 3 * Math.sqrt(3)],
  ['pyramid', <Cone args={[1, 3, 4]} />, 'hull', 2],
  ['squashed sphere', <Sphere args={[1, 64, 32]} scale={[1, 0.5, 1]} />, 'hull', (2 / 3) * PI],
  [
    'hull of points',
    <ConvexHull
      points={[
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ]}
      scale={[6, 1, 1]}
    />,
    'hull',
    1,
  ],
  ['hull of a geometry', <ConvexHull geometry={new BoxGeometry(1, 2, 3)} />, 'hull', 6],
  [
    'hull of a child geometry',
    <ConvexHull>
      <octahedronGeometry />
    </ConvexHull>,
    'hull',
    4 / 3,
  ],
])('a %s has the collider that it is drawn with', async (_, element, kind, volume) => {
  const { shape } = (await mountWorld(element)).world.bodies[0];
  expect(shape.kind).toBe(kind);
  expect(shape.volume / volume).toBeCloseTo(1, 2);
});

test.each([
  [1, -1, 1],
  [-1, 1, 1],
  [-1, -1, 1],
])('a cone mirrored by [%d, %d, %d] points the way it is drawn', async (x, y, z) => {
  const { world } = await mountWorld(<Cone args={[1, 2]} scale={[x, y, z]} />);
  expect(world.raycast([5, 0.5 * y, 0], [-1, 0, 0])!.point.x).toBeCloseTo(0.25, 6);
});

test("a hull's collider is its own geometry's, shared with others and refitted when that is edited", async () => {
  const geometry = new BoxGeometry();
  const badge = (
    <mesh position={[0, 5, 0]}>
      <boxGeometry />
    </mesh>
  );
  const app = await mountWorld(
    <>
      <ConvexHull geometry={geometry}>{badge}</ConvexHull>
      <ConvexHull geometry={geometry} position={[9, 0, 0]} />
    </>,
  );
  const [first, second] = app.world.bodies;
  expect(first.shape).toBe(second.shape);
  expect(first.shape.volume).toBeCloseTo(1, 6);
  geometry.scale(2, 1, 1);
  await app.frames(1);
  expect(second.shape.volume).toBeCloseTo(2, 6);
});

test('a plane is as large as it is drawn, unless it is infinite', async () => {
  const [on, off] = [filledRef(), filledRef()];
  const scene = (infinite: boolean) => (
    <>
      <Plane args={[4, 4]} rotation-x={-PI / 2} infinite={infinite} />
      <Box bodyRef={on} position={[0, 1, 0]} />
      <Box bodyRef={off} position={[4, 1, 0]} />
    </>
  );
  for (const infinite of [false, true]) {
    await (await mountWorld(scene(infinite))).frames(90);
    expect(drawnAt(on.current).y).toBeCloseTo(0.5, 2);
    expect(drawnAt(off.current).y > 0).toBe(infinite);
  }
});

test('a mesh has a lit material of its own until it is given one', async () => {
  const [plain, red] = [filledRef<Mesh>(), filledRef<Mesh>()];
  const scene = (material: ReactNode) => (
    <>
      <Box ref={plain}>{material}</Box>
      <Box ref={red} material-color="red" castShadow />
    </>
  );
  const colorOf = (mesh: Mesh) => (mesh.material as MeshStandardMaterial).color.getHexString();
  const app = await mountWorld(scene(<meshBasicMaterial />));
  expect(plain.current.material).toMatchObject({ type: 'MeshBasicMaterial' });
  await app.show(scene(null));
  expect(plain.current.material).toMatchObject({ type: 'MeshStandardMaterial' });
  expect([colorOf(plain.current), colorOf(red.current), red.current.castShadow]).toEqual([
    'ffffff',
    'ff0000',
    true,
  ]);
});

test('R4: from kinematic to dynamic, the same handle falls from where it is', async () => {
  const scene = (type: BodyType) => <Box bodyRef={body} type={type} position={[0, 5, 0]} />;
  const app = await mountWorld(scene('kinematic'));
  const handle = body.current;
  handle.setPosition([2, 8, 0]);
  await app.frames(30);
  await app.show(scene('dynamic'));
  await app.frames(60);
  expect(body.current).toBe(handle);
  expectAt(handle.getPosition(), [2, 8 - 9.81 / 2, 0], 0.05);
});

const moving = { bodyRef: body, linearVelocity: [1, 0, 0] };
const crate = (width: number) => (
  <mesh>
    <boxGeometry args={[width, 0.2, 0.2]} />
  </mesh>
);
const resizes: [string, (width: number) => ReactNode][] = [
  ['args', (width) => <Box {...moving} args={[width, 1, 1]} />],
  ['scale', (width) => <Box {...moving} scale={[width, 1, 1]} />],
  ['shape', (width) => <Body {...moving} shape={box([width, 1, 1])} />],
  ...(['auto', 'box', 'sphere', 'hull', 'parts', 'mesh'] as const).flatMap((collider): typeof resizes => {
    const props = { ...moving, collider, type: collider === 'mesh' ? 'kinematic' : 'dynamic' } as const;
    return [
      [`the geometry in a '${collider}'`, (width) => <Body {...props}>{crate(width)}</Body>],
      [
        `the scale of a '${collider}'`,
        (width) => (
          <Body {...props} scale={[width, 1, 1]}>
            {crate(1)}
          </Body>
        ),
      ],
    ];
  }),
];

test.each(resizes)('R5: width goes from 0.6 to 0.9 by %s', async (name, scene) => {
  const app = await mountWorld(scene(0.6), NO_GRAVITY);
  await app.frames(30);
  const handle = body.current;
  const { mass } = handle;
  const position = handle.getPosition();
  await app.show(scene(0.9));

  // A sphere goes round the corners.
  const reach = (width: number) => (name.includes('sphere') ? Math.hypot(width, 0.2, 0.2) : width) / 2;
  const growth = name.includes('sphere') ? (reach(0.9) / reach(0.6)) ** 3 : 1.5;
  expect(body.current).toBe(handle);
  expect(app.world.raycast([9, 0, 0.001], [-1, 0, 0])!.point.x - position.x).toBeCloseTo(reach(0.9), 3);
  expect(handle.mass / mass).toBeCloseTo(growth, 2);
  expectAt(handle.getPosition(), position);
  expectAt(handle.getLinearVelocity(), [1, 0, 0]);
});

test('a <Body> is made when its mesh arrives, and refitted when other code resizes that', async () => {
  const { Wait, finish } = loading();
  const app = await mountWorld(
    <Body bodyRef={body} position={[0, 2, 0]}>
      <Suspense>
        <Wait>{crate(1)}</Wait>
      </Suspense>
    </Body>,
    { paused: true },
  );
  await app.frames(120);
  expect(body.current).toBeNull();
  await finish();
  await app.frames(1);
  expect(body.current.shape.volume).toBeCloseTo(0.04, 6);
  expectAt(body.current.getPosition(), [0, 2, 0]);
  body.current.object.children[0].scale.x = 2;
  await app.frames(1);
  expect(body.current.shape.volume).toBeCloseTo(0.08, 6);
});

test('every one of 250 <Body> components is refitted within a few frames', async () => {
  const bodies = Array.from({ length: 250 }, (_, i) => (
    <Body key={i} type="fixed" position={[3 * i, 0, 0]}>
      {crate(1)}
    </Body>
  ));
  const app = await mountWorld(bodies);
  for (const { object } of app.world.bodies) object.children[0].scale.x = 2;
  await app.frames(3);
  for (const { shape } of app.world.bodies) expect(shape.volume).toBeCloseTo(0.08, 6);
});

test('R6: rendering on every frame with equal inline values gives the same motion to the bit', async () => {
  const scene = () => (
    <>
      <Floor collisionGroups={['ground']} />
      <Box
        position={new Vector3(0, 3, 0)}
        rotation={new Euler(0.3, 0.2, 0.1)}
        angularVelocity={{ x: 1, y: 0, z: 0 }}
        userData={{ tags: ['a'] }}
        onCollisionEnter={() => {}}
      />
      <Body
        shape={box([1, 1, 1])}
        position={[0.2, 5, 0]}
        quaternion={new Quaternion(0.6, 0, 0, 0.8)}
        enabledRotations={[true, true, false]}
      />
      <ConvexHull
        points={[
          [0, 0, 0],
          [1, 0, 0],
          [0, 1, 0],
          [0, 0, 1],
        ]}
        position={[0, 1, 0]}
      />
      <Body collider="hull" colliderOptions={{ maxVertices: 8 }} position={[3, 1, 0]}>
        {crate(1)}
      </Body>
    </>
  );
  const app = await mountWorld(scene(), { gravity: [0, -9.81, 0] });
  for (let i = 0; i < 120; i++) {
    await app.frames(1);
    await app.show(scene(), { gravity: [0, -9.81, 0] });
  }
  expect(app.world.hash()).toBe(await hashAfter(120, scene()));
});

test('reordering a keyed list moves nothing', async () => {
  const scene = (order: number[]) => order.map((i) => <Box key={i} position={[3 * i, 5, 0]} />);
  const app = await mountWorld(scene([0, 1, 2]));
  await app.frames(30);
  await app.show(scene([2, 0, 1]));
  await app.frames(30);
  expect(app.world.hash()).toBe(await hashAfter(60, scene([0, 1, 2])));
});

test('dashed pose props go over the whole ones, and are applied only when they change', async () => {
  const scene = (order: number[], y = 5) =>
    order.map((i) => (
      <Box
        key={i}
        position={[3 * i, 0, 1]}
        position-y={y}
        rotation={[0, 0, 0]}
        rotation-z={PI / 2}
        scale-x={2}
      />
    ));
  const whole = [0, 1].map((i) => (
    <Box key={i} position={[3 * i, 5, 1]} rotation={[0, 0, PI / 2]} scale={[2, 1, 1]} />
  ));
  const app = await mountWorld(scene([0, 1]));
  await app.frames(30);
  await app.show(scene([1, 0]));
  await app.frames(30);
  expect(app.world.hash()).toBe(await hashAfter(60, whole));
  await app.show(scene([1, 0], 7));
  expectAt(app.world.bodies[1].getPosition(), [3, 7, 1]);
  expect(app.world.bodies[1].mass).toBe(2);
});

test('a mass holds while the density beside it changes', async () => {
  const app = await mountWorld(<Box bodyRef={body} mass={3} density={2} />);
  await app.show(<Box bodyRef={body} mass={3} density={4} />);
  expect(body.current.mass).toBe(3);
  await app.show(<Box bodyRef={body} density={4} />);
  expect(body.current.mass).toBe(4);
});

test('only the prop that changed is applied, and one that is dropped goes back to its default', async () => {
  const app = await mountWorld(<Box bodyRef={body} mass={5} angularVelocity={[0, 1, 0]} />, NO_GRAVITY);
  await app.frames(30);
  const [turn, spin] = [body.current.getQuaternion(), body.current.getAngularVelocity()];
  await app.show(<Box bodyRef={body} angularVelocity={[0, 1, 0]} position={[1, 2, 3]} name="moved" />);
  expectAt(body.current.getPosition(), [1, 2, 3]);
  expectAt(body.current.getQuaternion(), turn);
  expectAt(body.current.getAngularVelocity(), spin);
  expect([body.current.mass, body.current.name]).toEqual([1, 'moved']);
});

test('a vector changed in place is applied on the next render', async () => {
  const position = new Vector3();
  const app = await mountWorld(<Box bodyRef={body} position={position} />, { paused: true });
  position.x = 4;
  await app.show(<Box bodyRef={body} position={position} />);
  expectAt(body.current.getPosition(), [4, 0, 0]);
});

test("R18: drei's Edges and Outlines leave the collider as it is", async () => {
  const scene = (selected: boolean) => (
    <Body bodyRef={body}>
      <mesh>
        <torusGeometry />
        {selected && (
          <>
            <Edges scale={2} />
            <Outlines thickness={0.5} scale={2} />
          </>
        )}
      </mesh>
    </Body>
  );
  const app = await mountWorld(scene(false));
  const { shape } = body.current;
  await app.show(scene(true));
  await app.frames(2);
  expect(body.current.shape).toBe(shape);
});

test('events carry both objects, and go to the latest handler', async () => {
  const [first, second] = [vi.fn(), vi.fn()];
  const scene = (handler: () => void) => (
    <>
      <Floor />
      <Box bodyRef={body} position={[0, 1, 0]} onCollisionEnter={handler} />
    </>
  );
  const app = await mountWorld(scene(first));
  await app.show(scene(second));
  await app.frames(60);
  expect(first).not.toHaveBeenCalled();
  expect(second).toHaveBeenCalledOnce();
  const [{ target, other }] = second.mock.calls[0];
  expect(target.object).toBe(body.current.object);
  expect(other.object).toBe(app.scene.getObjectByName('floor'));
});

test.each([false, true])(
  'C10: kinematic and fixed bodies moved together by props enter and exit once (paused: %s)',
  async (paused) => {
    const log: string[] = [];
    const scene = (x: number) => (
      <>
        <Box name="wall" type="fixed" position={[0, 0, 0]} args={[1, 9, 9]} />
        {(['kinematic', 'fixed'] as const).map((type, i) => (
          <Box
            key={type}
            type={type}
            position={[x, 0, 3 * i]}
            onCollisionEnter={() => log.push(`enter ${type}`)}
            onCollisionExit={() => log.push(`exit ${type}`)}
          />
        ))}
      </>
    );
    const app = await mountWorld(scene(3), { paused });
    for (const x of [0.8, 0.7, 3]) {
      await app.show(scene(x));
      await app.frames(3);
    }
    expect(log.slice(0, 2).sort()).toEqual(['enter fixed', 'enter kinematic']);
    expect(log.slice(2).sort()).toEqual(['exit fixed', 'exit kinematic']);
  },
);

test('C11: a body that is mounted, moved or restored is found there with no step', async () => {
  const app = await mountWorld(<Box position={[0, 2, 0]} />);
  const top = () => app.world.raycast([0, 10, 0], [0, -1, 0])?.point.y;
  expect(top()).toBeCloseTo(2.5, 9);
  await app.show(
    <group position={[0, 1, 0]}>
      <Box position={[0, 4, 0]} />
    </group>,
  );
  await app.show(
    <group position={[0, 2, 0]}>
      <Box position={[0, 4, 0]} />
    </group>,
  );
  expect(top()).toBeCloseTo(6.5, 9);
  const snapshot = app.world.snapshot();
  await app.frames(30);
  app.world.restore(snapshot);
  expect(top()).toBeCloseTo(6.5, 9);
  await app.frames(1, 0);
  expectAt(drawnAt(app.world.bodies[0]), [0, 6, 0]);
});

test('rolling friction and the combine rules are live props, of instances too', async () => {
  const scene = (settings: BoxProps) => (
    <>
      <Box {...settings} />
      <InstancedBodies instances={[{ key: 0, position: [3, 0, 0] }]} {...(settings as object)}>
        <boxGeometry />
      </InstancedBodies>
    </>
  );
  const app = await mountWorld(scene({}));
  const settings = { rollingFriction: 0.1, frictionRule: 'min', restitutionRule: 'multiply' } as const;
  await app.show(scene(settings));
  for (const body of app.world.internals.allBodies.list) expect(body.settings).toMatchObject(settings);
});
