/** What a kitchen planner asks of `<Draggable>`, with real events. */
import { createRef, useEffect, useRef, type ReactElement, type RefObject } from 'react';
import {
  Body,
  Draggable,
  type DraggableHandle,
  type DraggableProps,
  type DragPose,
  type RigidBody,
  overlapsIn,
} from 'react-three-bodies';
import type { InstancedMesh } from 'three';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { drag, finger, frames, mouse, type Pixel } from './input.js';
import { Crate, degreesOf, expectAt, mount, names, Room, type Scene, type Triple, type } from './scene.js';

const POINTERS = [
  ['mouse', mouse],
  ['finger', finger],
] as const;

const spoken = ({ root }: Scene): string => root().gl.domElement.querySelector('[aria-live]')!.textContent;

/** How many lines `<Draggable>` is drawing. */
function marks({ root }: Scene): number {
  return (root().scene.getObjectByProperty('isInstancedMesh', true) as InstancedMesh | undefined)?.count ?? 0;
}

function Walls(): ReactElement {
  return (
    <>
      <Crate name="floor" type="fixed" args={[8, 1, 8]} position={[0, -0.5, 0]} collisionGroups={['floor']} />
      <Crate
        name="back"
        type="fixed"
        args={[8, 3, 0.1]}
        position={[0, 1.5, -2.05]}
        collisionGroups={['wall']}
      />
      <Crate
        name="left"
        type="fixed"
        args={[0.1, 3, 8]}
        position={[-3.05, 1.5, 0]}
        collisionGroups={['wall']}
      />
    </>
  );
}

test.each(POINTERS)('K1: a %s drags a cabinet into a gap of its own width', async (_, pointer) => {
  const { pixel, body } = await mount(
    <>
      {[-1, 1].map((x) => (
        <Crate key={x} name="neighbour" position={[x, 0.5, -1.5]} />
      ))}
      <Room />
      <Draggable snap={0.05}>
        <Crate position={[0.03, 0.5, 1]} />
      </Draggable>
    </>,
  );
  await drag(pointer, pixel(0, 1, 1), pixel(0, 1, -0.7), pixel(0, 1, -1.6));
  expectAt(body('crate').getPosition(), [0, 0.5, -1.5]);
});

describe('nested bodies', () => {
  test.each([true, false])(
    'K2: a kettle goes with its cabinet, and can be dragged by itself (paused: %s)',
    async (paused) => {
      const { pixel, body } = await mount(
        <Draggable>
          <Crate>
            <Draggable>
              <Crate name="kettle" args={[0.4, 0.4, 0.4]} position={[0.5, 0.3, 0.7]} />
            </Draggable>
          </Crate>
        </Draggable>,
        { world: { paused } },
      );
      await drag(mouse, pixel(-0.3, 1, 0), pixel(-0.3, 1, 1), pixel(-2.3, 1, 1));
      await expect.poll(() => body('kettle').getPosition().x).toBeCloseTo(-1.5, 4);
      expectAt(body('crate').getPosition(), [-2, 0.5, 1]);
      expectAt(body('kettle').getPosition(), [-1.5, 0.8, 1.7]);
      await drag(mouse, pixel(-1.5, 1, 1.7), pixel(0, 1, 1.7));
      expectAt(body('kettle').getPosition(), [0, 0.8, 1.7]);
      expectAt(body('crate').getPosition(), [-2, 0.5, 1]);
    },
  );

  test('K4: a handle that reaches a wall first stops both, and Escape puts both back', async () => {
    const { pixel, body, world } = await mount(
      <>
        <Room />
        <Draggable>
          <Crate>
            <Crate name="handle" args={[0.4, 0.1, 0.1]} position={[0.7, 0, 0]} />
          </Crate>
        </Draggable>
      </>,
    );
    const hash = world.hash();
    await mouse.down(pixel(0, 1, 0));
    await mouse.move(pixel(1.9, 1, 0));
    expectAt(body('crate').getPosition(), [1.1, 0.5, 0]);
    expectAt(body('handle').getPosition(), [1.8, 0.5, 0]);
    await type('{Escape}');
    expect(world.hash()).toBe(hash);
  });

  test.each([undefined, false] as const)(
    'K5: two in one <Body collider={%s}> move and turn as one, and its pose is given',
    async (collider) => {
      const onCommit = vi.fn();
      const scene = (pose?: DragPose): ReactElement => (
        <>
          <Room />
          <Draggable onCommit={onCommit} turnStep={Math.PI / 2}>
            <Body type="kinematic" collider={collider} position={[-1, 0, 1]} {...pose}>
              <Crate name="a" position={[-0.5, 0.5, 0]} />
              <Crate name="b" position={[0.5, 0.5, 0]} />
            </Body>
          </Draggable>
        </>
      );
      const { pixel, body, render } = await mount(scene());
      await drag(mouse, pixel(-1.5, 1, 1), pixel(1.8, 1, 1));
      expectAt(onCommit.mock.lastCall![0].position, [1, 0, 1]);
      await render(scene(onCommit.mock.lastCall![0]));
      expectAt(body('a').getPosition(), [0.5, 0.5, 1]);
      expectAt(body('b').getPosition(), [1.5, 0.5, 1]);
      await type('r');
      await render(scene(onCommit.mock.lastCall![0]));
      expect(Math.abs(body('a').getPosition().z - body('b').getPosition().z)).toBeCloseTo(1, 4);
      expect(degreesOf(body('b'))).toBeCloseTo(90, 3);
    },
  );

  test("K7: a door's sensor does not take the pointer from what is behind it", async () => {
    const { pixel, body } = await mount(
      <>
        <Draggable>
          <Crate name="cabinet" position={[0, 0.5, -1]}>
            <Crate name="swing" sensor visible={false} args={[1, 1, 2]} position={[0, 0, 1.5]} />
          </Crate>
        </Draggable>
        <Draggable>
          <Crate name="stool" args={[0.4, 0.4, 0.4]} position={[0, 0.2, 0.2]} />
        </Draggable>
      </>,
    );
    await drag(mouse, pixel(0, 0.4, 0.2), pixel(2, 0.4, 0.2));
    expectAt(body('stool').getPosition(), [2, 0.2, 0.2]);
    expectAt(body('cabinet').getPosition(), [0, 0.5, -1]);
  });
});

test('K3: a copy that is dragged 10 cm off its original comes out of it', async () => {
  const onCommit = vi.fn();
  const { pixel, world } = await mount(
    <>
      <Crate name="original" />
      <Draggable onCommit={onCommit}>
        <Crate />
      </Draggable>
    </>,
  );
  await drag(mouse, pixel(0, 1, 0), pixel(1, 1, 0), pixel(0.15, 1, 0));
  await drag(mouse, pixel(1, 1, 0), pixel(1.1, 1, 0));
  expect(overlapsIn(world)).toEqual([]);
  expectAt(onCommit.mock.calls[0][0].position, [1, 0.5, 0]);
});

describe('props that change in mid-drag', () => {
  const scene = (props: DraggableProps, position: Triple = [-2, 0.5, 0]): ReactElement => (
    <>
      <Crate name="other" />
      <Draggable {...props}>
        <Crate position={position} />
      </Draggable>
    </>
  );

  test('K6: a new mode applies at once', async () => {
    const { pixel, body, render } = await mount(scene({}));
    await mouse.down(pixel(-2, 1, 0));
    await mouse.move(pixel(2, 1, 0));
    expectAt(body('crate').getPosition(), [-1, 0.5, 0]);
    await render(scene({ mode: 'hop' }));
    expectAt(body('crate').getPosition(), [2, 0.5, 0]);
  });

  test('K8: after an undo, Escape leaves it where the props say', async () => {
    const { pixel, body, render } = await mount(scene({}));
    await mouse.down(pixel(-2, 1, 0));
    await mouse.move(pixel(-2, 1, 1));
    await render(scene({}, [-3, 0.5, -1]));
    await mouse.move(pixel(-2, 1, 2));
    await type('{Escape}');
    expectAt(body('crate').getPosition(), [-3, 0.5, -1]);
    expectAt(body('crate').object.position, [-3, 0.5, -1]);
  });

  test('K8: also where the undo leads to a place that the drag has been', async () => {
    const props = { grid: 0.5, onDrag: vi.fn() };
    const { pixel, body, render } = await mount(scene(props));
    await mouse.down(pixel(-2, 1, 0));
    for (const z of [1, 2]) await mouse.move(pixel(-2, 1, z));
    await render(scene(props, [-2, 0.5, 1]));
    await type('{Escape}');
    expectAt(body('crate').getPosition(), [-2, 0.5, 1]);
  });

  test('props that only echo onDrag do not keep Escape from going back', async () => {
    const onDrag = vi.fn();
    const { pixel, body, render } = await mount(scene({ onDrag }));
    await mouse.down(pixel(-2, 1, 0));
    await mouse.move(pixel(-2, 1, 1));
    await render(scene({ onDrag }, onDrag.mock.lastCall![0].position));
    await type('{Escape}');
    expectAt(body('crate').getPosition(), [-2, 0.5, 0]);
  });
});

test.each(['hop', 'highlight'] as const)(
  'K10: in %s mode an arrow takes it past an obstacle',
  async (mode) => {
    const onCommit = vi.fn();
    const scene = await mount(
      <>
        <Crate name="other" />
        <Draggable mode={mode} autoFocus onCommit={onCommit}>
          <Crate position={[-1, 0.5, 0]} />
        </Draggable>
      </>,
    );
    await type('{ArrowRight}');
    expectAt(onCommit.mock.lastCall![0].position, [1, 0.5, 0]);
    expect(spoken(scene)).toBe('crate moved 200 cm.');
  },
);

describe('K11: a refusal is outlined and announced', () => {
  test('for a turn, and the outline goes again', async () => {
    const onRefuse = vi.fn();
    const scene = await mount(
      <>
        {[-1, 1].map((x) => (
          <Crate key={x} name="<b>oven</b>" args={[1, 1, 9]} position={[x, 0.5, 0]} />
        ))}
        <Draggable turnStep={Math.PI / 4} label="Sink" autoFocus onRefuse={onRefuse}>
          <Crate />
        </Draggable>
      </>,
    );
    await type('r');
    expect(spoken(scene)).toBe('Sink cannot turn farther: blocked by <b>oven</b>.');
    expect(onRefuse.mock.calls.map(([{ action }]) => action)).toEqual(['turn']);
    expect(marks(scene)).toBeGreaterThanOrEqual(12);
    await expect.poll(() => marks(scene), { timeout: 5000 }).toBe(0);
  });

  test("for a drop, in the app's own words", async () => {
    const scene = await mount(
      <>
        <Crate name="Herd" position={[2, 0.5, 0]} />
        <Draggable mode="highlight" announce={({ outcome, blockedBy }) => `${outcome}: ${names(blockedBy)}`}>
          <Crate />
        </Draggable>
      </>,
    );
    await drag(mouse, scene.pixel(0, 1, 0), scene.pixel(1.8, 1, 0));
    expect(spoken(scene)).toBe('refused: Herd');
    expect(marks(scene)).toBe(12);
  });
});

test.each(POINTERS)('a %s moves a run with its riders, and is told where each stands', async (_, pointer) => {
  const onCommit = vi.fn();
  const second = createRef<RigidBody>();
  const { pixel, body } = await mount(
    <>
      <Room />
      <Draggable with={[second]} carry onCommit={onCommit}>
        <Crate position={[-2, 0.5, 0]} />
      </Draggable>
      <group position={[-1, 0, 0]}>
        <Crate name="second" bodyRef={second}>
          <Crate name="handle" args={[0.2, 0.1, 0.1]} position={[0.6, 0, 0]} />
        </Crate>
      </group>
      <Crate name="kettle" args={[0.2, 0.2, 0.2]} position={[-1, 1.1, 0]} />
    </>,
  );
  await drag(pointer, pixel(-2, 1, 0), pixel(-1, 1, 0), pixel(1.5, 1, 0));
  const [pose, { support, moved }] = onCommit.mock.lastCall!;
  expectAt(pose.position, [0.3, 0.5, 0]);
  expect(support.name).toBe('floor');
  expect(names(moved.map(({ body }: { body: RigidBody }) => body))).toEqual(['second', 'kettle']);
  expectAt(moved[0].position, [2.3, 0.5, 0]);
  expectAt(moved[1].position, [1.3, 1.1, 0]);
  expectAt(body('handle').getPosition(), [1.9, 0.5, 0]);
});

test.each(POINTERS)('a %s takes a wall unit round a corner, with a guide on the way', async (_, pointer) => {
  const scene = await mount(
    <>
      <Walls />
      <Crate name="other" args={[1, 1, 0.4]} position={[2, 1.5, -1.8]} />
      <Draggable on={['wall']} side="back" maxTilt={0} guides snap={0.05}>
        <Crate args={[1, 1, 0.4]} position={[0, 2, -1.8]} />
      </Draggable>
    </>,
    { camera: [5, 4, 9] },
  );
  const { pixel, body } = scene;
  await pointer.down(pixel(0, 2, -1.6));
  await pointer.move(pixel(-0.5, 1.53, -1.6));
  expectAt(body('crate').getPosition(), [-0.5, 1.5, -1.8]);
  expect(marks(scene)).toBe(1);
  await pointer.move(pixel(-2.6, 2, 1));
  await pointer.up();
  expectAt(body('crate').getPosition(), [-2.8, 2, 1]);
  expect(degreesOf(body('crate'))).toBeCloseTo(90, 3);
  await type('{ArrowUp}');
  expectAt(body('crate').getPosition(), [-2.8, 2.01, 1]);
});

test('P1: Tab goes from a body through its controls and on to the next, and is not trapped there', async () => {
  const controls = { current: document.createElement('div') };
  const button = (title: string, disabled = false) =>
    Object.assign(document.createElement('button'), { title, disabled });
  controls.current.append(button('wider'), button('off', true), button('remove'));
  const last = button('last');
  await mount(
    ['a', 'b'].map((name, i) => (
      <Draggable key={name} controls={controls} autoFocus={i === 0}>
        <Crate name={name} position={[2 * i, 0.5, 0]} />
      </Draggable>
    )),
  );
  document.body.append(controls.current, last);
  onTestFinished(() => [controls.current, last].forEach((element) => element.remove()));
  const visited = [];
  for (const keys of ['{Tab}', '{Shift>}{Tab}{/Shift}', ...Array(8).fill('{Tab}')]) {
    await type(keys);
    visited.push(document.activeElement!.ariaLabel ?? (document.activeElement as HTMLElement).title);
  }
  expect(visited.join(' ')).toBe('wider a wider remove b wider remove wider remove last');
});

test.each([1, -1])(
  'constrain and the grid work on the pose that onCommit gets, under a parent scaled by %s',
  async (mirror) => {
    const onCommit = vi.fn();
    const constrain = vi.fn(({ position: [x, y, z], quaternion }: DragPose): DragPose => ({
      position: [Math.min(x, 0), y, z],
      quaternion,
    }));
    const { pixel } = await mount(
      <Draggable grid={0.5} turnStep={0.5} constrain={constrain} onCommit={onCommit}>
        <Body type="kinematic" position={[-2, 0, 0]}>
          <Crate position={[-0.7, 0.5, 0]} />
        </Body>
      </Draggable>,
      { parent: { scale: [1, 1, mirror] } },
    );
    await drag(mouse, pixel(-2.7, 1, 0), pixel(1, 1, 1.1));
    expectAt(onCommit.mock.lastCall![0].position, [0, 0, mirror]);
    await type('r');
    expect(constrain.mock.lastCall![0].quaternion[1]).toBeCloseTo(
      onCommit.mock.lastCall![0].quaternion[1],
      6,
    );
  },
);

describe('from an HTML catalogue', () => {
  test('with no event it is added once, also under StrictMode', async () => {
    const onCommit = vi.fn();
    await mount(
      <>
        <Walls />
        <Product handle={createRef()} onCommit={onCommit} />
      </>,
    );
    expect(onCommit).toHaveBeenCalledOnce();
  });

  function Product({
    press,
    handle,
    ...props
  }: DraggableProps & { press?: PointerEvent; handle: RefObject<DraggableHandle | null> }): ReactElement {
    const first = useRef(press);
    useEffect(() => handle.current!.start(first.current), [handle]);
    return (
      <Draggable ref={handle} on={['floor']} backTo={['wall']} {...props}>
        <Crate position={[0, 0.5, -1.5]} />
      </Draggable>
    );
  }

  async function shop(props: DraggableProps = {}): Promise<
    Scene & {
      button: Pixel;
      calls: Record<string, ReturnType<typeof vi.fn>>;
      handle: RefObject<DraggableHandle | null>;
    }
  > {
    const room = (product?: ReactElement): ReactElement => (
      <>
        <Walls />
        <Crate name="first" position={[0.2, 0.5, -1.5]} />
        {product}
      </>
    );
    const scene = await mount(room());
    const calls = { onCommit: vi.fn(), onCancel: vi.fn(), onRefuse: vi.fn() };
    const handle = createRef<DraggableHandle>();
    const button = document.body.appendChild(document.createElement('button'));
    button.style.cssText = 'position:absolute;left:560px;top:100px;width:80px;height:40px;touch-action:none';
    button.onpointerdown = (press) =>
      void scene.render(room(<Product press={press} handle={handle} {...calls} {...props} />));
    onTestFinished(() => button.remove());
    return { ...scene, button: { x: 600, y: 120 }, calls, handle };
  }

  test.each(POINTERS)(
    'a %s drags a product in, which shows only over the room and backs on to a wall',
    async (_, pointer) => {
      const { button, pixel, body, calls } = await shop();
      await pointer.down(button);
      await frames(6);
      await pointer.move({ x: 540, y: 120 });
      expect(body('crate').object.visible).toBe(false);
      await pointer.move(pixel(2, 0, 1));
      expectAt(body('crate').getPosition(), [2, 0.5, 1], 0.02);
      expect(body('crate').object.visible).toBe(true);
      await pointer.move(pixel(-2.45, 0, 1));
      await pointer.up();
      expectAt(calls.onCommit.mock.lastCall![0].position, [-2.5, 0.5, 1], 0.02);
      expect(degreesOf(body('crate'))).toBeCloseTo(90, 3);
      expect(calls.onCancel).not.toHaveBeenCalled();
    },
  );

  test.each(POINTERS)(
    "a %s's click puts it in the nearest free place, with the keyboard",
    async (_, pointer) => {
      const { button, calls } = await shop();
      await drag(pointer, button);
      await expect.poll(() => calls.onCommit).toHaveBeenCalledOnce();
      expectAt(calls.onCommit.mock.lastCall![0].position, [-0.8, 0.5, -1.5]);
      await type('{ArrowLeft}');
      expectAt(calls.onCommit.mock.lastCall![0].position, [-0.81, 0.5, -1.5]);
    },
  );

  test('a drop where it has nothing to stand on is refused', async () => {
    const { button, pixel, calls } = await shop({ on: ['worktop'] });
    await mouse.down(button);
    await frames(6);
    await mouse.move(pixel(2, 0, 1));
    await mouse.up();
    expect(calls.onRefuse.mock.calls).toEqual([[{ action: 'drop', blockedBy: [] }]]);
    expect(calls.onCancel).toHaveBeenCalledOnce();
  });

  test.each(['let go outside', 'cancel()'])('%s, it is cancelled', async (how) => {
    const { button, pixel, calls, handle } = await shop();
    await mouse.down(button);
    await frames(6);
    await mouse.move(pixel(2, 0, 1));
    if (how === 'cancel()') handle.current!.cancel();
    else await mouse.move({ x: 600, y: 300 });
    await mouse.up();
    expect(calls.onCancel).toHaveBeenCalledOnce();
    expect(calls.onCommit).not.toHaveBeenCalled();
    expect(calls.onRefuse).not.toHaveBeenCalled();
  });
});
