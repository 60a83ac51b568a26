import {
  Body,
  type BodyProps,
  createWorld,
  type MeshShape,
  type Shape,
  shapeFromObject,
  type WorldProps,
} from 'react-three-bodies';
import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, TorusGeometry, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { seededRandom } from '../../../src/engine/math/random.js';
import { filledRef, mountWorld } from '../../react/mount.js';

/** A post, and a hub with a ring and with a crate whose faces are two meshes, as two materials make them. */
async function mountFan(props: BodyProps = {}, worldProps?: WorldProps) {
  const ring = new Mesh(new TorusGeometry(0.6, 0.2, 5, 7));
  const halves = [0, 18].map((start) => {
    const geometry = new BoxGeometry().translate(1.5, 0, 0);
    geometry.setDrawRange(start, 18);
    return new Mesh(geometry);
  });
  const hub = new Group().add(ring, ...halves);
  const post = new Mesh(new TorusGeometry(0.5, 0.1, 4, 5).translate(0, -1.5, 0));
  const model = new Group().add(post, hub);
  const body = filledRef();
  const app = await mountWorld(
    <Body type="kinematic" bodyRef={body} {...props}>
      <primitive object={model} />
    </Body>,
    worldProps,
  );
  const turn = async (frames: number): Promise<Shape> => {
    for (let i = 0; i < frames; i++) {
      hub.rotateY(0.2).rotateX(0.1).translateZ(0.05);
      await app.frames(1);
    }
    return body.current.shape;
  };
  const freshFit = (): Shape =>
    shapeFromObject(body.current.object, props.collider || 'auto', { type: props.type ?? 'kinematic' });
  return { ...app, model, hub, ring, turn, freshFit };
}

function piecesOf(shape: Shape): Shape[] {
  return shape.kind === 'compound' ? shape.parts.map((part) => part.shape) : [shape];
}

function expectSameSurface(actual: Shape, expected: Shape): void {
  const worlds = [actual, expected].map((shape) => {
    const world = createWorld();
    world.createBody({ type: 'fixed', shape });
    return world;
  });
  const random = seededRandom(1);
  const anyPoint = (): Vector3 => new Vector3(random(), random(), random()).subScalar(0.5).multiplyScalar(4);
  let hits = 0;
  for (let i = 0; i < 400; i++) {
    const origin = anyPoint().setLength(9);
    const direction = anyPoint().sub(origin);
    const [found, right] = worlds.map((world) => world.raycast(origin, direction)?.distance ?? 0);
    expect(found).toBeCloseTo(right, 4);
    if (right) hits++;
  }
  expect(hits).toBeGreaterThan(15);
}

it.each<BodyProps>([
  {},
  { collider: 'mesh', scale: 1.3 },
  { scale: [-1, 1, 1] },
  { type: 'dynamic', gravityScale: 0, angularVelocity: [1, 2, 3], scale: 1.1 },
])('meshes that turn in a body keep their shapes, and are found where they are drawn (%j)', async (props) => {
  const { turn, freshFit } = await mountFan(props);
  const before = piecesOf(await turn(2));
  const shape = await turn(5);
  expect(piecesOf(shape).map((piece, i) => piece === before[i])).toEqual([true, true]);
  expectSameSurface(shape, freshFit());
  expect(shape.volume).toBeCloseTo(freshFit().volume, 6);
});

it("'parts' is not decomposed again", async () => {
  const { turn } = await mountFan({ collider: 'parts', colliderOptions: { maxParts: 3, tolerance: 0.05 } });
  const before = piecesOf(await turn(2));
  expect(piecesOf(await turn(3)).map((piece, i) => piece === before[i])).toEqual([true, true]);
});

it.each<BodyProps>([{ collider: 'hull' }, { collider: 'box' }, { collider: 'sphere' }, { scale: [1, 2, 1] }])(
  'the collider is right where no shape can be kept (%j)',
  async (props) => {
    const { turn, freshFit } = await mountFan(props);
    expectSameSurface(await turn(4), freshFit());
  },
);

function meshesOf(shape: Shape): MeshShape[] {
  const leaves = shape.kind === 'compound' ? shape.leaves.map((leaf) => leaf.shape) : [shape];
  return leaves.filter((leaf) => leaf.kind === 'mesh');
}

it.each(['hub', 'body'])('a %s that grows as it turns keeps its triangles and trees', async (grown) => {
  const { turn, freshFit, hub, model } = await mountFan();
  const before = meshesOf(await turn(2));
  for (let i = 0; i < 4; i++) {
    (grown === 'hub' ? hub : model.parent!).scale.multiplyScalar(1.1);
    const shape = await turn(1);
    expectSameSurface(shape, freshFit());
    expect(shape.volume).toBeCloseTo(freshFit().volume, 6);
    const isKept = ({ tree }: MeshShape): boolean => before.some((old) => old.tree.nodes === tree.nodes);
    expect(meshesOf(shape).map(isKept)).toEqual([true, true]);
  }
});

it.each(['hub', 'body'])(
  'a %s that is stretched keeps its trees, and is fitted afresh at rest',
  async (part) => {
    const { turn, freshFit, hub, model, frames } = await mountFan();
    const before = meshesOf(await turn(2));
    for (let i = 0; i < 4; i++) {
      (part === 'hub' ? hub : model.parent!).scale.multiply({ x: 1.2, y: 0.9, z: 1 });
      const shape = await turn(1);
      expectSameSurface(shape, freshFit());
      const isKept = ({ tree }: MeshShape): boolean => before.some((old) => old.tree.nodes === tree.nodes);
      expect(meshesOf(shape).map(isKept)).toEqual([true, true]);
    }
    await frames(40);
    expect((await turn(0)) === freshFit()).toBe(true);
  },
);

it("a dynamic body's parts are stretched with it, and not decomposed again", async () => {
  const colliderOptions = { maxParts: 3, tolerance: 0.05 };
  const { turn, model, frames } = await mountFan({ type: 'dynamic', collider: 'parts', colliderOptions });
  const stretch = async (): Promise<number[]> => {
    model.parent!.scale.x *= 1.5;
    await frames(1);
    return piecesOf(await turn(0)).map(({ volume }) => volume);
  };
  await stretch();
  const before = await stretch();
  expect(await stretch()).toEqual(before.map((volume) => expect.closeTo(1.5 * volume, 9)));
});

it('a body that has stopped growing shares its shape with its clones again', async () => {
  const { turn, freshFit, model, frames } = await mountFan();
  for (let i = 0; i < 4; i++) {
    model.parent!.scale.multiplyScalar(1.1);
    await frames(1);
  }
  expect((await turn(0)) === freshFit()).toBe(false);
  await frames(40);
  expect((await turn(0)) === freshFit()).toBe(true);
});

it('follows a mesh that grows from next to nothing, and through a flat state', async () => {
  const { turn, freshFit, ring } = await mountFan();
  for (const [across, along] of [
    [1e-5, 1e-5],
    [1e-4, 1e-4],
    [1e-3, 1e-3],
    [1, 1],
    [1, 0],
    [1, 0],
    [1, 1],
    [-1, -1],
  ]) {
    ring.scale.set(across, across, along);
    expectSameSurface(await turn(1), freshFit());
  }
});

it('follows a mesh that leaves its group, grows, is edited and is taken away', async () => {
  const { turn, freshFit, ring } = await mountFan();
  for (const change of [
    () => ring.translateY(0.5),
    () => ring.scale.setX(1.5),
    () => ring.scale.setX(-1.5),
    () => ring.geometry.scale(1, 2, 1),
    () => ring.removeFromParent(),
  ]) {
    await turn(3);
    change();
    expectSameSurface(await turn(1), freshFit());
  }
});

it('follows instances that each go their own way', async () => {
  const { turn, freshFit, model } = await mountFan();
  const swarm = new InstancedMesh(new TorusGeometry(0.3, 0.1, 3, 4), undefined, 12);
  model.add(swarm);
  for (let frame = 1; frame < 6; frame++) {
    for (let i = 0; i < 12; i++)
      swarm.setMatrixAt(i, new Matrix4().makeRotationX(i * frame).setPosition(i / 4, 1, 0));
    expectSameSurface(await turn(1), freshFit());
  }
});

it('fits the whole after one move, and after any number while atStep is set', async () => {
  const once = await mountFan();
  expect(await once.turn(1)).toBe(once.freshFit());
  const held = await mountFan({}, { atStep: 0 });
  expect(await held.turn(4)).toBe(held.freshFit());
});
