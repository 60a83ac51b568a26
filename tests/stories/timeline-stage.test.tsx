import { OrthographicCamera } from '@react-three/drei';
import { type RootState, useThree } from '@react-three/fiber';
import { type ReactNode, StrictMode, useState } from 'react';
import { Box, Draggable, Grabbable, type PhysicsWorld, useWorld } from 'react-three-bodies';
import { PhysicsStage, waitForStep } from 'react-three-bodies/storybook';
import { Vector3 } from 'three';
import { afterEach, expect, test } from 'vitest';
import { page as screen } from 'vitest/browser';
import { frames, mouse, type Pixel } from '../browser/configurator/input.js';
import { show, useStoryPage } from './story-page.js';

const page = useStoryPage();
afterEach(() => mouse.up());

const PATIENT = { timeout: 30_000 };
const stages: { world: PhysicsWorld; get(): RootState }[] = [];
const part = (index: number) => screen.getByTestId(`stage ${index}`);
const press = (name: string, index = 0) => part(index).getByRole('button', { name, exact: true }).click();
const crate = (index = 0) => stages[index].world.bodies.find(({ name }) => name === 'crate')!;

function Scene({ index, children }: { index: number; children: ReactNode }) {
  stages[index] = { world: useWorld(), get: useThree((state) => state.get) };
  return (
    <>
      <Box name="floor" type="fixed" args={[9, 1, 9]} position={[0, -0.5, 0]} />
      {children}
    </>
  );
}

async function showStages(...scenes: ReactNode[]): Promise<void> {
  page.element.classList.add('with-toolbar');
  const render = () => (
    <StrictMode>
      {scenes.map((scene, index) => (
        <div key={index} data-testid={`stage ${index}`} style={{ height: 240 }}>
          <PhysicsStage lights={false}>
            <Scene index={index}>{scene}</Scene>
          </PhysicsStage>
        </div>
      ))}
    </StrictMode>
  );
  await show({ render, parameters: { physics: false } }, page.element);
  await waitForStep(0, { within: part(0).element() });
}

async function scrubTo(step: number): Promise<void> {
  await part(0).getByRole('slider').fill(`${step}`);
  await expect.poll(() => stages[0].world.stepCount, PATIENT).toBe(step);
  await frames(3);
}

function pixel(x: number, y: number, z: number): Pixel {
  const { camera, gl } = stages[0].get();
  const at = new Vector3(x, y, z).project(camera);
  const { left, top, width, height } = gl.domElement.getBoundingClientRect();
  return { x: left + ((1 + at.x) * width) / 2, y: top + ((1 - at.y) * height) / 2 };
}

async function drag(from: Pixel, to = from): Promise<void> {
  await mouse.down(from);
  await mouse.move(to);
  await frames();
  await mouse.up();
  await frames();
}

test('a <Draggable> can be moved in the past, once inspecting is off', async () => {
  function Crate() {
    const [position, setPosition] = useState<readonly [number, number, number]>([0, 0.5, 0]);
    return (
      <Draggable onCommit={(pose) => setPosition(pose.position)}>
        <Box name="crate" type="kinematic" position={position} />
      </Draggable>
    );
  }
  const x = () => Math.round(crate().getPosition().x) + 0;
  await showStages(<Crate />);
  await scrubTo(40);
  await drag(pixel(0, 1, 0), pixel(0.2, 1, 0));
  expect(crate().getPosition().x).toBe(0);
  await press('inspect');
  await drag(pixel(0, 1, 0), pixel(2, 1, 0));
  const seen = [x()];
  await scrubTo(20);
  seen.push(x());
  await drag(pixel(0, 1, 0), pixel(-2, 1, 0));
  for (const step of [50, 19, 20]) {
    await scrubTo(step);
    seen.push(x());
  }
  expect(seen).toEqual([2, 0, -2, 0, -2]);
});

test('of two stages, one is inspected through its own camera and restarted, and the other runs on', async () => {
  const falling = (
    <Grabbable>
      <Box name="crate" position={[2, 3, 0]} />
      <OrthographicCamera makeDefault zoom={25} position={[0, 4, 10]} />
    </Grabbable>
  );
  await showStages(falling, falling);
  const panel = screen.getByRole('region', { name: 'Body' });
  await scrubTo(100);
  await drag(pixel(2, 0.5, 0));
  await expect.element(panel).toHaveTextContent(/crate.*asleep/);
  const [first, second] = stages.map(({ world }) => world);
  const { stepCount } = second;
  await press('Restart');
  await expect.poll(() => first.disposed, PATIENT).toBe(true);
  await expect.element(panel).not.toBeInTheDocument();
  await scrubTo(6);
  expect(crate().getLinearVelocity().y).toBeCloseTo(-0.981, 2);
  await expect.poll(() => second.stepCount, PATIENT).toBeGreaterThan(stepCount);
});
