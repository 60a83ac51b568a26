import { Decal, Instance, Instances } from '@react-three/drei';
import {
  Body,
  Box,
  type BodyProps,
  ConvexHull,
  type HullShape,
  type Shape,
  shapeFromGeometry,
  shapeFromObject,
  Sphere,
} from 'react-three-bodies';
import {
  BatchedMesh,
  Bone,
  Box3,
  BoxGeometry,
  BufferGeometry,
  CircleGeometry,
  DetachedBindMode,
  Float32BufferAttribute,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  Matrix4,
  Mesh,
  type Object3D,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  TorusGeometry,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../src/engine/math/random.js';
import { RootFrame } from '../../../src/three/drag/pipeline/root-frame.js';
import { drawnAt, expectAt, filledRef, mountWorld, takeMessages } from '../../react/mount.js';

/** A post in centimetres, which bends at its middle, under an armature that makes metres of them. */
function figure() {
  const geometry = new BoxGeometry(40, 180, 40, 1, 6, 1).translate(0, 90, 0);
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, i) => position.getY(i) / 180);
  geometry.setAttribute(
    'skinIndex',
    new Uint16BufferAttribute(
      shares.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new Float32BufferAttribute(
      shares.flatMap((it) => [1 - it, it, 0, 0]),
      4,
    ),
  );
  const [mesh, hip, chest] = [new SkinnedMesh(geometry), new Bone(), new Bone()];
  const armature = new Group().add(hip.add(chest.translateY(90)));
  const model = new Group().add(armature, mesh);
  model.updateMatrixWorld();
  mesh.bind(new Skeleton([hip, chest]));
  armature.scale.setScalar(0.01);
  chest.rotation.z = 0.8;
  return { model, mesh, chest };
}

/** A unit cube whose one morph target makes it three tall. */
function growing(): BufferGeometry {
  const geometry = new BoxGeometry();
  geometry.morphAttributes.position = [new BoxGeometry(1, 3, 1).attributes.position];
  return geometry;
}

function expectBoundsAsDrawn(shape: Shape, object: Object3D): void {
  object.updateMatrixWorld(true);
  const drawn = new Box3().setFromObject(object, true);
  expectAt(shape.bounds.min, drawn.min, 1e-5);
  expectAt(shape.bounds.max, drawn.max, 1e-5);
}

async function mountBody(model: Object3D, props: BodyProps = {}) {
  const body = filledRef();
  const scene = (more?: BodyProps) => (
    <Body type="kinematic" bodyRef={body} {...props} {...more}>
      <primitive object={model} />
    </Body>
  );
  const app = await mountWorld(scene());
  return { ...app, body: body.current, change: (more: BodyProps) => app.show(scene(more)) };
}

describe('skinning and morphs', () => {
  it.each(['auto', 'box', 'hull', 'mesh'] as const)("'%s' fits a pose that was never rendered", (kind) => {
    const { model } = figure();
    expectBoundsAsDrawn(shapeFromObject(model, kind), model);
  });

  it('follows a detached skeleton', () => {
    const { model, mesh } = figure();
    mesh.bindMode = DetachedBindMode;
    mesh.translateX(3).rotateY(1);
    expectBoundsAsDrawn(shapeFromObject(model, 'hull'), model);
  });

  it('shares a shape among clones in one pose, wherever they stand', () => {
    const { model, chest } = figure();
    const copy = clone(model).translateX(1e5).rotateY(0.3);
    const shape = shapeFromObject(model);
    expect(shapeFromObject(copy)).toBe(shape);
    chest.rotation.z = 0;
    expectBoundsAsDrawn(shapeFromObject(model), model);
    expect(shapeFromObject(copy)).toBe(shape);
  });

  it('applies the weights of a mesh, of each instance and of a <ConvexHull>', async () => {
    const [mesh, instances] = [new Mesh(growing()), new InstancedMesh(growing(), undefined, 2)];
    for (const [i, weight] of [1, 0.5].entries()) {
      mesh.morphTargetInfluences![0] = weight;
      instances.setMorphAt(i, mesh);
    }
    expect(shapeFromObject(mesh)).toMatchObject({ kind: 'box', volume: 2 });
    expect(shapeFromObject(instances).volume).toBe(5);
    const body = filledRef();
    await mountWorld(<ConvexHull bodyRef={body} geometry={growing()} morphTargetInfluences={[0.25]} />);
    expect(body.current.shape.volume).toBeCloseTo(1.5, 9);
  });

  it('keeps the pose of a body, with what hangs on its bones, until its options change', async () => {
    const { model, chest } = figure();
    const face = new Mesh(growing());
    chest.add(new Mesh(new BoxGeometry(5, 300, 5)));
    const { body, frames, change } = await mountBody(model.add(face), { collider: 'hull' });
    const { shape } = body;
    chest.rotation.z = -1;
    face.morphTargetInfluences![0] = 1;
    await frames(3);
    expect(body.shape).toBe(shape);
    await change({ collider: 'mesh' });
    expectBoundsAsDrawn(body.shape, model);
  });

  it('does not skin again for a mesh that moves beside the figure', async () => {
    const { model, chest } = figure();
    const drone = new Mesh(new BoxGeometry());
    const { body, frames } = await mountBody(model.add(drone));
    const skins = new Set<Shape>();
    for (let i = 0; i < 8; i++) {
      chest.rotateZ(0.1);
      drone.translateX(1);
      await frames(1);
      if (i > 1 && body.shape.kind === 'compound') skins.add(body.shape.parts[0].shape);
    }
    expect(skins.size).toBe(1);
    expect(body.shape.bounds.max.x).toBeCloseTo(8.5, 6);
  });
});

it('reads the shown instances of a BatchedMesh, and follows them', async () => {
  const batch = new BatchedMesh(8, 200, 400);
  const [small, large] = [1, 2].map((side) => batch.addGeometry(new BoxGeometry(side, side, side)));
  const ids = [small, large, large, small, large].map((geometry, i) => {
    const id = batch.addInstance(geometry);
    batch.setMatrixAt(id, new Matrix4().makeTranslation(3 * i, 0, 0));
    return id;
  });
  batch.deleteInstance(ids[1]);
  batch.setVisibleAt(ids[2], false);
  const { body, frames } = await mountBody(batch);
  expect(body.shape).toMatchObject({ volume: 10, bounds: { min: { x: -0.5 }, max: { x: 13 } } });
  batch.setVisibleAt(ids[2], true);
  await frames(1);
  expect(body.shape.volume).toBe(18);
  batch.setGeometryIdAt(ids[0], large);
  await frames(1);
  expect(body.shape.volume).toBe(25);
});

it("reads drei's <Instance> once, whether its <Instances> is outside the body or inside", async () => {
  const [outside, inside] = [filledRef(), filledRef()];
  const pair = [0, 2].map((x) => <Instance key={x} position={[x, 0, 0]} scale={[1, 2, 1]} />);
  const { frames, scene } = await mountWorld(
    <>
      <Instances>
        <boxGeometry />
        <Body type="fixed" bodyRef={outside} position={[0, 9, 0]}>
          {pair}
        </Body>
      </Instances>
      <Body type="fixed" bodyRef={inside}>
        <Instances>
          <boxGeometry />
          {pair}
        </Instances>
      </Body>
    </>,
  );
  scene.updateMatrixWorld();
  await frames(3);
  for (const { current } of [outside, inside])
    expect(current.shape).toMatchObject({ volume: 4, bounds: { max: { x: 2.5, y: 1 } } });
});

it('leaves out a <Decal> with a material of its own', async () => {
  const body = filledRef();
  await mountWorld(
    <Body bodyRef={body}>
      <mesh>
        <boxGeometry />
        <Decal debug position={[0, 0, 0.5]} rotation={[0, 0, 0]} scale={0.5}>
          <meshBasicMaterial polygonOffset polygonOffsetFactor={-1} />
        </Decal>
      </mesh>
    </Body>,
  );
  expect(body.current.shape).toMatchObject({ kind: 'box', volume: 1 });
});

it('with refit: false waits for a mesh, then follows only the scale', async () => {
  const [model, mesh] = [new Group(), new Mesh(new BoxGeometry())];
  const { world, frames, change } = await mountBody(model, { colliderOptions: { refit: false } });
  model.add(mesh);
  await frames(1);
  const [body] = world.bodies;
  mesh.geometry.scale(3, 1, 1);
  model.add(new Mesh(new BoxGeometry()).translateY(4));
  await frames(2);
  expect(body.shape.volume).toBe(1);
  await change({ scale: 2 });
  expect(body.shape.volume).toBe(8);
  await change({ colliderOptions: {} });
  expect(body.shape.volume).toBe(4);
});

describe('a pivot', () => {
  const pivot = new Vector3(-0.5, 0.2, 0.1);

  it('moves a child', () => {
    const model = new Group().add(Object.assign(new Mesh(new BoxGeometry()), { pivot }).rotateY(1));
    expectBoundsAsDrawn(shapeFromObject(model, 'hull'), model);
  });

  it.each([
    ['fixed', true],
    ['kinematic', true],
    ['dynamic', true],
    ['dynamic', false],
  ] as const)('keeps a %s body where it is drawn (matrixAutoUpdate: %s)', async (type, matrixAutoUpdate) => {
    const ref = filledRef();
    const { frames } = await mountWorld(
      <group position={[1, 2, 3]} rotation={[0, 0.5, 0]} scale={2}>
        <Box
          {...{ type, pivot, matrixAutoUpdate }}
          bodyRef={ref}
          rotation={[0, 1, 0.3]}
          scale={[1, 2, 0.5]}
          angularVelocity={type === 'dynamic' ? [1, 2, 3] : undefined}
        />
      </group>,
      { interpolate: false },
    );
    const body = ref.current;
    const changes = [
      () => {},
      () => body.object.rotateY(0.4),
      () => (body.object.pivot = new Vector3(1, 0, 0)),
    ];
    for (const change of changes) {
      change();
      await frames(20);
      expectAt(body.getPosition(), drawnAt(body));
    }
    if (type === 'dynamic') expect(body.getLinearVelocity().y).toBeCloseTo(-9.81, 1);
  });

  it('is allowed for in the pose that a drag gives the app', () => {
    const root = Object.assign(new Group(), { pivot }).translateX(2).rotateY(1);
    const parent = new Group().add(root);
    const placing = () => ({
      position: root.getWorldPosition(new Vector3()),
      rotation: root.quaternion.clone(),
    });
    const frame = new RootFrame(parent, root, placing());
    const before = placing();
    root.rotateY(0.7).translateZ(1);
    expectAt(root.position, frame.poseAt(placing()).position);
    const pose = { position: root.position.toArray(), quaternion: root.quaternion.toArray() };
    expectAt(frame.constrained(before, () => pose)!.position, placing().position);
  });
});

describe('a hull that is simplified by default', () => {
  const shapes: [string, BufferGeometry][] = [
    ['pebble', new IcosahedronGeometry(50, 12).scale(1, 0.8, 0.9)],
    ['ring', new TorusGeometry(1, 0.4, 24, 64)],
    ['lens', new SphereGeometry(1, 128, 16).scale(1, 0.02, 0.9)],
    ['disc', new CircleGeometry(1, 400).rotateX(0.7)],
  ];
  const reach = (points: ArrayLike<number>, along: Vector3): number => {
    let most = -Infinity;
    for (let i = 0; i < points.length; i += 3)
      most = Math.max(most, along.x * points[i] + along.y * points[i + 1] + along.z * points[i + 2]);
    return most;
  };

  it.each(shapes)('sinks a %s by no more than a 200th of its size', (_, geometry) => {
    const { array } = geometry.attributes.position;
    const size = Math.max(...new Box3().setFromArray(array).getSize(new Vector3()));
    const random = seededRandom(1);
    for (const kind of ['auto', 'parts'] as const) {
      const shape = shapeFromGeometry(geometry, kind, { maxParts: 4 });
      const hulls = (
        shape.kind === 'compound' ? shape.parts.map((part) => part.shape) : [shape]
      ) as HullShape[];
      const points = hulls.flatMap((hull) => hull.points);
      for (let i = 0; i < 300; i++) {
        const along = new Vector3(random() - 0.5, random() - 0.5, random() - 0.5).normalize();
        expect(reach(array, along) - reach(points, along)).toBeLessThan(0.005 * size);
      }
      for (const hull of hulls) expect(hull.points.length / 3).toBeLessThan(500);
    }
  });

  it('spends no more vertices on a small knob of a large model', () => {
    const knob = new Mesh(shapes[0][1]);
    const shape = shapeFromObject(new Group().add(knob, new Mesh(new BoxGeometry(2000, 1, 1))));
    expect(shape).toHaveProperty('parts.0.shape.points.length', 3 * 64);
  });
});

describe('the warning about scale', () => {
  const ground = <Box type="fixed" args={[5000, 100, 5000]} position={[0, -500, 0]} />;

  it.each([
    ['millimetres', <Box key={0} args={[1800, 20, 300]} />],
    ['centimetres', <Box key={0} args={[45, 90, 45]} />],
  ])('comes once for %s', async (_, thing) => {
    const { frames, show } = await mountWorld([thing]);
    await frames(2);
    await show([thing, <Sphere key={1} args={[900]} position={[0, 5000, 0]} />]);
    await frames(2);
    expect(takeMessages()).toEqual([expect.stringContaining('unitsPerMeter')]);
  });

  it.each([
    ['a ship', <Box key={0} args={[300, 50, 45]} />, {}],
    ['a terrain', null, {}],
    [
      'a boulder beside a person',
      [<Sphere key={0} args={[20]} />, <Box key={1} position={[50, 0, 0]} />],
      {},
    ],
    ['a gravity of its own', <Box key={0} args={[700, 300, 300]} />, { gravity: [0, -9810, 0] as const }],
    ['units that are given', <Box key={0} args={[700, 300, 300]} />, { unitsPerMeter: 1 }],
  ])('does not come for %s', async (_, things, props) => {
    const { frames } = await mountWorld(
      <>
        {ground}
        {things}
      </>,
      props,
    );
    await frames(2);
    expect(takeMessages()).toEqual([]);
  });
});
