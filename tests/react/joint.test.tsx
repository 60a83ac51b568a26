import { StrictMode } from 'react';
import { Box, Joint, type JointProps, type PhysicsJoint, Sphere } from 'react-three-bodies';
import { expect, test } from 'vitest';
import { filledRef, hashAfter, mountWorld, NO_GRAVITY, takeMessages } from './mount.js';

const [a, b] = [filledRef(), filledRef()];
const joint = filledRef<PhysicsJoint>();

test('a joint waits for its bodies, and is made again when one is replaced', async () => {
  const scene = (bob: string | null) => (
    <StrictMode>
      <Joint ref={joint} type="rope" a={a} b={b} length={3} />
      <Box bodyRef={a} type="fixed" />
      {bob && <Sphere key={bob} bodyRef={b} args={[0.2]} position={[0, -2, 0]} />}
    </StrictMode>
  );
  const app = await mountWorld(scene(null));
  for (const bob of [null, 'first', 'second', null]) {
    await app.show(scene(bob));
    await app.frames(90);
    expect(app.world.joints).toHaveLength(bob ? 1 : 0);
    if (bob) expect(b.current.getPosition().y).toBeCloseTo(-3, 1);
    else expect(joint.current).toBeNull();
  }
});

test('a ref that starts as undefined is waited for, not taken for the world', async () => {
  const empty = { current: undefined as never };
  const { world, frames } = await mountWorld(
    <>
      <Joint type="ball" a={empty} b={a} />
      <Box bodyRef={a} />
      <Joint type="ball" a={a} b={empty} />
    </>,
  );
  await frames(2);
  expect(world.joints).toHaveLength(0);
});

test('a changed scene replays as a new one does, with joints both before and after their bodies', async () => {
  const scene = (y: number) => (
    <>
      <Joint type="hinge" a={a} b={b} anchor={[0.6, 0, 0]} axis={[0, 0, 1]} />
      <Box bodyRef={a} position={[0, y, 0]} />
      <Sphere bodyRef={b} args={[0.3]} position={[1.2, y, 0]} />
      <Joint type="rope" a={a} anchorB={[-1, 5, 0]} />
    </>
  );
  const app = await mountWorld(scene(3), { atStep: 70 });
  await app.frames(1);
  await app.show(scene(2));
  await app.frames(1);
  const hash = app.world.hash();
  await app.unmount();
  expect(hash).toBe(await hashAfter(70, scene(2)));
});

test('new settings change the same joint, a new type replaces it, and unmounting removes it', async () => {
  const scene = (props?: Omit<JointProps, 'a'>) => (
    <>
      <Box bodyRef={a} />
      {props && <Joint ref={joint} a={a} {...props} />}
    </>
  );
  const app = await mountWorld(scene({ type: 'hinge', motor: { velocity: 1 } }), NO_GRAVITY);
  const hinge = joint.current;
  await app.frames(60);
  expect(hinge.value).toBeCloseTo(1, 1);
  await app.show(scene({ type: 'hinge', motor: { velocity: -0.5 } }));
  await app.frames(60);
  expect(joint.current).toBe(hinge);
  expect(hinge.value).toBeCloseTo(0.5, 1);
  await app.show(scene({ type: 'ball' }));
  expect([hinge.removed, joint.current.type]).toEqual([true, 'ball']);
  await app.show(scene());
  expect(app.world.joints).toHaveLength(0);
});

test('a joint to a removed body, or to an Object3D, is explained', async () => {
  const mesh = filledRef<never>();
  const bodies = (
    <>
      <Box bodyRef={a} />
      <Box ref={mesh} position={[3, 0, 0]} />
    </>
  );
  const app = await mountWorld(
    <>
      {bodies}
      {null}
    </>,
  );
  a.current.remove();
  await app.show(
    <>
      {bodies}
      <Joint type="ball" a={a} />
      <Joint type="ball" a={mesh} />
    </>,
  );
  await app.frames(5);
  expect(takeMessages()).toEqual([
    expect.stringMatching(/<Joint>.*removed/),
    expect.stringContaining('bodyRef'),
  ]);
  expect(app.world.stepCount).toBe(5);
});
