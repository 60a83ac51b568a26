import { CameraControls, OrbitControls } from '@react-three/drei';
import type { ReactElement } from 'react';
import { Draggable, overlapsOf, type DraggableProps, type DragPose } from 'react-three-bodies';
import { describe, expect, onTestFinished, test, vi, type Mock } from 'vitest';
import { drag, finger, frames, mouse } from './input.js';
import { Crate, degreesOf, expectAt, mount, names, Room, type, type Scene, type Triple } from './scene.js';

type Calls = Record<'onDrag' | 'onCommit' | 'onCancel' | 'onFocus', Mock>;

const START: Triple = [0.123, 0.5, 0.077];
const QUARTER = Math.PI / 2;

async function crateAtStart(props: DraggableProps = {}, extra?: ReactElement): Promise<Scene & Calls> {
  const calls = { onDrag: vi.fn(), onCommit: vi.fn(), onCancel: vi.fn(), onFocus: vi.fn() };
  const scene = await mount(
    <>
      <Draggable {...calls} {...props}>
        <Crate position={START} rotation={[0, 0.3, 0]} />
      </Draggable>
      {extra}
    </>,
  );
  return { ...scene, ...calls };
}

function expectCancelled({ body, onCommit, onCancel }: Scene & Calls): void {
  expect(Object.values(body('crate').getPosition())).toEqual(START);
  expectAt(body('crate').object.position, START, 1e-12);
  expect(onCommit).not.toHaveBeenCalled();
  expect(onCancel).toHaveBeenCalledOnce();
}

describe('how a gesture ends', () => {
  test('C9: Escape gives the exact start pose and no commit, whatever the pointer does next', async () => {
    const scene = await crateAtStart({ turnStep: QUARTER });
    const rotation = scene.body('crate').getQuaternion();
    await mouse.down(scene.pixel(0, 1, 0));
    await mouse.move(scene.pixel(2, 1, 1));
    await type('r');
    expect(degreesOf(scene.body('crate'))).toBeCloseTo(90, 6);
    await type('{Escape}');
    await mouse.move(scene.pixel(3, 1, 1));
    await mouse.up();
    expectCancelled(scene);
    expect(scene.body('crate').getQuaternion()).toEqual(rotation);
  });

  test('C9: a valid drop commits once, even outside the canvas', async () => {
    const { pixel, onCommit, onCancel, onDrag } = await crateAtStart();
    await drag(mouse, pixel(0, 1, 0), pixel(1, 1, 0), pixel(8, 1, 0));
    expect(onCommit).toHaveBeenCalledExactlyOnceWith(onDrag.mock.lastCall![0], {
      support: null,
      connections: [],
      moved: [],
    });
    expectAt(onCommit.mock.lastCall![0].position, [8.123, 0.5, 0.077]);
    expect(onCancel).not.toHaveBeenCalled();
  });

  test('C9: a drop where it began does not commit, though the start is off the grid', async () => {
    const scene = await crateAtStart({ grid: 0.5 });
    await drag(mouse, scene.pixel(0, 1, 0), scene.pixel(2, 1, 0), scene.pixel(0, 1, 0));
    expectCancelled(scene);
  });

  test('a click, a trembling tap and the right button move nothing', async () => {
    const { pixel, onDrag, onCommit, onCancel, onFocus } = await crateAtStart({ grid: 0.5 });
    const { x, y } = pixel(0, 1, 0);
    await drag(finger, { x, y }, { x: x + 4, y });
    await drag(mouse, { x, y }, { x: x + 1, y });
    await mouse.down({ x, y }, 'right');
    await mouse.move(pixel(2, 1, 0));
    await mouse.up();
    for (const callback of [onDrag, onCommit, onCancel]) expect(callback).not.toHaveBeenCalled();
    expect(onFocus).toHaveBeenCalledOnce();
  });

  test('a touch that the system takes, and a mouse whose capture is lost, cancel', async () => {
    const scene = await crateAtStart();
    await finger.down(scene.pixel(0, 1, 0));
    await finger.move(scene.pixel(2, 1, 0));
    await finger.cancel();
    expectCancelled(scene);

    scene.onCancel.mockClear();
    await mouse.down(scene.pixel(0, 1, 0));
    await mouse.move(scene.pixel(2, 1, 0));
    scene.root().gl.domElement.releasePointerCapture(1);
    await mouse.move(scene.pixel(3, 1, 0));
    await mouse.up();
    expectCancelled(scene);
  });

  test('onCommit returns false to send it back', async () => {
    const { pixel, body } = await crateAtStart({ onCommit: () => false });
    await drag(mouse, pixel(0, 1, 0), pixel(2, 1, 0));
    expectAt(body('crate').object.position, START, 1e-12);
  });

  test.each([true, false])(
    'under a moved, turned and scaled parent, props take the pose back and undo it (paused: %s)',
    async (paused) => {
      const onCommit = vi.fn();
      const tree = (pose: DragPose, key?: string): ReactElement => (
        <group position={[1, 0, -1]} rotation-y={0.5} scale={2}>
          <Draggable key={key} grid={0.25} turnStep={QUARTER} onCommit={onCommit}>
            <Crate args={[0.5, 0.5, 0.5]} {...pose} />
          </Draggable>
        </group>
      );
      const first: DragPose = { position: [0, 0.25, 0], quaternion: [0, 0, 0, 1] };
      const { pixel, body, render, world } = await mount(tree(first), { world: { paused } });
      const show = async (pose: DragPose, key?: string): Promise<void> => {
        await render(tree(pose, key));
        if (!paused) world.step(2);
      };
      await mouse.down(pixel(1, 1, -1));
      await mouse.move(pixel(1.1 - 2 * Math.cos(0.5), 1, -1 + 2 * Math.sin(0.5)));
      await type('r');
      await mouse.up();
      expect(onCommit).toHaveBeenCalledOnce();
      const saved: DragPose = JSON.parse(JSON.stringify(onCommit.mock.lastCall![0]));
      expectAt(saved.position, [-1, 0.25, 0], 1e-9);

      const dropped: Triple = [1 - 2 * Math.cos(0.5), 0.5, -1 + 2 * Math.sin(0.5)];
      await show(saved);
      expectAt(body('crate').getPosition(), dropped, 1e-6);
      await show(first);
      expectAt(body('crate').getPosition(), [1, 0.5, -1], 1e-6);
      await show(saved, 'reloaded');
      expectAt(body('crate').getPosition(), dropped, 1e-6);
      expect(degreesOf(body('crate'))).toBeCloseTo(90 + (0.5 * 180) / Math.PI, 4);
    },
  );
});

describe('the page round it', () => {
  test.each([
    ['OrbitControls', <OrbitControls makeDefault enableDamping={false} />],
    ['CameraControls', <CameraControls makeDefault />],
  ])('%s rest during a drag and work after it', async (_, controls) => {
    const { pixel, root, body } = await crateAtStart({}, controls);
    const before = root().camera.position.toArray();
    await drag(mouse, pixel(0, 1, 0), pixel(1, 1, 0), pixel(2, 1, 0));
    await drag(finger, pixel(2, 1, 0), pixel(1, 1, 0), pixel(-2, 1, 0));
    expectAt(root().camera.position, before, 1e-6);
    expectAt(body('crate').getPosition(), [-1.877, 0.5, 0.077]);
    await drag(mouse, pixel(3, 0, 2), pixel(2, 0, 2), pixel(1, 0, 2));
    await expect.poll(() => Math.abs(root().camera.position.x)).toBeGreaterThan(1);
  });

  test.each(['disabled', 'unmounted'])(
    '%s in mid-drag, it cancels and gives the controls back',
    async (how) => {
      const calls = { onCommit: vi.fn(), onCancel: vi.fn() };
      const tree = (changed: boolean): ReactElement => (
        <>
          <OrbitControls makeDefault />
          {!(changed && how === 'unmounted') && (
            <Draggable {...calls} disabled={changed}>
              <Crate />
            </Draggable>
          )}
        </>
      );
      const { pixel, root, render } = await mount(tree(false));
      await mouse.down(pixel(0, 1, 0));
      await mouse.move(pixel(2, 1, 0));
      expect(root().controls).toHaveProperty('enabled', false);
      await render(tree(true));
      expect(root().controls).toHaveProperty('enabled', true);
      await mouse.up();
      expect(calls.onCommit).not.toHaveBeenCalled();
      expect(calls.onCancel).toHaveBeenCalledOnce();
      expect(root().gl.domElement.children).toHaveLength(0);
    },
  );

  test('a finger on the body does not scroll the page, and a second finger is ignored', async () => {
    document.body.style.height = '3000px';
    onTestFinished(() => void (document.body.style.height = ''));
    const other = (
      <Draggable>
        <Crate name="other" position={[3, 0.5, 0]} />
      </Draggable>
    );
    const { pixel, body } = await crateAtStart({}, other);
    await finger.down(pixel(0, 1, 0));
    await finger.move(pixel(0, 1, -2));
    await finger.down(pixel(0, 1, -2), pixel(3, 1, 0));
    await finger.move(pixel(0, 1, -3), pixel(3, 1, -2));
    await finger.up();
    expect(scrollY).toBe(0);
    expectAt(body('crate').getPosition(), [0.123, 0.5, -2.923]);
    expectAt(body('other').getPosition(), [3, 0.5, 0], 1e-12);
  });

  test('on demand, each move is drawn and nothing is drawn in between', async () => {
    const { pixel, root, body } = await crateAtStart();
    let drawnAt = NaN;
    const { object } = body('crate');
    object.onAfterRender = () => (drawnAt = object.matrixWorld.elements[12]);
    await mouse.down(pixel(0, 1, 0));
    await mouse.move(pixel(2, 1, 0));
    expect(drawnAt).toBeCloseTo(2.123, 3);
    await frames(4);
    const { frame } = root().gl.info.render;
    await frames(6);
    expect(root().gl.info.render.frame).toBe(frame);
  });
});

describe('the keyboard', () => {
  test('Tab reaches it by name, and arrows follow the camera', async () => {
    const onCommit = vi.fn();
    const { body, root } = await mount(
      <Draggable onCommit={onCommit}>
        <Crate />
      </Draggable>,
      { camera: [9, 6, 1] },
    );
    const before = document.createElement('button');
    root().gl.domElement.before(before);
    before.focus();
    await type('{Tab}');
    expect(document.activeElement!.ariaLabel).toBe('crate');
    await type('{ArrowRight}{Shift>}{ArrowUp}{/Shift}');
    expectAt(body('crate').getPosition(), [-0.1, 0.5, -0.01], 1e-9);
    expect(onCommit).toHaveBeenCalledTimes(2);
  });

  test('autoFocus gives it the keys at once, and a click elsewhere takes them away', async () => {
    const { body, pixel } = await crateAtStart({ autoFocus: true });
    await type('{ArrowDown}');
    await drag(mouse, pixel(4, 0, 0));
    await type('{ArrowDown}');
    expectAt(body('crate').getPosition(), [0.123, 0.5, 0.087], 1e-9);
  });

  test('a held key is one gesture, which Escape cancels', async () => {
    const scene = await crateAtStart();
    await drag(mouse, scene.pixel(0, 1, 0));
    await type('{ArrowLeft>3}{Escape}{/ArrowLeft}');
    expectCancelled(scene);
    await type('{ArrowLeft>5/}');
    expect(scene.onCommit).toHaveBeenCalledOnce();
    expectAt(scene.onCommit.mock.lastCall![0].position, [0.073, 0.5, 0.077], 1e-9);
  });

  test('a step smaller than the snap still leaves a wall', async () => {
    const { pixel, body } = await mount(
      <>
        <Room />
        <Draggable snap={0.05}>
          <Crate position={[1.5, 0.5, 0]} />
        </Draggable>
      </>,
    );
    await drag(finger, pixel(1.5, 1, 0));
    await type('{ArrowRight}{ArrowLeft}');
    expectAt(body('crate').getPosition(), [1.49, 0.5, 0]);
  });
});

describe('turning', () => {
  const cabinet = (props: DraggableProps, extra?: ReactElement): ReactElement => (
    <>
      <Room />
      <Draggable {...props}>
        <Crate args={[2, 1, 0.6]} position={[-1, 0.5, -1.7]} />
      </Draggable>
      {extra}
    </>
  );

  test('C13: a cabinet against a wall moves off it to make room', async () => {
    const onCommit = vi.fn();
    const { pixel, body } = await mount(cabinet({ turnStep: QUARTER, onCommit }));
    await drag(mouse, pixel(-1, 1, -1.7));
    await type('{Shift>}R{/Shift}');
    expect(degreesOf(body('crate'))).toBeCloseTo(-90, 6);
    expectAt(body('crate').getPosition(), [-1, 0.5, -1]);
    expect(onCommit).toHaveBeenCalledOnce();
  });

  test('C13: in a passage too narrow to turn in, it stays on the last whole step', async () => {
    const onDrag = vi.fn();
    // Turned by 15° the cabinet needs 1.10 m, and by 30° 1.52 m.
    const front = <Crate name="front" type="fixed" args={[20, 0.5, 0.1]} position={[-9, 0.25, -0.65]} />;
    const { pixel, body } = await mount(cabinet({ turnStep: Math.PI / 12, onDrag }, front));
    await drag(mouse, pixel(-1, 1, -1.7));
    await type('rrr');
    expect(degreesOf(body('crate'))).toBeCloseTo(15, 6);
    expect(overlapsOf(body('crate'))).toEqual([]);
    expect(names(onDrag.mock.lastCall![1].blockedBy)).toContain('front');
  });

  test.each([
    ['mouse', mouse],
    ['finger', finger],
  ])('a %s turns it in steps by its ring', async (_, pointer) => {
    const { pixel, body, onCommit } = await crateAtStart({ turnStep: Math.PI / 6 });
    const onRing = (degrees: number): ReturnType<typeof pixel> => {
      const angle = (degrees * Math.PI) / 180;
      return pixel(START[0] + Math.sin(angle), 0, START[2] + Math.cos(angle));
    };
    await drag(pointer, pixel(0, 1, 0));
    await drag(pointer, onRing(0), onRing(40), onRing(97));
    // It began at 17°, and 114° is nearest to 120°.
    expect(degreesOf(body('crate'))).toBeCloseTo(120, 6);
    expectAt(body('crate').getPosition(), START, 1e-9);
    expect(onCommit).toHaveBeenCalledOnce();
  });
});
