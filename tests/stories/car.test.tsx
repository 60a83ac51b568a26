import { _roots } from '@react-three/fiber';
import type { RigidBody } from 'react-three-bodies';
import { Vector3 } from 'three';
import { afterEach, expect, test, vi } from 'vitest';
import { page as screen, userEvent } from 'vitest/browser';
import { WorldDriver } from '../../src/three/driver/world-driver.js';
import { finger, frames, type Pixel } from '../browser/configurator/input.js';
import { allStories, useStoryPage } from './story-page.js';

const PATIENT = { timeout: 40_000 };

const page = useStoryPage();
let drivers: WorldDriver[] = [];

const car = (): RigidBody => drivers.at(-1)!.world.bodies.find(({ name }) => name === 'car')!;
const view = () => _roots.get(page.element.querySelector('canvas')!)!.store.getState();
const soon = <T,>(read: () => T) => expect.poll(read, PATIENT);
const status = () => soon(() => page.element.querySelector('[role=status]')?.textContent);
const uprightness = () => new Vector3(0, 1, 0).applyQuaternion(car().getQuaternion()).y;
const speed = () => car().getLinearVelocity(new Vector3()).length();

function middleOf(selector: string, right = 0, up = 0): Pixel {
  const { left, top, width, height } = page.element.querySelector(selector)!.getBoundingClientRect();
  return { x: left + width / 2 + right, y: top + height / 2 - up };
}

async function open(): Promise<void> {
  drivers = vi.spyOn(WorldDriver.prototype, 'configure').mock.contexts as WorldDriver[];
  const { story } = allStories().find((it) => it.story.id === 'scenes-car-on-hills--car-on-hills')!;
  await story.run({ canvasElement: page.element });
  await soon(() => drivers.length > 0 && !!car()).toBe(true);
  // The story's own test looks at the picture. Here it would only be slow.
  view().gl.render = () => {};
}

afterEach(async () => {
  await finger.up();
  await screen.viewport(800, 500);
});

test('keys drive the car through the crates with the camera behind, brake it and right it', async () => {
  await open();
  await userEvent.keyboard('{ArrowUp>}');
  await status().toMatch(/down: [1-9]/);
  await userEvent.keyboard('{/ArrowUp}{Space>}');
  await soon(speed).toBeLessThan(0.1);
  await userEvent.keyboard('{/Space}');
  expect(view().camera.position.z - car().getPosition().z).toBeCloseTo(9, 0);
  car().set({ position: [0, 0.8, 0], quaternion: [0, 0, 1, 0] });
  await frames();
  await userEvent.keyboard('r');
  expect(uprightness()).toBeGreaterThan(0.99);
});

test('one finger steers and another brakes, and the buttons right the car and start again', async () => {
  await screen.viewport(390, 760);
  await open();
  const stick = middleOf('.stick', 30, 30);
  await finger.down(stick);
  await soon(() => car().getPosition().x).toBeGreaterThan(1);
  await finger.down(stick, middleOf('.gamepad button'));
  await soon(speed).toBeLessThan(0.1);
  await finger.up();
  car().set({ quaternion: [0, 0, 1, 0] });
  await screen.getByRole('button', { name: 'Right the car' }).click();
  expect(uprightness()).toBeGreaterThan(0.99);
  await screen.getByRole('button', { name: 'Start again' }).click();
  await soon(() => car()?.getPosition().x).toBeCloseTo(0);
  // The space bar brakes, and does not press the button again.
  const restarted = car();
  await userEvent.keyboard('{Space}');
  await frames(4);
  expect(restarted.removed).toBe(false);
});
