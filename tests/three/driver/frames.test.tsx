import {
  Box,
  InstancedBodies,
  type PhysicsWorld,
  Sphere,
  useAfterStep,
  useBeforeStep,
  useContacts,
  World,
} from 'react-three-bodies';
import type { InstancedMesh } from 'three';
import { expect, test, vi } from 'vitest';
import {
  drawnAt,
  expectAt,
  filledRef,
  Floor,
  hashAfter,
  mount,
  mountWorld,
  NO_GRAVITY,
  Tumbling,
} from '../../react/mount.js';

const body = filledRef();

function Hooks({
  before = () => {},
  after = () => {},
}: Partial<Record<'before' | 'after', (world: PhysicsWorld) => void>>) {
  useBeforeStep(before);
  useAfterStep(after);
  return null;
}

test('R9: on demand there are no frames while all sleeps, then motion with no jump', async () => {
  const app = await mount(
    <World debug>
      <Floor />
      <Box bodyRef={body} position={[0, 1, 0]} />
    </World>,
  );
  const invalidate = vi.fn();
  // Written past the store, whose listeners would start a real render loop.
  Object.assign(app.state(), { invalidate, frameloop: 'demand' });
  const playWhileAsked = async (): Promise<number> => {
    for (let count = 0; count < 600; count++) {
      invalidate.mockClear();
      await app.frames(1);
      if (invalidate.mock.calls.length === 0) return count;
    }
    return Infinity;
  };
  expect(await playWhileAsked()).toBeLessThan(120);
  expect(body.current.sleeping).toBe(true);
  expectAt(drawnAt(body.current), body.current.getPosition());

  body.current.applyImpulse([0, 3, 0]);
  expect(invalidate).toHaveBeenCalled();
  await app.frames(1, 60);
  expect(body.current.getPosition().y - 0.5).toBeLessThan(3 / 60);
  const played = await playWhileAsked();
  expect(played).toBeGreaterThan(30);
  expect(played).toBeLessThan(180);
});

test.each([30, 60, 90, 144])('R10: at %d Hz step 90 is the same', async (hz) => {
  let hash;
  const after = (world: PhysicsWorld) => void (world.stepCount === 90 && (hash = world.hash()));
  await (
    await mountWorld(
      <>
        <Tumbling />
        <Hooks after={after} />
      </>,
    )
  ).frames(2 * hz, 1 / hz);
  expect(hash).toBe(await hashAfter(90));
});

test.each([30, 60, 90, 144])('R10: at %d Hz drawn motion is even, for instances too', async (hz) => {
  const mesh = filledRef<InstancedMesh>();
  const app = await mountWorld(
    <>
      <Box bodyRef={body} linearVelocity={[1, 0, 0]} />
      <InstancedBodies ref={mesh} instances={[{ key: 'a', position: [0, 5, 0] }]} linearVelocity={[1, 0, 0]}>
        <boxGeometry />
      </InstancedBodies>
    </>,
    NO_GRAVITY,
  );
  const read = () => [drawnAt(body.current).x, mesh.current.instanceMatrix.array[12]];
  await app.frames(4, 1 / hz);
  for (let i = 0; i < 40; i++) {
    const before = read();
    await app.frames(1, 1 / hz);
    read().forEach((x, which) => expect(x - before[which]).toBeCloseTo(1 / hz, 5));
  }
});

test('R11: a frame of 120 s makes a bounded number of steps and leaves no backlog', async () => {
  const { world, frames } = await mountWorld(<Tumbling />);
  await frames(1, 120);
  expect(world.stepCount).toBe(6);
  await frames(10);
  expect(world.stepCount).toBe(16);
});

test('timeScale changes the rate of steps, and pausing draws the true pose', async () => {
  const scene = <Box bodyRef={body} />;
  const app = await mountWorld(scene, { timeScale: 0.25 });
  await app.frames(41);
  expect(app.world.stepCount).toBe(10);
  await app.show(scene, { paused: true });
  await app.frames(10);
  expect(app.world.stepCount).toBe(10);
  const held = body.current.getPosition();
  expectAt(drawnAt(body.current), held);

  await app.show(scene, { timeScale: 0.25 });
  await app.frames(1);
  expect(drawnAt(body.current).y).toBeLessThanOrEqual(held.y);
});

test('gravity changes in place, and new units make a new world', async () => {
  const world = filledRef<PhysicsWorld>();
  const app = await mount(
    <World ref={world} gravity={[0, 0, 0]}>
      <Box bodyRef={body} />
    </World>,
  );
  await app.frames(60);
  const first = world.current;
  await app.update(
    <World ref={world} gravity={[2, 0, 0]}>
      <Box bodyRef={body} />
    </World>,
  );
  await app.frames(60);
  expect(world.current).toBe(first);
  expectAt(body.current.getLinearVelocity(), [2, 0, 0], 1e-4);

  await app.update(
    <World ref={world} unitsPerMeter={1000}>
      <Box bodyRef={body} args={[500, 500, 500]} />
    </World>,
  );
  await app.frames(60);
  expect(first.disposed).toBe(true);
  expectAt(body.current.getLinearVelocity(), [0, -9810, 0], 0.1);
});

test('step hooks run once a step, also for steps made by hand, and a force there holds a body up', async () => {
  const after = vi.fn();
  const before = () => body.current.applyForce([0, 9.81 * body.current.mass, 0]);
  const app = await mountWorld(
    <>
      <Box bodyRef={body} />
      <Hooks before={before} after={after} />
    </>,
  );
  await app.frames(10, 1 / 30);
  app.world.step(5);
  app.world.step(0);
  expect(after).toHaveBeenCalledTimes(25);
  expectAt(body.current.getPosition(), [0, 0, 0], 1e-5);
});

test('onSettle is called each time everything falls asleep', async () => {
  const onSettle = vi.fn();
  const app = await mountWorld(
    <>
      <Floor />
      <Box bodyRef={body} position={[0, 1, 0]} />
    </>,
    { onSettle },
  );
  await app.frames(20);
  expect(onSettle).not.toHaveBeenCalled();
  await app.frames(120);
  body.current.applyImpulse([0, 1, 0]);
  await app.frames(120);
  expect(onSettle).toHaveBeenCalledTimes(2);
});

test('useContacts renders when the bodies touched change, and not while a ball rolls', async () => {
  const seen: string[][] = [];
  function Reader() {
    seen.push(useContacts(body).map(({ a }) => a.name));
    return null;
  }
  const app = await mountWorld(
    <>
      <Floor />
      <Sphere bodyRef={body} position={[0, 1.2, 0]} linearVelocity={[4, 0, 0]} />
      <Reader />
    </>,
  );
  for (let i = 0; i < 120; i++) await app.frames(1);
  body.current.setLinearVelocity([0, 5, 0]);
  await app.frames(5);
  expect(seen).toEqual([[], ['floor'], []]);
});

test('useContacts gives a resting body the impulses that hold it up', async () => {
  let total = 0;
  function Reader() {
    total = useContacts(body)
      .flatMap(({ points }) => points)
      .reduce((sum, { impulse }) => sum + impulse, 0);
    return null;
  }
  await (
    await mountWorld(
      <>
        <Floor />
        <Box bodyRef={body} position={[0, 2, 0]} />
        <Reader />
      </>,
    )
  ).frames(150);
  expect(total).toBeCloseTo(9.81 / 60, 2);
});
