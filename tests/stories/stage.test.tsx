import { useThree } from '@react-three/fiber';
import { composeStory, type StoryObj } from '@storybook/react-vite';
import { createRef, use } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { Box, Sphere, useWorld, type PhysicsWorld, type RigidBody } from 'react-three-bodies';
import { waitForStep, type PhysicsParameters } from 'react-three-bodies/storybook';
import type { Camera, Mesh } from 'three';
import { beforeEach, describe, expect, test } from 'vitest';
import { page as screen, userEvent } from 'vitest/browser';
import { show, useStoryPage } from './story-page.js';

const page = useStoryPage();
const ball = createRef<RigidBody>();
const mesh = createRef<Mesh>();
const seen = { world: {} as PhysicsWorld, camera: {} as Camera, renders: 0, drawnY: NaN };

const HEIGHT = 5;
const fallen = (step: number): number => 0.5 * 9.81 * (step / 60) ** 2;

function Fall() {
  Object.assign(seen, {
    world: useWorld(),
    camera: useThree((state) => state.camera),
    renders: seen.renders + 1,
  });
  return (
    <>
      <Box type="fixed" args={[4, 1, 4]} position={[0, -0.5, 0]} />
      <Sphere
        ref={mesh}
        bodyRef={ball}
        args={[0.5]}
        position={[0, HEIGHT, 0]}
        frustumCulled={false}
        onAfterRender={() => (seen.drawnY = mesh.current!.position.y)}
      />
    </>
  );
}

const showFall = (physics: PhysicsParameters = {}): Promise<void> =>
  show({ render: () => <Fall />, parameters: { physics } }, page.element);
const button = (name: string) => screen.getByRole('button', { name, exact: true });
const stepCount = () => expect.poll(() => seen.world.stepCount, { timeout: 20_000 });

async function frames(count: number): Promise<void> {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

beforeEach(() => {
  page.element.classList.add('with-toolbar');
  Object.assign(seen, { world: {}, renders: 0, drawnY: NaN });
});

describe('waitForStep', () => {
  test('resolves once the step is drawn, forwards and backwards, and holds it', async () => {
    await showFall();
    for (const step of [40, 10, 0, 50]) {
      await waitForStep(step);
      expect(seen.drawnY).toBeCloseTo(HEIGHT - fallen(step), 1);
      await frames(3);
      expect(seen.world.stepCount).toBe(step);
    }
    await waitForStep('settled');
    expect(ball.current!.sleeping).toBe(true);
    expect(seen.drawnY).toBeCloseTo(0.5, 1);
  });

  test('gives the same state however long the world ran first', async () => {
    await showFall({ world: { atStep: 0 } });
    await waitForStep(70);
    const hash = seen.world.hash();
    await button('Play').click();
    await stepCount().toBeGreaterThan(75);
    await waitForStep(70);
    expect(seen.world.hash()).toBe(hash);
  });

  test('waits for a story that is still loading', async () => {
    const loading = new Promise((resolve) => setTimeout(resolve, 1000));
    function Slow() {
      use(loading);
      return <Fall />;
    }
    await show({ render: () => <Slow /> }, page.element);
    await waitForStep(30);
    expect(seen.drawnY).toBeCloseTo(HEIGHT - fallen(30), 1);
  });

  test('works when sent to a page as text', async () => {
    await showFall();
    await (new Function(`return ${waitForStep}`)() as typeof waitForStep)(20);
    expect(seen.world.stepCount).toBe(20);
  });

  test('says what is wrong', async () => {
    await expect(waitForStep(1, { timeout: 50 })).rejects.toThrow(/no stage.*withPhysics/);
    await expect(waitForStep(1, { timeout: NaN })).rejects.toThrow(/timeout must be/);
    const never = new Promise(() => {});
    const Stuck = (): null => use(never) as null;
    await show({ render: () => <Stuck /> }, page.element);
    await expect(waitForStep(-1)).rejects.toThrow(/step.* must be a whole number.*-1/);
    await expect(waitForStep(1, { timeout: 300 })).rejects.toThrow(/Step 1 was not drawn/);
  });
});

describe('the toolbar', () => {
  test('pauses, steps both ways, scrubs and restarts, and never renders the story', async () => {
    await showFall();
    await stepCount().toBeGreaterThan(3);
    const { renders } = seen;
    await button('Pause').click();
    await frames(3);
    const paused = seen.world.stepCount;
    await frames(5);
    expect(seen.world.stepCount).toBe(paused);
    await expect.element(screen.getByText(`step ${paused}`)).toBeVisible();

    await button('Step forward').click();
    await stepCount().toBe(paused + 1);
    await button('Step back').click();
    await button('Step back').click();
    await stepCount().toBe(paused - 1);

    screen.getByRole('slider').element().focus();
    await userEvent.keyboard('{End}');
    await stepCount().toBeGreaterThanOrEqual(600);
    await userEvent.keyboard('{Home}{ArrowRight}');
    await stepCount().toBe(1);
    expect(ball.current!.getPosition().y).toBeCloseTo(HEIGHT, 2);
    expect(seen.renders).toBe(renders);

    const { world } = seen;
    await button('Restart').click();
    await expect.poll(() => seen.world !== world, { timeout: 20_000 }).toBe(true);
    expect(seen.world.stepCount).toBe(0);
  });

  test('switches the overlay', async () => {
    await showFall({ debug: true, world: { atStep: 'settled' } });
    await expect.element(button('contacts')).toHaveAttribute('aria-pressed', 'true');
    await button('stats').click();
    await expect.element(screen.getByText(/awake/i)).toBeVisible();
    await waitForStep('settled', { debug: false });
    await expect.element(screen.getByText(/awake/i)).not.toBeInTheDocument();
    await expect.element(button('contacts')).toHaveAttribute('aria-pressed', 'false');
  });
});

describe('parameters.physics', () => {
  test('sets up the world, and the camera in its units', async () => {
    await showFall({ world: { unitsPerMeter: 1000, gravity: [0, 0, 0] } });
    await waitForStep(30);
    expect(seen.drawnY).toBe(HEIGHT);
    expect(seen.camera.position.y).toBeCloseTo(4000);
  });

  test('gives a canvas with no world, or nothing at all', async () => {
    let isDrawn = false;
    const render = () => <mesh frustumCulled={false} onAfterRender={() => (isDrawn = true)} />;
    await show({ render, parameters: { physics: { world: false } } }, page.element);
    await waitForStep(0);
    expect(isDrawn).toBe(true);
    expect(page.element.querySelector('button')).toBeNull();

    await show({ render: () => <p>plain</p>, parameters: { physics: false } }, page.element);
    expect(page.element.innerHTML).toBe('<p>plain</p>');
  });

  test.each([true, false])('restartOnArgs: %s', async (restartOnArgs) => {
    const story: StoryObj = { render: () => <Fall />, parameters: { physics: { restartOnArgs } } };
    const Story = composeStory(story, { title: 'Test' }) as (args: { size: number }) => React.ReactNode;
    const root = createRoot(page.element);
    root.render(<Story size={1} />);
    await waitForStep(5);
    const { world } = seen;
    flushSync(() => root.render(<Story size={2} />));
    await waitForStep(5);
    expect(seen.world !== world).toBe(restartOnArgs);
    root.unmount();
  });
});
