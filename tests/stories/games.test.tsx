import { _roots } from '@react-three/fiber';
import type { PhysicsWorld, RigidBody } from 'react-three-bodies';
import { Vector3 } from 'three';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { page as screen, userEvent } from 'vitest/browser';
import { WorldDriver } from '../../src/three/driver/world-driver.js';
import { drag, finger, frames, mouse, type Pixel, type Pointer } from '../browser/configurator/input.js';
import { allStories, useStoryPage } from './story-page.js';

const PATIENT = { timeout: 40_000 };
const POINTERS: [string, Pointer][] = [
  ['mouse', mouse],
  ['finger', finger],
];

const page = useStoryPage();
let drivers: WorldDriver[] = [];

const world = (): PhysicsWorld => drivers.at(-1)!.world;
const pieces = (): RigidBody[] => world().bodies.filter(({ type }) => type === 'dynamic');
const at = (body: RigidBody): Vector3 => body.getPosition(new Vector3());
const canvas = (): HTMLCanvasElement => page.element.querySelector('canvas')!;
const view = () => _roots.get(canvas())!.store.getState();
const button = (name: string) => screen.getByRole('button', { name, exact: true });
const status = () => expect.poll(() => page.element.querySelector('[role=status]')?.textContent, PATIENT);

function pixel(point: Vector3): Pixel {
  const { x, y } = point.clone().project(view().camera);
  const { left, top, width, height } = canvas().getBoundingClientRect();
  return { x: left + ((1 + x) * width) / 2, y: top + ((1 - y) * height) / 2 };
}

async function asleep(): Promise<void> {
  await frames(4);
  await expect.poll(() => pieces().length > 0 && pieces().every((it) => it.sleeping), PATIENT).toBe(true);
  await frames(4);
}

async function open(id: string): Promise<void> {
  drivers = vi.spyOn(WorldDriver.prototype, 'configure').mock.contexts as WorldDriver[];
  const { story } = allStories().find((it) => it.story.id === id)!;
  await story.run({ canvasElement: page.element });
  await expect.poll(() => drivers.length, PATIENT).toBeGreaterThan(0);
  // The story's own test looks at the picture. Here it would only be slow.
  const { gl, scene, camera } = view();
  gl.render = () => [scene, camera].forEach((it) => it.updateMatrixWorld());
  await asleep();
}

afterEach(async () => {
  await mouse.up();
  await finger.up();
  await screen.viewport(800, 500);
});

describe('pool', () => {
  const RADIUS = 0.05715 / 2;
  const HEAD_SPOT = new Vector3(-0.635, RADIUS, 0);
  const CORNER = new Vector3(-1.27, RADIUS, 0.635);
  const ball = (number: number): RigidBody => pieces().find(({ name }) => name === `${number}`)!;

  /** Presses in the middle of the table, and pulls back by `pull` metres from the way to `target`. */
  async function shoot(pointer: Pointer, target: Vector3, pull: number): Promise<void> {
    const back = at(ball(0)).sub(target).setY(0).setLength(pull);
    await drag(pointer, pixel(new Vector3()), pixel(back.clone().divideScalar(2)), pixel(back));
  }

  function expectAllOnTheCloth(): void {
    for (const { x, y, z } of pieces().map(at)) {
      expect(y).toBeCloseTo(RADIUS, 3);
      expect(Math.abs(x)).toBeLessThan(1.3);
      expect(Math.abs(z)).toBeLessThan(0.665);
    }
  }

  test('the break scatters the rack, every ball comes to rest, and it can be racked again', async () => {
    await open('scenes-pool--pool');
    const places = () => new Map(pieces().map((it) => [it.name, at(it)]));
    const racked = places();
    const moved = (by: number) => [...places()].filter(([name, to]) => to.distanceTo(racked.get(name)!) > by);
    expect(pieces().map(({ mass }) => mass)).toEqual(Array(16).fill(expect.closeTo(0.17)));

    await button('Break').click();
    await expect.element(button('Break')).toBeDisabled();
    await status().toContain('Rolling');
    await status().toContain('Your shot');
    await asleep();
    expect(moved(0.15).length).toBeGreaterThan(7);
    expectAllOnTheCloth();
    await status().toContain(`${16 - pieces().length} of 15 potted`);

    await button('Rack again').click();
    await asleep();
    await status().toBe('0 of 15 potted. Your shot.');
    expect(pieces()).toHaveLength(16);
    expect(moved(0.001)).toEqual([]);
    await expect.element(button('Break')).toBeEnabled();
  });

  test.each(POINTERS)('a %s pots the cue ball, and it comes back', async (name, pointer) => {
    if (name === 'finger') await screen.viewport(390, 760);
    await open('scenes-pool--pool');
    const potted = ball(0);
    await shoot(pointer, CORNER, 0.25);
    await expect.poll(() => potted.removed, PATIENT).toBe(true);
    expect(at(potted).y).toBeLessThan(-0.1);
    expect(at(potted).setY(RADIUS).distanceTo(CORNER)).toBeLessThan(0.12);
    await status().toBe('0 of 15 potted. Your shot.');
    await asleep();
    expect(at(ball(0)).distanceTo(HEAD_SPOT)).toBeLessThan(0.001);
  });

  test('each of the six pockets takes a ball, which is counted', async () => {
    await open('scenes-pool--pool');
    const pockets = [-1.27, 0, 1.27].flatMap((x) => [-0.635, 0.635].map((z) => new Vector3(x, RADIUS, z)));
    for (const [i, pocket] of pockets.entries()) {
      const out = new Vector3(Math.sign(pocket.x), 0, Math.sign(pocket.z)).normalize();
      ball(i + 1).setPosition(pocket.clone().addScaledVector(out, -0.15));
      ball(0).setPosition(pocket.clone().addScaledVector(out, -0.45));
      await asleep();
      await shoot(mouse, pocket, 0.2);
      await status().toBe(`${i + 1} of 15 potted. Your shot.`);
      await asleep();
      expect(ball(i + 1)).toBeUndefined();
    }
  });

  test('a cue ball comes back beside a ball that lies on its spot', async () => {
    await open('scenes-pool--pool');
    ball(0).setPosition([-0.935, RADIUS, 0.3]);
    ball(7).setPosition(HEAD_SPOT);
    await asleep();
    const potted = ball(0);
    await shoot(mouse, CORNER, 0.2);
    await expect.poll(() => potted.removed, PATIENT).toBe(true);
    await status().toContain('Your shot');
    await asleep();
    expect(at(ball(7)).distanceTo(HEAD_SPOT)).toBeLessThan(0.001);
    expect(at(ball(0)).distanceTo(HEAD_SPOT)).toBeLessThan(4 * RADIUS);
    expectAllOnTheCloth();
  });

  test('a tap, Escape and a lost touch shoot nothing', async () => {
    await open('scenes-pool--pool');
    const [from, to] = [pixel(new Vector3()), pixel(new Vector3(-0.4, 0, 0))];
    await drag(mouse, from);
    await mouse.down(from);
    await mouse.move(to);
    await userEvent.keyboard('{Escape}');
    await mouse.up();
    await finger.down(from);
    await finger.move(to);
    await finger.cancel();
    await drag(mouse, to);
    expect(ball(0).sleeping).toBe(true);
    await expect.element(button('Break')).toBeEnabled();
  });
});

describe('block tower', () => {
  const ID = 'scenes-block-tower--block-tower';
  const layer = (index: number): RigidBody[] => pieces().slice(3 * index, 3 * index + 3);
  const isLoose = (block: RigidBody): boolean => block.shape.volume < 0.075 * 0.025 * 0.0149;

  /** Takes a block by the end that faces the camera, and draws it out by 2 mm a move. */
  async function pull(pointer: Pointer, block: RigidBody): Promise<void> {
    const along = new Vector3(1, 0, 0).applyQuaternion(block.getQuaternion());
    const end = at(block).addScaledVector(along, 0.0375);
    const path = Array.from({ length: 50 }, (_, i) => pixel(end.clone().addScaledVector(along, 0.002 * i)));
    await drag(pointer, pixel(end), ...path);
    await asleep();
  }

  function expectStanding(): void {
    const { x, y, z } = at(layer(17)[1]);
    expect(y).toBeGreaterThan(17.5 * 0.015 - 0.003);
    expect(Math.hypot(x, z)).toBeLessThan(0.006);
  }

  test.each(POINTERS)(
    'it stands, and stays up when a %s draws out a loose middle block',
    async (name, pointer) => {
      if (name === 'finger') await screen.viewport(390, 760);
      await open(ID);
      expect(pieces()).toHaveLength(54);
      expectStanding();
      const camera = view().camera.position.clone();
      const block = pieces().find((it, i) => i > 21 && i % 3 === 1 && isLoose(it))!;
      await pull(pointer, block);
      await status().toBe('Blocks out: 1');
      expect(at(block).y).toBeLessThan(0.04);
      expectStanding();
      expect(view().camera.position.distanceTo(camera)).toBeLessThan(1e-9);
    },
  );

  test('it falls when a layer is left with one side block, and can be rebuilt', async () => {
    await open(ID);
    const [, middle, side] = [8, 9, 10, 11].map(layer).find((blocks) => isLoose(blocks[1]))!;
    await pull(mouse, middle);
    expectStanding();
    await pull(mouse, side);
    await status().toBe('The tower has fallen.');
    expect(at(layer(17)[1]).y).toBeLessThan(0.15);
    for (const block of pieces()) expect(at(block).y).toBeGreaterThan(0.007);
    await expect.element(button('Pull a block')).toBeDisabled();

    await button('Rebuild').click();
    await status().toBe('Blocks out: 0');
    await asleep();
    expect(pieces()).toHaveLength(54);
    expectStanding();
  });

  test('the keyboard pulls one block for each press', async () => {
    await open(ID);
    await userEvent.tab();
    await expect.element(button('Pull a block')).toHaveFocus();
    await userEvent.keyboard('{Enter}{Enter}{Enter}');
    await status().toBe('Blocks out: 3');
    await asleep();
    await status().toBe('Blocks out: 3');
    expectStanding();
  });
});
