/** Dragging among the other things on a page: pointer lock, XR pointers, portals, cursors and catalogues. */
import { createGrabPointer, createRayPointer, forwardHtmlEvents } from '@pmndrs/pointer-events';
import {
  Instance,
  Instances,
  OrbitControls,
  PerspectiveCamera,
  PointerLockControls,
  RenderTexture,
  View,
} from '@react-three/drei';
import {
  createRef,
  type ReactNode,
  type RefObject,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
} from 'react';
import { Body, Draggable, type DraggableProps, Grabbable, box } from 'react-three-bodies';
import {
  type InstancedMesh,
  Matrix4,
  Object3D,
  type PerspectiveCamera as Camera,
  Plane,
  Ray,
  Vector3,
} from 'three';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { useDragCanvas } from '../../../src/react/use-drag-canvas.js';
import { PointerCapture, type PointerMove } from '../../../src/three/drag/pointer-capture.js';
import { drag, finger, frames, mouse, type Pixel } from './input.js';
import { Crate, expectAt, mount, type Scene, type Triple, type } from './scene.js';

const POINTERS = [
  ['mouse', mouse],
  ['finger', finger],
] as const;
/** About a pixel, in metres. */
const PIXEL = 0.04;
const orbit = <OrbitControls makeDefault enableDamping={false} />;

async function draggable(
  props: DraggableProps = {},
  beside: ReactNode = orbit,
  options?: Parameters<typeof mount>[1],
) {
  const calls = { onCommit: vi.fn(), onCancel: vi.fn() };
  const content = (children: ReactNode) => (
    <>
      <Draggable {...calls} {...props}>
        {children}
      </Draggable>
      {beside}
    </>
  );
  const scene = await mount(content(props.children ?? <Crate />), options);
  return { ...scene, ...calls, show: (children: ReactNode) => scene.render(content(children)) };
}

/** Adds an element to the right of the canvas, unless `style` puts it elsewhere. */
function addElement(tag: 'input' | 'button', style = ''): [HTMLElement, Pixel] {
  const element = document.body.appendChild(document.createElement(tag));
  element.style.cssText = `position:absolute;left:600px;top:100px;width:80px;height:40px;${style}`;
  onTestFinished(() => element.remove());
  const { left, top } = element.getBoundingClientRect();
  return [element, { x: left + 40, y: top + 20 }];
}

async function expectInputTakesFocus(): Promise<void> {
  const [input, at] = addElement('input', 'top:200px');
  await drag(mouse, at);
  expect(document.activeElement).toBe(input);
}

const isOrbiting = ({ root }: Scene): boolean => (root().controls as unknown as { enabled: boolean }).enabled;
const cursorOf = ({ root }: Scene): string => getComputedStyle(root().gl.domElement).cursor;

async function expectPageUnharmed(scene: Scene): Promise<void> {
  await expectInputTakesFocus();
  expect(isOrbiting(scene)).toBe(true);
  expect(cursorOf(scene)).not.toBe('grabbing');
}

describe('under pointer lock', () => {
  /** The crate's top is at the centre of the view. */
  const crate = <Crate position={[0, -0.5, 0]} />;

  async function lock({ pixel }: Scene): Promise<void> {
    onTestFinished(unlock);
    await drag(mouse, pixel(-4, 0, 0));
    await expect.poll(() => document.pointerLockElement).toBeTruthy();
    await frames();
  }

  async function unlock(): Promise<void> {
    document.exitPointerLock();
    await expect.poll(() => document.pointerLockElement).toBeNull();
    await frames();
  }

  function lookedAt({ root }: Scene): Vector3 {
    const { camera } = root();
    const ray = new Ray(camera.position, camera.getWorldDirection(new Vector3()));
    return ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3())!;
  }

  test('a drag follows the camera as the mouse turns it and as it walks', async () => {
    const scene = await draggable({ children: crate }, <PointerLockControls makeDefault />);
    await lock(scene);
    const at = scene.pixel(-4, 0, 0);
    scene.root().camera.lookAt(0, 0, 0);
    await mouse.down(at);
    const from = lookedAt(scene);
    await mouse.move({ x: at.x + 60, y: at.y });
    const turned = lookedAt(scene).sub(from);
    expect(turned.x).toBeGreaterThan(0.5);
    expectAt(scene.body('crate').getPosition(), [turned.x, -0.5, turned.z]);
    scene.root().camera.position.z -= 2;
    await frames();
    await mouse.up();
    expect(scene.onCommit).toHaveBeenCalledOnce();
    expectAt(scene.onCommit.mock.lastCall![0].position, [turned.x, -0.5, turned.z - 2]);
    await unlock();
    await expectInputTakesFocus();
  });

  test('losing the lock calls the drag off', async () => {
    const scene = await draggable({ children: crate }, <PointerLockControls />);
    await lock(scene);
    const at = scene.pixel(-4, 0, 0);
    scene.root().camera.lookAt(0, 0, 0);
    await mouse.down(at);
    await mouse.move({ x: at.x + 60, y: at.y });
    await unlock();
    expect(scene.onCancel).toHaveBeenCalledOnce();
    expectAt(scene.body('crate').getPosition(), [0, -0.5, 0]);
  });

  test('<Grabbable> carries a body with the view', async () => {
    const onRelease = vi.fn();
    const scene = await mount(
      <>
        <Grabbable plane="xz" onRelease={onRelease}>
          <Crate type="dynamic" position={[0, -0.5, 0]} />
        </Grabbable>
        <PointerLockControls />
      </>,
    );
    await lock(scene);
    const at = scene.pixel(-4, 0, 0);
    scene.root().camera.lookAt(0, 0, 0);
    await mouse.down(at);
    scene.root().camera.lookAt(2, 0, 1);
    await mouse.up();
    expectAt(onRelease.mock.lastCall![0].point, [2, 0, 1]);
  });
});

describe('with the pointers of @pmndrs/pointer-events', () => {
  /** A controller as @react-three/xr makes one: an object in the scene, whose events are none of the page's. */
  function controller({ root }: Scene, position: Triple, create: typeof createRayPointer = createRayPointer) {
    const { scene, camera } = root();
    const space = new Object3D();
    scene.add(space);
    space.position.set(...position);
    const pointer = create(() => camera, { current: space }, {});
    const event = () => ({ timeStamp: performance.now(), button: 0 });
    const update = (): void => {
      space.updateMatrix();
      pointer.move(scene, event());
    };
    return {
      aim(...at: Triple): void {
        space.quaternion.setFromUnitVectors(
          new Vector3(0, 0, -1),
          new Vector3(...at).sub(space.position).normalize(),
        );
        update();
      },
      moveTo(...to: Triple): void {
        space.position.set(...to);
        update();
      },
      press: () => pointer.down(event()),
      release: () => pointer.up(event()),
      disconnect: () => pointer.exit(event()),
      disable: () => pointer.setEnabled(false, event()),
    };
  }

  async function dragByRay() {
    const scene = await draggable();
    const hand = controller(scene, [1, 3, 2]);
    hand.aim(0, 1, 0);
    hand.press();
    hand.aim(3, 1, -2);
    expectAt(scene.body('crate').getPosition(), [3, 0.5, -2]);
    return { scene, hand };
  }

  test('a ray drags and releases, and the other hand changes nothing', async () => {
    const { scene, hand } = await dragByRay();
    await frames();
    const other = controller(scene, [-1, 3, 2]);
    other.aim(3.3, 1, -2);
    other.press();
    other.aim(3.2, 1, -1.8);
    other.release();
    expect(scene.onCommit).not.toHaveBeenCalled();
    hand.release();
    expect(scene.onCommit).toHaveBeenCalledOnce();
    expectAt(scene.onCommit.mock.lastCall![0].position, [3, 0.5, -2]);
    hand.aim(3.3, 1, -2);
    expectAt(scene.body('crate').getPosition(), [3, 0.5, -2]);
    await expectPageUnharmed(scene);
  });

  test('inputs take focus even while a ray holds a body', async () => {
    await dragByRay();
    await expectInputTakesFocus();
  });

  test('a trembling click is a click', async () => {
    const onClick = vi.fn();
    const scene = await draggable({ children: <Crate onClick={onClick} /> });
    const hand = controller(scene, [1, 3, 2]);
    hand.aim(0, 1, 0);
    hand.press();
    hand.aim(0.01, 1, 0);
    hand.release();
    expect(onClick).toHaveBeenCalledOnce();
    expect(scene.onCommit).not.toHaveBeenCalled();
    expect(isOrbiting(scene)).toBe(true);
  });

  test.each(['disconnect', 'disable'] as const)(
    'a ray that is lost by %s calls the drag off',
    async (how) => {
      const { scene, hand } = await dragByRay();
      hand[how]();
      await expect.poll(() => scene.onCancel).toHaveBeenCalledOnce();
      expectAt(scene.body('crate').getPosition(), [0, 0.5, 0]);
      await expectPageUnharmed(scene);
    },
  );

  test('the press ends though its mesh has been replaced', async () => {
    const { scene, hand } = await dragByRay();
    await scene.show(<Crate key="another" />);
    hand.release();
    await expect.poll(() => isOrbiting(scene)).toBe(true);
    await expectPageUnharmed(scene);
  });

  test('a gripping hand drags', async () => {
    const scene = await draggable();
    const hand = controller(scene, [0, 1.02, 0], createGrabPointer);
    hand.moveTo(0, 1.02, 0);
    hand.press();
    hand.moveTo(1, 1.02, -1);
    hand.release();
    expectAt(scene.onCommit.mock.lastCall![0].position, [1, 0.5, -1]);
  });

  test('a ray pulls a <Grabbable> body', async () => {
    const onRelease = vi.fn();
    const scene = await mount(
      <Grabbable plane="xz" onRelease={onRelease}>
        <Crate type="dynamic" lockRotations />
      </Grabbable>,
      { world: { paused: true, gravity: [0, 0, 0] } },
    );
    const hand = controller(scene, [1, 3, 2]);
    hand.aim(0, 1, 0);
    hand.press();
    hand.aim(2, 1, -1);
    scene.world.step(180);
    hand.release();
    expectAt(scene.body('crate').getPosition(), [2, 0.5, -1], 0.01);
    expect(onRelease).toHaveBeenCalledOnce();
  });

  /** As `<Canvas events={noEvents}>` with `<PointerEvents />` does. Events wait for `update`. */
  function forwardEvents({ root }: Scene): () => void {
    const { gl, scene, camera, setEvents } = root();
    setEvents({ enabled: false });
    const { update, destroy } = forwardHtmlEvents(gl.domElement, () => camera, scene);
    onTestFinished(destroy);
    return update;
  }

  test.each(POINTERS.flatMap((named) => [[...named, false] as const, [...named, true] as const]))(
    'a forwarded %s drags (case %#)',
    async (_, pointer, orthographic) => {
      const scene = await draggable({}, null, { orthographic });
      const update = forwardEvents(scene);
      await pointer.down(scene.pixel(0.3, 1, 0.2));
      update();
      await pointer.move(scene.pixel(3.3, 1, -1.8));
      update();
      await pointer.up();
      update();
      expectAt(scene.onCommit.mock.lastCall![0].position, [3, 0.5, -2], PIXEL);
      await expectInputTakesFocus();
    },
  );

  test.each(POINTERS)(
    'a %s that is lifted before its press is forwarded leaves nothing held',
    async (_, pointer) => {
      const scene = await draggable();
      const update = forwardEvents(scene);
      await drag(pointer, scene.pixel(0, 1, 0));
      update();
      await expectPageUnharmed(scene);
    },
  );
});

describe('when something goes wrong', () => {
  test.each(['onFocus', 'onDrag', 'onCommit'])(
    'an %s that throws leaves the page as it was',
    async (name) => {
      const swallow = (event: ErrorEvent): void => event.preventDefault();
      addEventListener('error', swallow);
      const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
      onTestFinished(() => (removeEventListener('error', swallow), logged.mockRestore()));
      const fail = vi.fn(() => {
        throw new Error('A fault in the app');
      });
      const scene = await draggable({ [name]: fail });
      await drag(mouse, scene.pixel(0, 1, 0), scene.pixel(2, 1, 0));
      expect(fail).toHaveBeenCalled();
      await expectPageUnharmed(scene);
    },
  );

  test('a release that the page swallows ends the drag', async () => {
    const scene = await draggable();
    addEventListener('pointerup', (event) => event.stopImmediatePropagation(), { capture: true, once: true });
    await drag(mouse, scene.pixel(0, 1, 0), scene.pixel(2, 1, 0));
    expect(scene.onCancel).toHaveBeenCalledOnce();
    await expectPageUnharmed(scene);
  });

  test("a script's press with no release ends at the next real one", async () => {
    const scene = await draggable({}, null);
    const { x: clientX, y: clientY } = scene.pixel(0, 1, 0);
    const init = { clientX, clientY, pointerId: 77, bubbles: true };
    scene.root().gl.domElement.dispatchEvent(new PointerEvent('pointerdown', init));
    expect(cursorOf(scene)).toBe('grabbing');
    await expectInputTakesFocus();
    await drag(mouse, scene.pixel(0, 1, 0), scene.pixel(2, 1, 0));
    expectAt(scene.body('crate').getPosition(), [2, 0.5, 0], PIXEL);
  });
});

describe("in drei's components", () => {
  test('<RenderTexture>: it follows the pointer on the picture, and waits while that is off it', async () => {
    const inner = createRef<Camera>();
    const onCommit = vi.fn();
    const scene = await mount(
      <mesh position-x={1}>
        <planeGeometry args={[6, 6]} />
        <meshBasicMaterial>
          <RenderTexture attach="map" width={64} height={64} samples={0}>
            <PerspectiveCamera
              ref={inner}
              makeDefault
              manual
              aspect={1}
              position={[0, 10, 0]}
              rotation-x={-Math.PI / 2}
            />
            <Draggable onCommit={onCommit}>
              <Crate />
            </Draggable>
          </RenderTexture>
        </meshBasicMaterial>
      </mesh>,
      { camera: [3, 2, 11] },
    );
    const pixel = (...point: Triple): Pixel => {
      const { x, y } = new Vector3(...point).project(inner.current!);
      return scene.pixel(1 + 3 * x, 3 * y, 0);
    };
    await drag(mouse, pixel(0, 1, 0), pixel(2, 1, -3), scene.pixel(-5, 0, 0));
    expectAt(onCommit.mock.lastCall![0].position, [2, 0.5, -3], 2 * PIXEL);
  });

  test('<Instance>: it moves, and is drawn where it is', async () => {
    const instances = createRef<InstancedMesh>();
    const scene = await mount(
      <Instances ref={instances} limit={2}>
        <boxGeometry />
        <meshBasicMaterial />
        {['other', 'crate'].map((name, i) => (
          <Draggable key={name} ring={false}>
            <Body name={name} type="kinematic" shape={box([1, 1, 1])} position={[3 * i - 3, 0.5, 0]}>
              <Instance />
            </Body>
          </Draggable>
        ))}
      </Instances>,
    );
    const drawn = (): Vector3 =>
      new Vector3().setFromMatrixPosition(instances.current!.getMatrixAt(1, new Matrix4()));
    await drag(mouse, scene.pixel(0, 1, 0), scene.pixel(2, 1, -1));
    expectAt(scene.body('crate').getPosition(), [2, 0.5, -1], PIXEL);
    expectAt(drawn(), [2, 0.5, -1], PIXEL);
    await mouse.down(scene.pixel(2, 1, -1));
    await mouse.move(scene.pixel(0, 1, 2));
    await frames();
    expectAt(drawn(), [0, 0.5, 2], PIXEL);
    await type('{Escape}');
    await frames();
    expectAt(drawn(), [2, 0.5, -1], PIXEL);
    expectAt(scene.body('other').getPosition(), [-3, 0.5, 0]);
    const { info } = scene.root().gl;
    const { frame } = info.render;
    await frames(4);
    expect(info.render.frame, 'frames drawn at rest').toBe(frame);
  });

  test.each(POINTERS)('<View>: a %s drags, also beyond the edge of the view', async (_, pointer) => {
    const [track] = addElement('button', 'left:230px;top:60px;width:200px;height:200px;z-index:1');
    const inner = createRef<Camera>();
    const onCommit = vi.fn();
    await mount(
      <View track={{ current: track }}>
        <PerspectiveCamera
          ref={inner}
          makeDefault
          manual
          aspect={1}
          position={[0, 10, 0]}
          rotation-x={-Math.PI / 2}
        />
        <Draggable onCommit={onCommit}>
          <Crate />
        </Draggable>
      </View>,
    ).then(({ root }) => root().events.connect!(document.body));
    await frames(4);
    const pixel = (...point: Triple): Pixel => {
      const { x, y } = new Vector3(...point).project(inner.current!);
      return { x: 330 + 100 * x, y: 160 - 100 * y };
    };
    await drag(pointer, pixel(0, 1, 0), pixel(1, 1, 0), pixel(-5, 1, 1));
    expectAt(onCommit.mock.lastCall![0].position, [-5, 0.5, 1], 2 * PIXEL);
  });
});

describe('the cursor', () => {
  test.each(['canvas', 'wrapper'])(
    "the %s's own comes back after a hover, a drag and unmounting",
    async (where) => {
      const scene = await draggable();
      const { gl, events } = scene.root();
      const element: HTMLElement = where === 'canvas' ? gl.domElement : events.connected;
      const away = scene.pixel(-3, 0, 0);
      await mouse.move(away);
      element.style.cursor = 'crosshair';
      await mouse.move(scene.pixel(0, 1, 0));
      expect(cursorOf(scene)).toBe('grab');
      await mouse.move(away);
      expect(cursorOf(scene)).toBe('crosshair');
      await mouse.down(scene.pixel(0, 1, 0));
      expect(cursorOf(scene)).toBe('grabbing');
      await mouse.up();
      await mouse.move(away);
      expect(cursorOf(scene)).toBe('crosshair');
      await mouse.move(scene.pixel(0, 1, 0));
      await scene.render(null);
      expect(cursorOf(scene)).toBe('crosshair');
    },
  );

  test('one that the app sets during a hover stays', async () => {
    const scene = await draggable();
    await mouse.move(scene.pixel(0, 1, 0));
    scene.root().events.connected.style.cursor = 'wait';
    await mouse.move(scene.pixel(0.2, 1, 0));
    await mouse.move(scene.pixel(-3, 0, 0));
    expect(cursorOf(scene)).toBe('wait');
  });
});

describe('a press that began on a button', () => {
  function Holder({
    ref,
    onEnd,
  }: {
    ref: RefObject<PointerCapture | null>;
    onEnd: (lifted: boolean) => void;
  }): null {
    const canvas = useDragCanvas();
    const capture = useMemo(() => new PointerCapture(canvas, onEnd), [canvas, onEnd]);
    useImperativeHandle(ref, () => capture);
    useLayoutEffect(() => {
      const connection = new AbortController();
      capture.connect(window, connection.signal);
      return () => connection.abort();
    }, [capture]);
    return null;
  }

  /** Nothing listens until `start` mounts a holder, as an app mounts a new product. */
  async function catalogue(style = '') {
    const scene = await mount(orbit);
    const [button, at] = addElement('button', `touch-action:none;${style}`);
    const [onEnd, onClick] = [vi.fn(), vi.fn()];
    const moves: (Omit<PointerMove, 'ray'> & { floor: Vector3 })[] = [];
    let down: PointerEvent;
    button.addEventListener('pointerdown', (event) => (down = event));
    button.addEventListener('click', onClick);
    const start = async (
      wrap = (event: PointerEvent): PointerEvent | { nativeEvent: PointerEvent } => event,
    ) => {
      const ref = createRef<PointerCapture>();
      await scene.render(
        [orbit, <Holder ref={ref} onEnd={onEnd} key="holder" />].map((child, i) => (
          <group key={i}>{child}</group>
        )),
      );
      onEnd.mockClear();
      return ref.current!.takeFromPage(wrap(down), ({ ray, ...move }) =>
        moves.push({ ...move, floor: ray.at(-ray.origin.y / ray.direction.y, new Vector3()) }),
      );
    };
    return { scene, button, at, start, moves, onEnd, onClick };
  }

  describe.each(POINTERS)('by a %s', (_, pointer) => {
    test.each(['stays', 'is removed before', 'is removed after'])(
      'is followed onto the canvas: the button %s',
      async (fate) => {
        const { scene, button, at, start, moves, onEnd, onClick } = await catalogue();
        await pointer.down(at);
        if (fate === 'is removed before') button.remove();
        expect(await start((nativeEvent) => ({ nativeEvent }))).toBe(true);
        if (fate === 'is removed after') button.remove();
        await pointer.move({ x: at.x - 60, y: at.y });
        expect(moves.at(-1)).toMatchObject({ isStill: false, isOverCanvas: false });
        await pointer.move(scene.pixel(2, 0, -1));
        expect(moves.at(-1)!.isOverCanvas).toBe(true);
        expectAt(moves.at(-1)!.floor, [2, 0, -1], PIXEL);
        await pointer.up();
        expect(onEnd.mock.calls).toEqual([[true]]);
        expect(onClick).not.toHaveBeenCalled();
        await expectPageUnharmed(scene);
      },
    );

    test('is not taken once it is lifted', async () => {
      const { scene, at, start } = await catalogue();
      await drag(pointer, at);
      expect(await start()).toBe(false);
      await expectPageUnharmed(scene);
    });

    test('is still a click if it does not move', async () => {
      const { at, start, onEnd, onClick } = await catalogue();
      await pointer.down(at);
      await start();
      await pointer.up();
      expect(onEnd.mock.calls).toEqual([[true]]);
      await expect.poll(() => onClick).toHaveBeenCalledOnce();
    });

    test('is found where it went before it was taken', async () => {
      const { scene, at, start, moves } = await catalogue();
      await pointer.down(at);
      await pointer.move(scene.pixel(2, 0, -1));
      await start();
      await pointer.up();
      expectAt(moves.at(-1)!.floor, [2, 0, -1], PIXEL);
    });

    test('is not over the canvas while it is over a panel in front', async () => {
      const { scene, at, start, moves } = await catalogue('left:40px');
      await pointer.down(at);
      await start();
      await pointer.move({ x: at.x + 25, y: at.y });
      expect(moves.at(-1)!.isOverCanvas).toBe(false);
      await pointer.move(scene.pixel(0, 0, 0));
      expect(moves.at(-1)!.isOverCanvas).toBe(true);
    });
  });

  test.each(['button', 'picture'])(
    'in a list that scrolls, a finger on the %s drags sideways and scrolls upwards',
    async (on) => {
      const { button, at, start, onEnd } = await catalogue('touch-action:pan-y');
      if (on === 'picture')
        button.appendChild(document.createElement('b')).style.cssText = 'position:absolute;inset:0';
      for (const [x, y, lifted] of [
        [-1, 0, true],
        [0, -1, false],
      ] as const) {
        await finger.down(at);
        await start();
        for (const step of [20, 40, 60]) await finger.move({ x: at.x + x * step, y: at.y + y * step });
        await finger.up();
        expect(onEnd.mock.calls).toEqual([[lifted]]);
      }
    },
  );

  test('is called off by Escape', async () => {
    const { scene, at, start, onEnd } = await catalogue();
    await mouse.down(at);
    await start();
    await mouse.move(scene.pixel(0, 0, 0));
    await type('{Escape}');
    await mouse.up();
    expect(onEnd.mock.calls).toEqual([[false]]);
    await expectPageUnharmed(scene);
  });

  test('must be a pointer event', async () => {
    const { start } = await catalogue();
    await expect(start()).rejects.toThrow('only from a pointer event');
  });
});
