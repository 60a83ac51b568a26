/** A small room on a real canvas, for the gesture tests. */
import { Canvas, type RootState, type ThreeElements } from '@react-three/fiber';
import { createRef, StrictMode, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import {
  Box,
  World,
  type PhysicsWorld,
  type RigidBody,
  type Vector,
  type WorldProps,
} from 'react-three-bodies';
import { Vector3 } from 'three';
import { expect, onTestFinished } from 'vitest';
import { userEvent } from 'vitest/browser';
import { finger, frames, mouse, pen, type Pixel } from './input.js';

export type Triple = [number, number, number];

export interface Scene {
  root: () => RootState;
  world: PhysicsWorld;
  body(name: string): RigidBody;
  /** Where a point of the world is on the screen. */
  pixel(x: number, y: number, z: number): Pixel;
  render(children: ReactNode): Promise<void>;
}

interface SceneOptions {
  /** Default: paused. */
  world?: WorldProps;
  /** It looks at the origin. */
  camera?: Triple;
  orthographic?: boolean;
  /** The props of a group around the world. */
  parent?: ThreeElements['group'];
}

/** Mounts in StrictMode and draws only on demand, the harder case of each. */
export async function mount(children: ReactNode, options: SceneOptions = {}): Promise<Scene> {
  const { world = { paused: true }, camera: position = [0, 9, 7], orthographic, parent } = options;
  const size = Math.hypot(...position);
  const camera = { position, fov: 40, near: size / 100, far: size * 10, zoom: orthographic ? 40 : 1 };
  const host = document.body.appendChild(document.createElement('div'));
  host.style.cssText = 'position:absolute;left:30px;top:20px;width:480px;height:320px';
  const page = createRoot(host);
  const worldRef = createRef<PhysicsWorld>();
  let root!: () => RootState;
  onTestFinished(async () => {
    await mouse.up();
    await pen.up();
    await finger.up();
    page.unmount();
    host.remove();
  });

  const render = async (content: ReactNode): Promise<void> => {
    page.render(
      <StrictMode>
        <Canvas
          frameloop="demand"
          dpr={0.25}
          gl={{ antialias: false }}
          camera={camera}
          orthographic={orthographic}
          onCreated={({ get }) => (root = get)}
        >
          <group {...parent}>
            <World ref={worldRef} {...world}>
              {content}
            </World>
          </group>
        </Canvas>
      </StrictMode>,
    );
    await expect.poll(() => worldRef.current && root, { timeout: 20_000, interval: 10 }).toBeTruthy();
    await frames(4);
  };
  await render(children);

  return {
    root,
    world: worldRef.current!,
    body: (name) => worldRef.current!.bodies.find((body) => body.name === name)!,
    pixel(...point) {
      const { x, y } = new Vector3(...point).project(root().camera);
      const { left, top, width, height } = host.getBoundingClientRect();
      return { x: left + ((1 + x) * width) / 2, y: top + ((1 - y) * height) / 2 };
    },
    render,
  };
}

/** An unlit box. Default: a kinematic metre cube called 'crate', standing on y = 0. */
export function Crate({ children, ...props }: ComponentProps<typeof Box>): ReactElement {
  return (
    <Box name="crate" type="kinematic" position={[0, 0.5, 0]} {...props}>
      <meshBasicMaterial />
      {children}
    </Box>
  );
}

/** A floor, an 18 mm wall whose near face is x = 2, and another whose near face is z = -2. */
export function Room(): ReactElement {
  return (
    <>
      <Crate name="floor" type="fixed" args={[40, 1, 40]} position={[0, -0.5, 0]} />
      <Crate name="wall" type="fixed" args={[0.018, 3, 40]} position={[2.009, 1.5, 0]} />
      <Crate name="back" type="fixed" args={[40, 3, 0.018]} position={[0, 1.5, -2.009]} />
    </>
  );
}

/** By default to 0.2 mm, which is twice what placement counts as touching. */
export function expectAt(actual: Vector | readonly number[], expected: Triple, tolerance = 2e-4): void {
  const found = 'x' in actual ? [actual.x, actual.y, actual.z] : actual;
  expect(Math.hypot(...expected.map((value, i) => value - found[i])), `found ${found}`).toBeLessThan(
    tolerance,
  );
}

/** How far a body is turned about Y. */
export function degreesOf(body: RigidBody): number {
  const { x, z } = new Vector3(0, 0, 1).applyQuaternion(body.getQuaternion());
  return (Math.atan2(x, z) * 180) / Math.PI;
}

/** Real keys, in Testing Library's notation: `{a>}` holds a key and `{/a}` lets it go. */
export async function type(keys: string): Promise<void> {
  await userEvent.keyboard(keys);
  await frames();
}

export const names = (bodies: readonly RigidBody[]): string[] => bodies.map(({ name }) => name);
