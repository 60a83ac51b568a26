import { _roots } from '@react-three/fiber';
import { createRoot } from 'react-dom/client';
import { Vector3 } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { page } from 'vitest/browser';
import '../../../stories/look/look.css';
import meta from '../../../stories/configurator/packing.stories.js';
import { drag, frames, mouse, type Pixel } from './input.js';
import { expectAt, type } from './scene.js';

const PATIENT = { timeout: 20_000 };
/** The height of each good's top, where it is pressed. */
const TOPS = { Biscuits: 60, Honey: 82, Jam: 82, Tea: 75, Pasta: 50, Chocolate: 40 };
type Name = keyof typeof TOPS;

async function openPuzzle(padding = meta.args.padding) {
  const host = document.body.appendChild(document.createElement('div'));
  const app = createRoot(host);
  onTestFinished(() => (app.unmount(), host.remove()));
  app.render(<meta.component {...meta.args} padding={padding} />);
  await expect.poll(() => host.querySelector('[data-clearance]'), PATIENT).toBeTruthy();
  const canvas = host.querySelector('canvas')!;
  const { scene, camera, gl } = _roots.get(canvas)!.store.getState();
  // The story's own test looks at the picture. Here it would only be slow.
  gl.render = () => scene.updateMatrixWorld();

  const positionOf = (name: Name): Vector3 => scene.getObjectByName(name)!.position;
  const pixel = (...point: number[]): Pixel => {
    const { x, y } = new Vector3(...point).project(camera);
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { x: left + ((1 + x) * width) / 2, y: top + ((1 - y) * height) / 2 };
  };
  const move = async (name: Name, x: number, z: number, keys?: string): Promise<void> => {
    const from = positionOf(name);
    await mouse.down(pixel(from.x, TOPS[name], from.z));
    await mouse.move(pixel(x, TOPS[name], z));
    if (keys) await type(keys);
    await mouse.up();
    await frames();
  };
  const packTheRest = async (): Promise<void> => {
    await move('Tea', -90, 70, 'r');
    await move('Pasta', 15, 0, 'r');
    await move('Chocolate', 65, 0);
  };
  const status = (): string => host.querySelector('[role=status]')!.textContent;
  return { host, pixel, positionOf, move, packTheRest, status };
}

test('the puzzle states its goal, and is finished only with the jars apart', async () => {
  const { host, move, packTheRest, status } = await openPuzzle();
  expect(host.textContent).toContain('Fit all 6 goods in the carton, with the jars 30 mm apart.');
  await move('Jam', 130, 20);
  await packTheRest();
  await expect.poll(status).toMatch(/6 of 6 in the carton\s+The jars are too close/);
  await move('Jam', 130, 30);
  await expect.poll(() => status().trim()).toBe('Packed and ready to ship');
  expect(host.querySelector('[data-clearance=kept]')).toBeTruthy();
  await page.getByRole('button', { name: 'Start again' }).click();
  await expect.poll(status).toContain('3 of 6');
});

test('it can be finished with the most padding on offer', async () => {
  const { move, packTheRest, status } = await openPuzzle(80);
  await move('Jam', 130, 80);
  await packTheRest();
  await expect.poll(() => status().trim()).toBe('Packed and ready to ship');
});

test('a good that is dropped or nudged off the bench goes back', async () => {
  const { pixel, positionOf, move, status } = await openPuzzle();
  await move('Tea', -470, 20);
  expectAt(positionOf('Tea'), [-290, 0, 20]);
  expect(status()).toContain('Tea would fall off the bench');
  await move('Tea', -360, 20);
  expectAt(positionOf('Tea'), [-360, 0, 20]);
  expect(status()).not.toContain('would fall');

  await drag(mouse, pixel(-40, TOPS.Pasta, 250));
  await type('{Shift>}{ArrowDown}{/Shift}');
  expectAt(positionOf('Pasta'), [-40, 0, 250]);
  expect(status()).toContain('Pasta would fall off the bench');
});
