import { StrictMode } from 'react';
import { Box, Joint, type JointProps, type PhysicsJoint, Sphere } from 'react-three-bodies';
import { describe, expect, test, vi } from 'vitest';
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

test('swing, twist, friction and enabled reach the joint, and change it in place', async () => {
  const scene = (props: Partial<JointProps>) => (
    <>
      <Box bodyRef={a} angularVelocity={[0, 2, 0]} angularDamping={0} canSleep={false} />
      <Joint ref={joint} type="ball" a={a} {...props} />
    </>
  );
  const app = await mountWorld(scene({ twist: [-0.3, 0.3], swing: 0.2 }));
  const ball = joint.current;
  const turned = async (spin: number[]) => {
    a.current.set({ quaternion: [0, 0, 0, 1], angularVelocity: spin });
    await app.frames(30);
    return 2 * Math.acos(a.current.getQuaternion().w);
  };
  expect(await turned([0, 2, 0])).toBeCloseTo(0.3, 1);
  expect(await turned([2, 0, 0])).toBeCloseTo(0.2, 1);
  // A unit cube's inertia is 1/6, so this stops it after I ω² / 2τ.
  await app.show(scene({ friction: 1 }));
  expect(await turned([0, 2, 0])).toBeCloseTo(1 / 3, 1);
  await app.show(scene({ enabled: false }));
  await app.frames(30);
  expect(a.current.getPosition().y).toBeLessThan(-1);
  expect(joint.current).toBe(ball);
});

describe('breaking', () => {
  /** The bob falls for about 27 steps, and then snaps its rope. */
  const hanging = (props: Partial<JointProps> = {}, keys = { joint: 0, bob: 0 }) => (
    <StrictMode>
      <Box bodyRef={a} type="fixed" />
      <Joint
        key={`joint ${keys.joint}`}
        ref={joint}
        type="rope"
        a={a}
        b={b}
        length={3}
        breakForce={50}
        {...props}
      />
      <Sphere key={`bob ${keys.bob}`} bodyRef={b} args={[0.2]} mass={1} position={[0, -2, 0]} />
      <Joint type="ball" a={a} />
    </StrictMode>
  );
  const types = ({ joints }: { joints: readonly PhysicsJoint[] }) => joints.map(({ type }) => type).sort();

  test('the latest onBreak of that joint is called once, with the load that broke it', async () => {
    const [stale, onBreak] = [vi.fn(), vi.fn()];
    const app = await mountWorld(hanging({ onBreak: stale }));
    await app.show(hanging({ onBreak }));
    await app.frames(90);
    expect(onBreak).toHaveBeenCalledOnce();
    expect(onBreak.mock.lastCall![0].joint).toBe(joint.current);
    expect(stale).not.toHaveBeenCalled();
    expect(joint.current.removed).toBe(true);
    expect(joint.current.force).toBeGreaterThan(50);
  });

  test('breakTorque breaks a weld, and an onBreak that throws is logged', async () => {
    const onBreak = () => {
      throw new Error('oops');
    };
    const { world, frames } = await mountWorld(
      <>
        <Box bodyRef={a} />
        <Joint type="fixed" a={a} anchor={[2, 0, 0]} breakTorque={10} onBreak={onBreak} />
      </>,
    );
    await frames(10);
    expect(world.joints).toHaveLength(0);
    expect(takeMessages()).toEqual([expect.stringMatching(/onBreak of <Joint> threw.*oops/)]);
  });

  test('no render, prop or new body mends it, but mounting it anew does', async () => {
    const app = await mountWorld(hanging());
    await app.frames(60);
    const renders = [
      hanging(),
      hanging({ breakForce: undefined, length: 50 }),
      hanging({ type: 'spring' }),
      hanging({ b: undefined }),
      hanging({}, { joint: 0, bob: 1 }),
    ];
    for (const render of renders) {
      await app.show(render);
      await app.frames(2);
      expect(types(app.world)).toEqual(['ball']);
    }
    await app.show(hanging({}, { joint: 1, bob: 1 }));
    expect(types(app.world)).toEqual(['ball', 'rope']);
  });

  test('scrubbing goes to and fro across the break exactly, and calls no onBreak', async () => {
    const steps = [100, 10, 70, 95, 40, 0, 20, 110];
    const hashes = new Map<number, unknown>();
    const onBreak = vi.fn();
    const app = await mountWorld(hanging({ onBreak }), { atStep: 0 });
    for (const atStep of steps) {
      await app.show(hanging({ onBreak }), { atStep });
      await app.frames(2);
      expect([app.world.stepCount, joint.current.removed]).toEqual([atStep, atStep > 27]);
      hashes.set(atStep, app.world.hash());
    }
    await app.unmount();
    expect(onBreak).not.toHaveBeenCalled();
    const plain = await mountWorld(hanging());
    for (const step of [...steps].sort((x, y) => x - y)) {
      await plain.frames(step - plain.world.stepCount);
      expect(hashes.get(step)).toBe(plain.world.hash());
    }
  });

  test('after a break and a grab in a running world, going back mends it, and it breaks again', async () => {
    const onBreak = vi.fn();
    const app = await mountWorld(hanging({ onBreak }));
    await app.frames(60);
    b.current.grab(b.current.getPosition()).moveTo([5, 0, 0]);
    await app.frames(10);
    await app.show(hanging({ onBreak }), { atStep: 10 });
    await app.frames(1);
    expect(types(app.world)).toEqual(['ball', 'rope']);
    await app.show(hanging({ onBreak }), {});
    await app.frames(50);
    expect(onBreak).toHaveBeenCalledTimes(2);
    const hash = app.world.hash();
    await app.unmount();
    expect(hash).toBe(await hashAfter(60, hanging()));
  });

  test.each([{ breakForce: 1e6 }, { type: 'rod' }] as const)(
    'a held step is replayed when a broken joint is given %o',
    async (props) => {
      const app = await mountWorld(hanging(), { atStep: 60 });
      await app.frames(1);
      const broken = joint.current;
      await app.show(hanging(props));
      await app.frames(1);
      const hash = app.world.hash();
      expect(joint.current).not.toBe(broken);
      await app.unmount();
      expect(hash).toBe(await hashAfter(60, hanging(props)));
    },
  );
});
