import { StrictMode } from 'react';
import {
  Body,
  boundsOf,
  box,
  Collider,
  HeightField,
  heightField,
  type HeightFieldProps,
  type PhysicsWorld,
  type RigidBody,
  RoundedBox,
  type RoundedBoxProps,
  Sphere,
} from 'react-three-bodies';
import { type BufferGeometry, type Mesh, Raycaster, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { seededRandom } from '../../src/engine/math/random.js';
import { groundOf, hills } from '../engine/shapes/height-field/grounds.js';
import { largestDifference, randomVector } from '../engine/shapes/samples.js';
import { expectAt, filledRef, Floor, mountWorld, NO_GRAVITY, takeMessages } from './mount.js';

const DOWN = [0, -1, 0];
const geometryOf = (body: RigidBody): BufferGeometry => (body.object as Mesh).geometry;

/** Rays from above at the body's origin, or near it, hit the collider where they hit the front of what is drawn. */
function expectAsDrawn(world: PhysicsWorld, body: RigidBody, spread: number, tolerance: number): void {
  const random = seededRandom(1);
  body.object.updateWorldMatrix(true, false);
  let hits = 0;
  for (let i = 0; i < 60; i++) {
    const way = randomVector(random).setY(-random(1, 3)).normalize();
    const origin = randomVector(random)
      .multiplyScalar(spread)
      .add(body.getPosition())
      .addScaledVector(way, -20);
    const [drawn] = new Raycaster(origin, way).intersectObject(body.object);
    expect(Math.abs((world.raycast(origin, way)?.distance ?? 0) - (drawn?.distance ?? 0))).toBeLessThan(
      tolerance,
    );
    if (drawn) hits++;
  }
  expect(hits).toBeGreaterThan(30);
}

describe('<HeightField>', () => {
  const { heights, geometry } = groundOf((x, z) => (Math.hypot(x - 1, z) < 1 ? NaN : hills(x, z)));
  const body = filledRef();
  const terrain = (props?: Partial<HeightFieldProps>) => (
    <HeightField bodyRef={body} heights={heights} columns={33} size={[16, 12]} {...props} />
  );
  const square = (corners: number[]) => terrain({ heights: corners, columns: 2 });

  test("it is fixed, and draws a turned PlaneGeometry's triangles and UVs, less its holes", async () => {
    const { world } = await mountWorld(<StrictMode>{terrain()}</StrictMode>);
    expect(world.bodies.map(({ type, shape }) => [type, shape.kind])).toEqual([['fixed', 'heightField']]);
    const [drawn, expected] = [geometryOf(body.current), geometry].map((it) => it.toNonIndexed().attributes);
    for (const name of ['position', 'uv'])
      expect(largestDifference(drawn[name].array, expected[name].array)).toBeLessThan(1e-6);
    expect(geometryOf(body.current).attributes.normal.array.every(Number.isFinite)).toBe(true);
  });

  test('it collides as it is drawn, as its props and its scale change', async () => {
    const app = await mountWorld(null);
    for (const props of [
      {},
      { size: [9, 20] },
      { columns: 13 },
      { scale: [2, 3, 0.7], position: [5, 1, 0], rotation: [0.1, 1, 0] },
      { scale: 1.5, type: 'kinematic' },
    ] as Partial<HeightFieldProps>[]) {
      await app.show(terrain(props));
      await app.frames(2);
      expectAsDrawn(app.world, body.current, 3, 1e-4);
    }
  });

  test('equal heights build nothing, and new ones wake what lay on the old and free their geometry', async () => {
    const ball = filledRef();
    const scene = (y: number) => (
      <>
        {square([y, y, y, y])}
        <Sphere bodyRef={ball} position={[0, 1, 0]} />
      </>
    );
    const app = await mountWorld(scene(0));
    await app.frames(90);
    const [{ shape }, first] = [body.current, geometryOf(body.current)];
    const dispose = vi.spyOn(first, 'dispose');
    await app.show(scene(0));
    expect(body.current.shape).toBe(shape);
    expect(geometryOf(body.current)).toBe(first);
    await app.show(scene(-1));
    await app.frames(90);
    expectAt(ball.current.getPosition(), [0, 0, 0], 2e-3);
    expect(dispose).toHaveBeenCalled();
  });

  test('heights that were edited in place count once a copy is given', async () => {
    const edited = [0, 0, 0, 0];
    const app = await mountWorld(square(edited));
    await app.show(square([...edited.fill(2)]));
    expect(app.world.raycast([0, 9, 0], DOWN)!.distance).toBe(7);
    expect(geometryOf(body.current).attributes.position.getY(0)).toBe(2);
  });

  test.each<[object, RegExp]>([
    [{ columns: 32 }, /rows/],
    [{ heights: undefined }, /heights must/],
    [{ size: 16 }, /size must/],
    [{ size: undefined }, /size must/],
    [{ type: 'dynamic' }, /'fixed' or 'kinematic'/],
    [{ scale: [1, -1, 1] }, /scale of a height field/],
  ])('bad props are named, and good ones bring it back (%j)', async (props, message) => {
    const app = await mountWorld(terrain(props));
    expect(takeMessages()).toEqual([expect.stringMatching(message)]);
    await app.show(terrain({ scale: 1 }));
    await app.frames(1);
    expectAsDrawn(app.world, body.current, 3, 1e-4);
  });

  test('a field in a <Collider>, or with scaleShape, follows the scale', async () => {
    const shape = heightField([1, 1, 1, 1], { columns: 2, size: [2, 2] });
    const { world } = await mountWorld(
      <>
        <Collider shape={shape} scale={[2, 3, 4]} />
        <Body type="fixed" shape={shape} scaleShape scale={[2, 3, 4]} />
      </>,
    );
    expect(world.bodies).toHaveLength(2);
    for (const each of world.bodies) expectAt(boundsOf(each).max, [2, 3, 4]);
  });
});

describe('<RoundedBox>', () => {
  const body = filledRef();
  const die = (props?: RoundedBoxProps) => <RoundedBox bodyRef={body} {...props} />;

  test("it has drei's defaults, and lands on its face", async () => {
    const { world, frames } = await mountWorld(
      <StrictMode>
        <Floor />
        {die({ position: [0, 1, 0] })}
      </StrictMode>,
    );
    await frames(90);
    expect(world.bodies).toHaveLength(2);
    expect(body.current.shape).toEqual(box([1, 1, 1], { radius: 0.05 }));
    expectAt(body.current.getPosition(), [0, 0.5, 0], 2e-3);
  });

  test('it collides as it is drawn, as its props and its scale change', async () => {
    const app = await mountWorld(null, NO_GRAVITY);
    for (const [kind, props] of [
      ['roundedBox', { args: [1, 2, 3], radius: 0.3 }],
      ['roundedBox', { args: [1, 2, 3], radius: 9 }],
      ['box', { args: [1, 2, 3], radius: 0 }],
      ['sphere', { radius: 0.5 }],
      ['roundedBox', { radius: 0.3, scale: 2 }],
      ['hull', { radius: 0.3, scale: [1, 2, 3] }],
      ['box', { radius: 0, scale: [1, 2, 3] }],
    ] as [string, RoundedBoxProps][]) {
      await app.show(die({ smoothness: 8, ...props }));
      await app.frames(1);
      expect(body.current.shape.kind).toBe(kind);
      expectAsDrawn(app.world, body.current, 0.2, 0.003);
    }
  });

  test("its normals are the true surface's, and its UVs fill each face", async () => {
    const { world } = await mountWorld(die({ args: [1, 2, 3], radius: 0.3 }));
    const { position, normal, uv } = geometryOf(body.current).attributes;
    for (let i = 0; i < position.count; i += 7) {
      const [point, outwards] = [position, normal].map((it) => new Vector3().fromBufferAttribute(it, i));
      const hit = world.raycast(point.clone().add(outwards), outwards.clone().negate())!;
      expectAt(hit.point, point, 1e-6);
      expectAt(hit.normal, outwards, 1e-5);
    }
    expect([Math.min(...uv.array), Math.max(...uv.array)]).toEqual(
      [0, 1].map((end) => expect.closeTo(end, 6)),
    );
  });

  test.each<[object, RegExp]>([
    [{ radius: -1 }, /radius/],
    [{ radius: NaN }, /radius/],
    [{ radius: -1, scale: [1, 2, 3] }, /radius/],
    [{ args: [1, 0, 1] }, /height/],
    [{ smoothness: NaN }, /smoothness/],
    [{ smoothness: 1e6 }, /smoothness/],
  ])('bad props are named (%j)', async (props, message) => {
    const app = await mountWorld(die(props));
    expect(takeMessages()).toEqual([expect.stringMatching(message)]);
    await app.show(die({ scale: 1 }));
    await app.frames(1);
    expect(body.current.shape.kind).toBe('roundedBox');
  });
});
