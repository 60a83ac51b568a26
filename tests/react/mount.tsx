import { type RootState, useStore } from '@react-three/fiber';
import Renderer from '@react-three/test-renderer';
import { createRef, type ReactElement, type ReactNode, type RefObject, use } from 'react';
import {
  Box,
  type BoxProps,
  ConvexHull,
  type PhysicsWorld,
  type RigidBody,
  type Vector,
  World,
  type WorldProps,
} from 'react-three-bodies';
import { type Object3D, Vector3 } from 'three';
import { afterEach, beforeEach, expect, onTestFinished, vi } from 'vitest';

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

let logged: string[] = [];

beforeEach(() => {
  logged = [];
  for (const level of ['warn', 'error'] as const) {
    vi.spyOn(console, level).mockImplementation((...args: unknown[]) => {
      const message = args.join(' ');
      // fiber and three say these on every mount under Node.
      if (!/THREE\.Clock|Multiple instances/.test(message)) logged.push(message);
    });
  }
});

afterEach(() => {
  vi.restoreAllMocks();
  expect(logged, 'messages that the test did not take').toEqual([]);
});

/** The warnings and errors so far. A test fails if it leaves any untaken. */
export function takeMessages(): string[] {
  return logged.splice(0);
}

export interface App {
  scene: Object3D;
  state(): RootState;
  update(element: ReactNode): Promise<void>;
  unmount(): Promise<void>;
  /** Plays frames of `delta` seconds, then lets React commit. */
  frames(count: number, delta?: number): Promise<void>;
}

/** Mounts an element in a headless canvas, until the test ends. */
export async function mount(
  element: ReactNode,
  options?: Parameters<typeof Renderer.create>[1],
): Promise<App> {
  let getState!: () => RootState;
  function Canvas({ children }: { children: ReactNode }): ReactNode {
    getState = useStore().getState;
    return children;
  }
  const root = await Renderer.create(<Canvas>{element}</Canvas>, options);
  let isMounted = true;
  const unmount = async (): Promise<void> => {
    if (isMounted) await root.unmount();
    isMounted = false;
  };
  onTestFinished(unmount);
  return {
    scene: root.scene.instance,
    state: () => getState(),
    update: (next) => root.update(<Canvas>{next}</Canvas>),
    unmount,
    frames: (count, delta = 1 / 60) =>
      Renderer.act(async () => {
        for (let i = 0; i < count; i++) {
          for (const { ref } of getState().internal.subscribers) ref.current(getState(), delta);
        }
      }),
  };
}

export interface WorldApp extends App {
  world: PhysicsWorld;
  /** Renders new children, or new props too, in the same `<World>`. */
  show(children: ReactNode, props?: WorldProps): Promise<void>;
}

export async function mountWorld(children: ReactNode, props: WorldProps = {}): Promise<WorldApp> {
  const ref = createRef<PhysicsWorld>();
  const scene = (content: ReactNode, next = props): ReactElement => (
    <World ref={ref} {...next}>
      {content}
    </World>
  );
  const app = await mount(scene(children));
  return { ...app, world: ref.current!, show: (content, next) => app.update(scene(content, next)) };
}

export const NO_GRAVITY: WorldProps = { gravity: [0, 0, 0] };

/** A ref that the test reads only while it is filled. */
export function filledRef<T = RigidBody>(): RefObject<T> {
  return createRef() as RefObject<T>;
}

export function drawnAt(body: RigidBody): Vector3 {
  return body.object.getWorldPosition(new Vector3());
}

export function expectAt(actual: Vector, expected: Vector | number[], tolerance = 1e-9): void {
  const goal = Array.isArray(expected) ? new Vector3(...expected) : expected;
  expect(new Vector3().copy(actual).distanceTo(goal), JSON.stringify({ actual, goal })).toBeLessThan(
    tolerance,
  );
}

/** A component that suspends until `finish` is called. */
export function loading(): { Wait(props: { children?: ReactNode }): ReactNode; finish(): Promise<void> } {
  let resolve!: () => void;
  const promise = new Promise<void>((done) => (resolve = done));
  return {
    Wait: ({ children }) => (use(promise), children),
    finish: () => Renderer.act(async () => resolve()),
  };
}

export function Floor(props: BoxProps): ReactElement {
  return <Box name="floor" type="fixed" args={[20, 1, 20]} position={[0, -0.5, 0]} {...props} />;
}

/** A floor and two bodies whose motion shows the smallest difference. */
export function Tumbling({ height = 3 }: { height?: number }): ReactElement {
  return (
    <>
      <Floor />
      <Box
        position={[0, height, 0]}
        rotation={[0.3, 0.2, 0.1]}
        linearVelocity={[1, 0, 0]}
        userData={{ a: [1] }}
      />
      <ConvexHull points={[-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 1, 0]} position={[0.2, 1, 0]} />
    </>
  );
}

/** The hash of a scene that has simply run for so many steps. */
export async function hashAfter(steps: number, children: ReactNode = <Tumbling />): Promise<unknown> {
  const { world, frames } = await mountWorld(children);
  await frames(steps);
  expect(world.stepCount).toBe(steps);
  return world.hash();
}
