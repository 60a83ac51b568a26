import { _roots } from '@react-three/fiber';
import { createRoot } from 'react-dom/client';
import { overlapsOf, type RigidBody } from 'react-three-bodies';
import { Vector3 } from 'three';
import { expect, onTestFinished, test, vi } from 'vitest';
import { page } from 'vitest/browser';
import { WorldDriver } from '../../../src/three/driver/world-driver.js';
import '../../../stories/look/look.css';
import { RoomPlanner } from '../../../stories/configurator/room-planner.js';
import { drag, frames, mouse, type Pixel } from './input.js';
import { expectAt, type } from './scene.js';

const PATIENT = { timeout: 20_000 };

test('the planner adds in a free spot, widens the table, warns of a blocked door, and undoes it all', async () => {
  const host = document.body.appendChild(document.createElement('div'));
  const app = createRoot(host);
  const drivers = vi.spyOn(WorldDriver.prototype, 'configure').mock.contexts as WorldDriver[];
  onTestFinished(() => (app.unmount(), host.remove()));
  app.render(<RoomPlanner mode="block" unit="cm" tableWidth={1.6} walkway={0.9} />);
  await expect.poll(() => host.querySelector('[data-clearance]'), PATIENT).toBeTruthy();
  const canvas = host.querySelector('canvas')!;
  const { scene, camera, gl } = _roots.get(canvas)!.store.getState();
  // The story's own test looks at the picture. Here it would only be slow.
  gl.render = () => scene.updateMatrixWorld();

  const called = (name: string): RigidBody[] =>
    drivers.at(-1)!.world.bodies.filter((body) => body.name === name);
  const pixel = (...point: number[]): Pixel => {
    const { x, y } = new Vector3(...point).project(camera);
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { x: left + ((1 + x) * width) / 2, y: top + ((1 - y) * height) / 2 };
  };
  const click = async (name: string): Promise<void> => {
    await page.getByRole('button', { name }).click();
    await frames(4);
  };
  const [table] = called('Table');
  const [chair] = called('Chair');
  const { volume } = table.shape;

  await page.getByLabelText('Table width').click();
  await type('{End}');
  await expect.poll(() => table.shape.volume, PATIENT).toBeGreaterThan(1.4 * volume);

  await drag(mouse, pixel(1.03, 0.82, 0.235), pixel(1.9, 0.82, -1.5));
  await expect.poll(() => host.textContent, PATIENT).toContain('Chair blocks the door');

  await click('Add Armchair');
  await click('Add Armchair');
  expect(called('Armchair').map((body) => overlapsOf(body))).toEqual([[], [], []]);

  for (let i = 0; i < 4; i++) await click('Undo');
  await expect.element(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
  expect(called('Armchair')).toHaveLength(1);
  expectAt(chair.getPosition(), [1.03, 0, 0.42], 1e-9);
  expect(table.shape.volume).toBeCloseTo(volume, 9);
  expect(host.textContent).not.toContain('blocks the door');
});
