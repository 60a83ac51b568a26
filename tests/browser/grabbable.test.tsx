import { OrbitControls } from '@react-three/drei';
import type { ReactNode } from 'react';
import { Body, Grabbable, type GrabbableProps, InstancedBodies, type WorldProps } from 'react-three-bodies';
import { Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { drag, finger, frames, mouse, pen } from './configurator/input.js';
import { Crate, expectAt, mount, type Scene, type Triple, type } from './configurator/scene.js';

const FRONT: Triple = [0, 0, 12];
/** The tests take the steps themselves, so that a slow machine changes nothing. */
const STILL: WorldProps = { paused: true, gravity: [0, 0, 0] };
const crate = <Crate type="dynamic" position={[0, 0, 0]} />;

async function grabbable(
  children: ReactNode = crate,
  props: GrabbableProps = {},
  options: Parameters<typeof mount>[1] = {},
) {
  const calls = { onGrab: vi.fn(), onRelease: vi.fn() };
  const content = (inside: ReactNode, more?: GrabbableProps) => (
    <>
      <Grabbable {...calls} {...props} {...more}>
        {inside}
      </Grabbable>
      <OrbitControls makeDefault enableDamping={false} />
    </>
  );
  const scene = await mount(content(children), { world: STILL, camera: FRONT, ...options });
  return {
    ...scene,
    ...calls,
    show: (inside: ReactNode, more?: GrabbableProps) => scene.render(content(inside, more)),
  };
}

/** Runs until the hold has arrived, and checks where the centre of the crate's front face is. */
function expectPulledTo({ world, body }: Scene, point: Triple, name = 'crate'): void {
  world.step(180);
  const front = new Vector3(0, 0, 0.5).applyQuaternion(body(name).getQuaternion());
  expectAt(front.add(body(name).getPosition()), point, 0.03);
}

const isOrbiting = ({ root }: Scene): boolean => (root().controls as unknown as { enabled: boolean }).enabled;

describe('picking up', () => {
  test.each([
    ['mouse', mouse],
    ['finger', finger],
    ['pen', pen],
  ])('a %s pulls the point that it pressed, and the camera stays', async (_, pointer) => {
    const scene = await grabbable();
    const { pixel, body, onGrab, onRelease } = scene;
    await pointer.down(pixel(0, 0, 0.5));
    await pointer.move(pixel(3, 2, 0.5));
    expectPulledTo(scene, [3, 2, 0.5]);
    expect(onGrab).toHaveBeenCalledOnce();
    expect(onGrab.mock.lastCall![0].body).toBe(body('crate'));
    expectAt(onGrab.mock.lastCall![0].point, [0, 0, 0.5], 0.03);
    expect(onRelease).not.toHaveBeenCalled();
    await pointer.up();
    expect(onRelease).toHaveBeenCalledOnce();
    expectAt(onRelease.mock.lastCall![0].point, [3, 2, 0.5], 0.03);
    expectAt(scene.root().camera.position, FRONT);
    expect(isOrbiting(scene)).toBe(true);
  });

  test('a flick throws it at the speed of the pointer', async () => {
    // A body that is free to turn swings about the point held, so its centre has another velocity.
    const { pixel, body, world } = await grabbable(
      <Crate type="dynamic" position={[0, 0, 0]} lockRotations />,
    );
    await mouse.down(pixel(0, 0, 0.5));
    for (let step = 1; step <= 20; step++) {
      await mouse.move(pixel(0.1 * step, 0, 0.5));
      world.step();
    }
    await mouse.up();
    world.step(30);
    expectAt(body('crate').getLinearVelocity(), [6, 0, 0], 0.5);
  });

  test('a flick that falls between two frames still throws it', async () => {
    const { pixel, body, root, onRelease } = await grabbable(crate, {}, { world: { gravity: [0, 0, 0] } });
    await mouse.down(pixel(0, 0, 0.5));
    root().setFrameloop('never');
    await mouse.move(pixel(3, 0, 0.5));
    await mouse.up();
    root().advance(0.1);
    expect(onRelease).toHaveBeenCalledOnce();
    expect(body('crate').getLinearVelocity().x).toBeGreaterThan(0.5);
  });

  test('an instance is picked by its place in the list', async () => {
    const instances = (keys: number[]) => (
      <InstancedBodies instances={keys.map((key) => ({ key, name: `${key}`, position: [2 * key, 0, 0] }))}>
        <boxGeometry />
      </InstancedBodies>
    );
    const scene = await grabbable(instances([-1, 0, 1]));
    await scene.show(instances([1, -1]));
    await mouse.down(scene.pixel(2, 0, 0.5));
    await mouse.move(scene.pixel(2, 2, 0.5));
    expectPulledTo(scene, [2, 2, 0.5], '1');
    expectAt(scene.body('-1').getPosition(), [-2, 0, 0]);
  });

  test("a mesh deep in a body picks it up, in a world under a parent's transform", async () => {
    const scene = await grabbable(
      <Body name="crate" position={[0, 0, 0]}>
        <group>
          <mesh scale={0.5}>
            <boxGeometry />
          </mesh>
        </group>
      </Body>,
      {},
      { parent: { position: [1, 1, 0], rotation: [0, 0, 0.7], scale: 2 } },
    );
    await mouse.down(scene.pixel(1, 1, 0.5));
    await mouse.move(scene.pixel(-2, 0, 0.5));
    expectPulledTo(scene, [-2, 0, 0.5]);
  });

  test.each([false, true])('plane="xz" keeps it level (orthographic: %s)', async (orthographic) => {
    const scene = await grabbable(crate, { plane: 'xz' }, { camera: [0, 7, 9], orthographic });
    await mouse.down(scene.pixel(0, 0, 0.5));
    await mouse.move(scene.pixel(2, 0, -2));
    expectPulledTo(scene, [2, 0, -2]);
  });

  test('a pointer above the horizon does not send it out of sight', async () => {
    const scene = await grabbable(crate, { plane: 'xz' }, { camera: [0, 2, 10] });
    await mouse.down(scene.pixel(0, 0, 0.5));
    await mouse.move(scene.pixel(0, 3, 0));
    scene.world.step(600);
    const { z } = scene.body('crate').getPosition();
    expect(z).toBeLessThan(-10);
    expect(z).toBeGreaterThan(-35);
  });

  test('maxForce and frequency reach the hold', async () => {
    const scene = await grabbable();
    const travel = async (props: GrabbableProps) => {
      scene.body('crate').set({ position: [0, 0, 0], quaternion: [0, 0, 0, 1], linearVelocity: [0, 0, 0] });
      await scene.show(crate, props);
      await mouse.down(scene.pixel(0, 0, 0.5));
      await mouse.move(scene.pixel(3, 0, 0.5));
      scene.world.step(60);
      await mouse.up();
      return scene.body('crate').getPosition().x;
    };
    expect(await travel({ maxForce: 1 })).toBeCloseTo(0.5, 1);
    // A critically damped spring has come 1 − (1 + ωt) e^(−ωt) of its way.
    expect(await travel({ frequency: 1 / (2 * Math.PI) })).toBeCloseTo(3 * (1 - 2 / Math.E), 0);
  });

  test('a sleeping world that draws on demand wakes and follows', async () => {
    const { pixel, body } = await grabbable(crate, {}, { world: { gravity: [0, 0, 0] } });
    const poll = <T,>(read: () => T) => expect.poll(read, { timeout: 20_000 });
    await poll(() => body('crate').sleeping).toBe(true);
    await mouse.down(pixel(0, 0, 0.5));
    await poll(() => body('crate').sleeping).toBe(true);
    await mouse.move(pixel(3, 0, 0.5));
    await poll(() => body('crate').object.position.x).toBeGreaterThan(2.4);
  });

  test('in a paused world nothing moves until a step is taken', async () => {
    const scene = await grabbable();
    await drag(mouse, scene.pixel(0, 0, 0.5), scene.pixel(3, 0, 0.5));
    expect(scene.onRelease).toHaveBeenCalledOnce();
    expectPulledTo(scene, [0, 0, 0.5]);
  });

  test('the cursor shows what can be picked up', async () => {
    const { pixel, root } = await grabbable([
      <Crate key="wall" type="fixed" position={[3, 0, 0]} />,
      <group key="crate">{crate}</group>,
    ]);
    const cursor = () => getComputedStyle(root().gl.domElement).cursor;
    await mouse.move(pixel(3, 0, 0.5));
    expect(cursor()).toBe('auto');
    await mouse.move(pixel(0, 0, 0.5));
    expect(cursor()).toBe('grab');
    await mouse.down(pixel(0, 0, 0.5));
    expect(cursor()).toBe('grabbing');
  });
});

describe('what is left to the camera', () => {
  test.each<[string, ReactNode, GrabbableProps, WorldProps]>([
    ['a fixed body', <Crate type="fixed" />, {}, STILL],
    ['a kinematic body', <Crate />, {}, STILL],
    ['a body while disabled', crate, { disabled: true }, STILL],
    ['a body at a step that atStep shows', crate, {}, { atStep: 0 }],
  ])('%s', async (_, children, props, world) => {
    const { pixel, root, onGrab } = await grabbable(children, props, { world });
    await drag(mouse, pixel(0, 0.2, 0.5), pixel(2, 0.2, 0.5));
    expect(onGrab).not.toHaveBeenCalled();
    expect(root().camera.position.x).toBeLessThan(-1);
  });
});

describe('how a hold ends', () => {
  type Grabbing = Awaited<ReturnType<typeof grabbable>>;
  test.each<[string, (scene: Grabbing) => unknown]>([
    ['pointercancel', () => finger.cancel()],
    ['Escape', () => type('{Escape}')],
    ['disabled', ({ show }) => show(crate, { disabled: true })],
    ['the body unmounting', ({ show }) => show(null)],
    ['the body being removed', ({ body }) => body('crate').remove()],
    ['the body becoming fixed', ({ body }) => body('crate').set({ type: 'fixed' })],
    ['the world restarting', ({ world }) => world.restart()],
    ['<Grabbable> unmounting', ({ render }) => render(null)],
  ])('by %s, with one onRelease and the camera free again', async (_, end) => {
    const scene = await grabbable();
    const { pixel, world, onRelease } = scene;
    const held = scene.body('crate');
    const controls = scene.root().controls as unknown as { enabled: boolean };
    await finger.down(pixel(0, 0, 0.5));
    await finger.move(pixel(3, 0, 0.5));
    expect(controls.enabled).toBe(false);
    await end(scene);
    await frames();
    expect(onRelease).toHaveBeenCalledOnce();
    expect(onRelease.mock.lastCall![0].body).toBe(held);
    expect(controls.enabled).toBe(true);
    world.step(30);
    expectAt(held.getPosition(), [0, 0, 0]);
    await finger.up();
    expect(onRelease).toHaveBeenCalledOnce();
  });

  test('not by a second finger, which picks up nothing', async () => {
    const scene = await grabbable([
      <Crate key="other" name="other" type="dynamic" position={[-3, 0, 0]} />,
      <group key="crate">{crate}</group>,
    ]);
    const { pixel } = scene;
    await finger.down(pixel(0, 0, 0.5));
    await finger.down(pixel(0, 0, 0.5), pixel(-3, 0, 0.5));
    await finger.move(pixel(2, 1, 0.5), pixel(-3, 2, 0.5));
    expectPulledTo(scene, [2, 1, 0.5]);
    expectAt(scene.body('other').getPosition(), [-3, 0, 0]);
    expectAt(scene.root().camera.position, FRONT);
    expect(scene.onGrab).toHaveBeenCalledOnce();
    expect(scene.onRelease).not.toHaveBeenCalled();
  });
});
