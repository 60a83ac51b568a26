import { _roots } from '@react-three/fiber';
import type { RigidBody } from 'react-three-bodies';
import { afterEach, expect, test, vi } from 'vitest';
import { page as screen, userEvent } from 'vitest/browser';
import { WorldDriver } from '../../src/three/driver/world-driver.js';
import { finger, type Pixel } from '../browser/configurator/input.js';
import { allStories, useStoryPage } from './story-page.js';

const PATIENT = { timeout: 40_000, interval: 10 };

const page = useStoryPage();
let drivers: WorldDriver[] = [];

const player = (): RigidBody | undefined =>
  drivers.at(-1)?.world.bodies.find(({ name }) => name === 'player');
const place = (axis: 'x' | 'y' | 'z') => expect.poll(() => player()?.getPosition()[axis], PATIENT);
const status = () => expect.poll(() => page.element.querySelector('[role=status]')?.textContent, PATIENT);

function middleOf(selector: string): Pixel {
  const { left, top, width, height } = page.element.querySelector(selector)!.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

async function open(): Promise<void> {
  drivers = vi.spyOn(WorldDriver.prototype, 'configure').mock.contexts as WorldDriver[];
  const { story } = allStories().find((it) => it.story.id === 'scenes-playground--playground')!;
  await story.run({ canvasElement: page.element });
  await place('z').toBe(4);
  // The story's own test looks at the picture. Here it would only be slow.
  const { gl, scene, camera } = _roots.get(page.element.querySelector('canvas')!)!.store.getState();
  gl.render = () => [scene, camera].forEach((it) => it.updateMatrixWorld());
}

afterEach(async () => {
  await finger.up();
  await screen.viewport(800, 500);
});

test('the keys take the player up the stairs and into the air, and it can start again', async () => {
  await open();
  await userEvent.keyboard('{ArrowUp>}');
  await status().toBe('On the terrace');
  // It stands on the terrace's edge before it is all the way up.
  await place('z').toBeLessThan(-4.1);
  await userEvent.keyboard('{/ArrowUp}');
  await place('y').toBeCloseTo(2.5, 4);
  await userEvent.keyboard(' ');
  await place('y').toBeGreaterThan(3);
  await screen.getByRole('button', { name: 'Start again' }).click();
  await place('z').toBe(4);
  await status().toBe('On the floor');
  await userEvent.keyboard('{ArrowDown} ');
  await place('y').toBeGreaterThan(1.5);
});

test('one finger steers while another jumps', async () => {
  await screen.viewport(390, 760);
  await open();
  const stick = middleOf('.stick');
  const left = { x: stick.x - 50, y: stick.y };
  await finger.down(stick);
  await finger.move(left);
  await place('x').toBeLessThan(-0.5);
  await finger.down(left, middleOf('.gamepad button'));
  await place('y').toBeGreaterThan(1.5);
  await finger.up();
  await expect.poll(() => player()!.getLinearVelocity().x, PATIENT).toBeGreaterThan(-2);
});
