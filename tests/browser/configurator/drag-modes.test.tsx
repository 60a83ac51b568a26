import { useRef, type ReactElement } from 'react';
import {
  Body,
  Draggable,
  overlapsOf,
  useDragState,
  useOverlaps,
  type DraggableProps,
  type DragState,
  type RigidBody,
} from 'react-three-bodies';
import { BoxGeometry, type BufferGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test, vi } from 'vitest';
import { drag, finger, frames, mouse } from './input.js';
import { Crate, expectAt, mount, names, Room, type, type Triple } from './scene.js';

function inRoom(props: DraggableProps, position: Triple = [0, 0.5, 0], extra?: ReactElement): ReactElement {
  return (
    <>
      <Room />
      <Draggable {...props}>
        <Crate position={position} />
      </Draggable>
      {extra}
    </>
  );
}

describe('block mode', () => {
  test.each([
    ['mouse', mouse],
    ['finger', finger],
  ])(
    'C2: one move of a %s 10 m across an 18 mm wall stops at its near face and names it',
    async (_, pointer) => {
      const onDrag = vi.fn();
      const { pixel, body } = await mount(inRoom({ onDrag }, [-3, 0.5, 0]), { camera: [0, 14, 10] });
      await drag(pointer, pixel(-3, 1, 0), pixel(7, 1, 0));
      expectAt(body('crate').getPosition(), [1.5, 0.5, 0]);
      expectAt(body('crate').object.position, [1.5, 0.5, 0]);
      expect(onDrag).toHaveBeenCalledOnce();
      expect(names(onDrag.mock.calls[0][1].blockedBy)).toEqual(['wall']);
    },
  );

  test('C3: flush with floor and wall, it takes the whole of a move along or away', async () => {
    const onDrag = vi.fn();
    const { pixel, body } = await mount(inRoom({ onDrag }, [1.5, 0.5, 0]));
    await mouse.down(pixel(1.5, 1, 0));
    await mouse.move(pixel(1.5, 1, 2));
    expectAt(body('crate').getPosition(), [1.5, 0.5, 2]);
    await mouse.move(pixel(-1, 1, 1));
    expectAt(body('crate').getPosition(), [-1, 0.5, 1]);
    expect(onDrag.mock.lastCall![1].blockedBy).toEqual([]);
  });

  test('it slides along a wall, keeping the gap', async () => {
    const { pixel, body } = await mount(inRoom({ gap: 0.01 }));
    await drag(mouse, pixel(0, 1, 0), pixel(3, 1, 2));
    expectAt(body('crate').getPosition(), [1.49, 0.5, 2]);
  });

  test('C8: a chair tucks under a table made of one mesh, then stops at a leg', async () => {
    const part = (size: Triple, at: Triple): BufferGeometry => new BoxGeometry(...size).translate(...at);
    const legs = [-0.9, 0.9].flatMap((x) => [-0.4, 0.4].map((z) => part([0.1, 0.7, 0.1], [x, 0.35, z])));
    const table = mergeGeometries([part([2, 0.05, 1], [0, 0.725, 0]), ...legs]);
    const chair = mergeGeometries([
      part([0.4, 0.45, 0.4], [0, 0.225, 0]),
      part([0.4, 0.45, 0.05], [0, 0.675, 0.175]),
    ]);
    const { pixel, body } = await mount(
      <>
        <Body name="table" type="fixed">
          <mesh geometry={table} />
        </Body>
        <Draggable>
          <Body name="chair" type="kinematic" position={[0, 0, 2]}>
            <mesh geometry={chair} />
          </Body>
        </Draggable>
      </>,
      { camera: [0, 5, 5] },
    );
    await mouse.down(pixel(0, 0.7, 2.2));
    await mouse.move(pixel(0, 0.7, 0));
    // The chair's back, 0.15 behind its middle, meets the table's edge at 0.5.
    expectAt(body('chair').getPosition(), [0, 0, 0.35]);
    await mouse.move(pixel(2, 0.7, 0.55));
    expectAt(body('chair').getPosition(), [0.65, 0, 0.35]);
    expect(overlapsOf(body('chair'))).toEqual([]);
  });

  test('a solid body nested in the dragged one is carried, and is no obstacle', async () => {
    const { pixel, body } = await mount(
      <Draggable>
        <Crate>
          <Crate name="door" args={[0.1, 1, 1]} position={[0.55, 0, 0]} />
        </Crate>
      </Draggable>,
    );
    await drag(mouse, pixel(0, 1, 0), pixel(2, 1, 0));
    expectAt(body('crate').getPosition(), [2, 0.5, 0]);
    expectAt(body('door').getPosition(), [2.55, 0.5, 0]);
  });

  test.each(['block', 'highlight'] as const)(
    'a dynamic body at rest is dragged in %s mode, held up, and falls when let go',
    async (mode) => {
      const onCommit = vi.fn();
      const { pixel, body, world } = await mount(
        <>
          <Crate name="ledge" type="fixed" args={[2, 1, 2]} position={[0, -0.5, 0]} />
          <Draggable mode={mode} onCommit={onCommit}>
            <Crate type="dynamic" />
          </Draggable>
        </>,
        { world: {} },
      );
      world.settle(300);
      await drag(mouse, pixel(0, 1, 0), pixel(0.4, 1, 0));
      expect(onCommit).toHaveBeenCalledOnce();
      await mouse.down(pixel(0.4, 1, 0));
      await mouse.move(pixel(3, 1, 0));
      world.step(30);
      expectAt(body('crate').getPosition(), [3, 0.5, 0], 0.01);
      await mouse.up();
      world.step(30);
      expect(body('crate').getPosition().y).toBeLessThan(-0.5);
    },
  );
});

describe('C5: the same drag', () => {
  async function dragThrough(mode: 'block' | 'highlight'): Promise<{ seen: string[][][]; x: number }> {
    let state!: DragState;
    let inOther: string[] = [];
    const Reader = (): null => ((state = useDragState()), null);
    function Other(): ReactElement {
      const ref = useRef<RigidBody>(null);
      inOther = useOverlaps(ref).map(({ other }) => other.name);
      return <Crate name="other" bodyRef={ref} />;
    }
    const { pixel, body } = await mount(
      <>
        <Other />
        <Draggable mode={mode}>
          <Crate position={[-2, 0.5, 0]}>
            <Reader />
          </Crate>
        </Draggable>
      </>,
    );
    const seen = [];
    await mouse.down(pixel(-2, 1, 0));
    for (const x of [-1.2, -0.8, 0.5, 1.5]) {
      await mouse.move(pixel(x, 1, 0));
      seen.push([state.overlaps.map(({ other }) => other.name), inOther, names(state.blockedBy)]);
    }
    await mouse.up();
    expect(state).toMatchObject({ dragging: false, blockedBy: [], overlaps: [] });
    return { seen, x: body('crate').getPosition().x };
  }
  const FREE = [[], [], []];

  test('in highlight mode has both bodies list each other until they part', async () => {
    const { seen, x } = await dragThrough('highlight');
    const overlapping = [['other'], ['crate'], []];
    expect(seen).toEqual([FREE, overlapping, overlapping, FREE]);
    expect(x).toBeCloseTo(1.5, 3);
  });

  test('in block mode never overlaps', async () => {
    const { seen, x } = await dragThrough('block');
    const blocked = [[], [], ['other']];
    expect(seen).toEqual([FREE, blocked, blocked, blocked]);
    expect(x).toBeCloseTo(-1, 3);
  });
});

describe('highlight mode', () => {
  test('an invalid drop returns, with no commit', async () => {
    const calls = { onCommit: vi.fn(), onCancel: vi.fn() };
    const { pixel, body } = await mount(inRoom({ mode: 'highlight', ...calls }));
    await drag(mouse, pixel(0, 1, 0), pixel(2, 1, 0));
    expect(body('crate').getPosition()).toEqual({ x: 0, y: 0.5, z: 0 });
    expect(calls.onCommit).not.toHaveBeenCalled();
    expect(calls.onCancel).toHaveBeenCalledOnce();
  });

  test('a drop a little way into a wall snaps out of it', async () => {
    const { pixel, body } = await mount(inRoom({ mode: 'highlight', snap: 0.03 }));
    await drag(mouse, pixel(0, 1, 0), pixel(1.51, 1, 0));
    expectAt(body('crate').getPosition(), [1.5, 0.5, 0]);
  });
});

describe('push mode', () => {
  const row = (
    <>
      <Crate name="first" type="dynamic" args={[0.5, 0.5, 0.5]} position={[-1, 0.25, 0]} />
      <Crate name="second" type="dynamic" args={[0.5, 0.5, 0.5]} position={[0, 0.25, 0]} />
    </>
  );

  test.each([true, false])(
    'shoves a row of dynamic bodies up to a wall and no farther (paused: %s)',
    async (paused) => {
      const onDrag = vi.fn();
      const { pixel, body, world } = await mount(inRoom({ mode: 'push', onDrag }, [-3, 0.5, 0], row), {
        world: { paused },
      });
      if (!paused) world.settle(300);
      await drag(mouse, pixel(-3, 1, 0), pixel(3, 1, 0));
      world.step(60);
      expectAt(body('crate').getPosition(), [0.5, 0.5, 0], 0.01);
      expectAt(body('first').getPosition(), [1.25, 0.25, 0], 0.01);
      expectAt(body('second').getPosition(), [1.75, 0.25, 0], 0.01);
      expect(names(onDrag.mock.lastCall![1].blockedBy)).toEqual(['first']);
    },
  );

  test('Escape puts back what was shoved', async () => {
    const { pixel, body } = await mount(inRoom({ mode: 'push' }, [-3, 0.5, 0], row));
    await mouse.down(pixel(-3, 1, 0));
    await mouse.move(pixel(-1.5, 1, 0));
    expectAt(body('first').getPosition(), [-0.75, 0.25, 0], 1e-3);
    await type('{Escape}');
    expect(body('first').getPosition()).toEqual({ x: -1, y: 0.25, z: 0 });
  });
});

describe('where it goes', () => {
  test.each([false, true])(
    'C14: after one or two large moves the grabbed point is under the pointer (orthographic: %s)',
    async (orthographic) => {
      const { pixel, body } = await mount(
        <Draggable>
          <Crate />
        </Draggable>,
        { orthographic },
      );
      await drag(mouse, pixel(0.3, 0.8, 0.5), pixel(-2.7, 0.8, 2.5));
      expectAt(body('crate').getPosition(), [-3, 0.5, 2]);
      await drag(finger, pixel(-3.2, 1, 1.9), pixel(0, 1, 0), pixel(3.8, 1, -3.1));
      expectAt(body('crate').getPosition(), [4, 0.5, -3]);
    },
  );

  test('C6: released 20 mm from a corner with a 30 mm snap, it is flush with both walls', async () => {
    const onCommit = vi.fn();
    const { pixel } = await mount(inRoom({ snap: 0.03, onCommit }));
    await drag(mouse, pixel(0, 1, 0), pixel(1.48, 1, -1.48));
    expectAt(onCommit.mock.lastCall![0].position, [1.5, 0.5, -1.5]);
  });

  test('C6: a snap into a third body is refused', async () => {
    const pipe = <Crate name="pipe" type="fixed" args={[0.01, 1, 0.2]} position={[1.995, 0.5, -1.5]} />;
    const { pixel, body } = await mount(inRoom({ snap: 0.03 }, undefined, pipe));
    await drag(mouse, pixel(0, 1, 0), pixel(1.48, 1, -1.48));
    expect(body('crate').getPosition().x).toBeLessThan(1.4902);
    expect(overlapsOf(body('crate'))).toEqual([]);
  });

  test('a grid rounds the position in the plane, and gives way to a wall', async () => {
    const { pixel, body } = await mount(inRoom({ grid: 0.4 }));
    await mouse.down(pixel(0, 1, 0));
    await mouse.move(pixel(-1.1, 1, 0.7));
    expectAt(body('crate').getPosition(), [-1.2, 0.5, 0.8], 1e-9);
    await mouse.move(pixel(1.7, 1, 0.7));
    expectAt(body('crate').getPosition(), [1.5, 0.5, 0.8]);
  });

  test('on a wall plane it moves up and across, and stops at the floor', async () => {
    const { pixel, body } = await mount(inRoom({ plane: 'xy' }, [0, 1, -1.5]), { camera: [0, 1, 9] });
    await mouse.down(pixel(0, 1, -1));
    await mouse.move(pixel(-1, 2, -1));
    expectAt(body('crate').getPosition(), [-1, 2, -1.5]);
    await mouse.move(pixel(-2, -1, -1));
    expectAt(body('crate').getPosition(), [-2, 0.5, -1.5]);
  });

  test('a pointer above the horizon leaves it where it was', async () => {
    const { pixel, body } = await mount(
      <Draggable>
        <Crate />
      </Draggable>,
      { camera: [0, 2, 9] },
    );
    await drag(mouse, pixel(0, 0.5, 0.5), pixel(1, 0.5, 0.5), pixel(1, 2.8, 0));
    expectAt(body('crate').getPosition(), [1, 0.5, 0]);
  });

  test('in millimetres it stops at a wall, and a key moves it 10 mm', async () => {
    const { pixel, body } = await mount(
      <>
        <Crate name="wall" type="fixed" args={[18, 3000, 9000]} position={[2009, 1500, 0]} />
        <Draggable>
          <Crate args={[1000, 1000, 1000]} position={[0, 500, 0]} />
        </Draggable>
      </>,
      { world: { paused: true, unitsPerMeter: 1000 }, camera: [0, 9000, 7000] },
    );
    await drag(mouse, pixel(0, 1000, 0), pixel(3500, 1000, 1000));
    expectAt(body('crate').getPosition(), [1500, 500, 1000], 0.2);
    await type('{ArrowLeft}');
    await frames();
    expectAt(body('crate').getPosition(), [1490, 500, 1000], 0.2);
  });
});
