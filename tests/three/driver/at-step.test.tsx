import { useFrame } from '@react-three/fiber';
import {
  Box,
  box,
  InstancedBodies,
  Joint,
  type PhysicsWorld,
  sphere,
  useBeforeStep,
  useWorldValue,
} from 'react-three-bodies';
import { expect, test, vi } from 'vitest';
import {
  drawnAt,
  expectAt,
  filledRef,
  Floor,
  hashAfter,
  mountWorld,
  takeMessages,
  Tumbling,
} from '../../react/mount.js';

const body = filledRef();

function Each({ step }: { step(world: PhysicsWorld): void }) {
  useBeforeStep(step);
  return null;
}

test('atStep shows exactly that step, forwards and backwards, and holds it', async () => {
  const app = await mountWorld(<Tumbling />, { atStep: 0 });
  for (const atStep of [0, 120, 90, 31, 0, 100, 1]) {
    await app.show(<Tumbling />, { atStep, debug: true });
    await app.frames(3);
    expect(app.world.stepCount).toBe(atStep);
    for (const each of app.world.bodies) expectAt(drawnAt(each), each.getPosition());
    if (atStep > 0) expect(app.world.hash()).toBe(await hashAfter(atStep));
  }
});

test('a long timeline thins its keyframes and stays exact', async () => {
  const scene = <Box angularVelocity={[1, 2, 3]} args={[1, 2, 3]} gravityScale={0} />;
  const app = await mountWorld(scene, { atStep: 2500 });
  await app.frames(1);
  await app.show(scene, { atStep: 1234 });
  await app.frames(1);
  expect(app.world.hash()).toBe(await hashAfter(1234, scene));
});

test('"settled" is the same step from wherever it is reached', async () => {
  const onSettle = vi.fn();
  const app = await mountWorld(<Tumbling />, { atStep: 'settled', onSettle });
  await app.frames(2);
  const { stepCount } = app.world;
  expect(app.world.stats.awakeBodies).toBe(0);
  expect(onSettle).toHaveBeenCalledOnce();
  for (const atStep of [20, stepCount + 100]) {
    await app.show(<Tumbling />, { atStep });
    await app.frames(1);
    await app.show(<Tumbling />, { atStep: 'settled' });
    await app.frames(1);
    expect(app.world.stepCount).toBe(stepCount);
  }
});

test('"settled" warns of a scene that never rests', async () => {
  await (await mountWorld(<Box />, { atStep: 'settled' })).frames(3);
  expect(takeMessages()).toEqual([expect.stringContaining('still moves')]);
});

test('scrubbing replays step hooks but not events', async () => {
  const onEvent = vi.fn();
  const scene = (
    <>
      <Floor />
      <Box bodyRef={body} position={[0, 1, 0]} onCollisionEnter={onEvent} onSleep={onEvent} />
      <Each step={({ stepCount }) => stepCount === 40 && body.current.applyImpulse([2, 3, 0])} />
    </>
  );
  const app = await mountWorld(scene, { atStep: 200 });
  await app.frames(2);
  await app.show(scene, { atStep: 55 });
  await app.frames(2);
  expect(onEvent).not.toHaveBeenCalled();
  expect(app.world.hash()).toBe(await hashAfter(55, scene));
});

test('a changed scene starts again from its props, as a fresh one would', async () => {
  const scene = (height: number) => (
    <>
      <group position={[0, 0, height]}>
        <Tumbling height={height} />
      </group>
      <Box bodyRef={body} position={[6, height, 0]} />
      <Joint type="hinge" a={body} anchor={[1, 0, 0]} axis={[0, 0, 1]} />
      <InstancedBodies instances={[{ key: 0, position: [-5, height, 0] }]} angularVelocity={[1, 0, 0]}>
        <boxGeometry />
      </InstancedBodies>
    </>
  );
  const app = await mountWorld(scene(3), { atStep: 80 });
  await app.frames(1);
  await app.show(scene(4));
  await app.frames(1);
  expect(app.world.hash()).toBe(await hashAfter(80, scene(4)));
});

test('a running world is paused by its own step, goes on from there, and replays when scrubbed back', async () => {
  const app = await mountWorld(<Tumbling />);
  await app.frames(20);
  app.world.bodies[1].applyImpulse([0, 0, 3]);
  await app.frames(20);
  const hash = app.world.hash();
  const showAt = async (atStep: number | undefined) => {
    await app.show(<Tumbling />, { atStep });
    await app.frames(1);
  };
  await showAt(40);
  expect(app.world.hash()).toBe(hash);
  await showAt(41);
  expect(app.world.bodies[1].getLinearVelocity().z).toBeGreaterThan(0.5);
  await showAt(30);
  await showAt(undefined);
  expect(app.world.hash()).toBe(await hashAfter(31));
});

test('bodies made by calls on the world are replayed too', async () => {
  const scene = (
    <Each
      step={(world) => world.stepCount === 10 && world.createBody({ shape: sphere(1), position: [9, 0, 0] })}
    />
  );
  const onReady = (world: PhysicsWorld) =>
    world.createBody({ shape: box([1, 1, 1]), linearVelocity: [1, 0, 0] });
  const app = await mountWorld(scene, { atStep: 60, onReady });
  await app.frames(1);
  await app.show(scene, { atStep: 15 });
  await app.frames(1);
  expect(app.world.bodies).toHaveLength(2);
  expect(app.world.bodies[0].getPosition().x).toBeCloseTo(0.25, 6);
});

test('useWorldValue follows the step shown, and renders only when its value changes', async () => {
  const rendered: unknown[] = [];
  function Readout() {
    rendered.push(useWorldValue(() => [body.current.sleeping]));
    return null;
  }
  const scene = (
    <>
      <Floor />
      <Box bodyRef={body} position={[0, 1, 0]} />
      <Readout />
    </>
  );
  const app = await mountWorld(scene);
  for (let i = 0; i < 10; i++) await app.frames(1);
  for (const atStep of ['settled', 5, 6] as const) {
    await app.show(scene, { atStep });
    await app.frames(1);
  }
  expect(rendered).toEqual([undefined, [false], [true], [false]]);
});

test('after a jump it asks for one more frame, for the useFrame callbacks that ran before it', async () => {
  let seen = NaN;
  function Watcher() {
    useFrame(() => (seen = body.current.getPosition().y), -1);
    return <Box bodyRef={body} />;
  }
  const app = await mountWorld(<Watcher />, { atStep: 0 });
  await app.frames(2);
  await app.show(<Watcher />, { atStep: 60 });
  const invalidate = vi.fn();
  Object.assign(app.state(), { invalidate });
  do {
    invalidate.mockClear();
    await app.frames(1);
  } while (invalidate.mock.calls.length > 0);
  expect(seen).toBeCloseTo(-9.81 / 2, 1);
});

test.each(['fixed', 'kinematic'] as const)('a nested %s body rides along in a replay', async (type) => {
  const scene = (
    <>
      <Floor />
      <Box position={[0, 9, 0]} linearVelocity={[1, 0, 0]}>
        <Box bodyRef={body} type={type} args={[0.4, 0.4, 0.4]} position={[2, -1.5, 0]} />
      </Box>
      <Box name="skittle" args={[0.3, 2, 0.3]} position={[3.4, 1, 0]} />
    </>
  );
  const app = await mountWorld(scene, { atStep: 0 });
  const hashes = [];
  for (const atStep of [0, 70, 40, 75, 10, 75]) {
    await app.show(scene, { atStep });
    await app.frames(2);
    const seconds = atStep / 60;
    expectAt(body.current.getPosition(), [2 + seconds, 7.5 - 4.905 * seconds ** 2, 0], 0.05);
    hashes.push(app.world.hash());
  }
  expect(hashes[5]).toBe(hashes[3]);
  const skittle = app.world.bodies.find(({ name }) => name === 'skittle')!;
  expect(Math.abs(skittle.getPosition().x - 3.4), 'it was hit on the way').toBeGreaterThan(1e-3);
});
