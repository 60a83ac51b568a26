import { createRef } from 'react';
import { Box, Sphere, type PhysicsWorld, type RigidBody } from 'react-three-bodies';
import { waitForStep, type PhysicsParameters } from 'react-three-bodies/storybook';
import { NeutralToneMapping } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { page as screen } from 'vitest/browser';
import { Floor } from '../../stories/look/floor.js';
import { palette } from '../../stories/look/palette.js';
import { comparePictures, type Picture } from './compare-pictures.js';
import { show, useStoryPage } from './story-page.js';

const page = useStoryPage();
const ball = createRef<RigidBody>();

interface Variation extends PhysicsParameters {
  boxAt?: [number, number, number];
  ballAt?: [number, number, number];
}

/** Two bodies at rest, seen from the stage's usual 10 m. */
async function pictureOf({
  boxAt = [-1, 0.5, 0],
  ballAt = [1, 0.5, 0],
  ...physics
}: Variation): Promise<Picture> {
  const render = () => (
    <>
      <Floor />
      <Box position={boxAt} castShadow>
        <meshStandardMaterial color={palette.amber} />
      </Box>
      <Sphere bodyRef={ball} args={[0.5]} position={ballAt} castShadow>
        <meshStandardMaterial color={palette.coral} />
      </Sphere>
    </>
  );
  await show({ render, parameters: { physics } }, page.element);
  await waitForStep(20);
  const png = await screen.screenshot({ element: page.element, save: false });
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext('2d')!;
  context.drawImage(image, 0, 0);
  return { metadata: { width, height }, data: context.getImageData(0, 0, width, height).data };
}

const passes = (baseline: Picture, actual: Picture): boolean => comparePictures(baseline, actual).pass;

describe('the screenshot comparison', () => {
  test('catches a body moved by 3 cm', async () => {
    const baseline = await pictureOf({});
    expect(passes(baseline, await pictureOf({}))).toBe(true);
    expect(passes(baseline, await pictureOf({ boxAt: [-1.03, 0.5, 0] }))).toBe(false);
    expect(passes(baseline, await pictureOf({ ballAt: [1.03, 0.5, 0] }))).toBe(false);
  });

  test('catches one missing contact marker', async () => {
    const dropOnePoint = (world: PhysicsWorld): void => {
      const read = world.readContacts.bind(world);
      vi.spyOn(world, 'readContacts').mockImplementation(() =>
        read().map((contact) =>
          contact.b === ball.current ? contact : { ...contact, points: contact.points.slice(1) },
        ),
      );
    };
    const baseline = await pictureOf({ debug: true });
    expect(passes(baseline, await pictureOf({ debug: true, world: { onReady: dropOnePoint } }))).toBe(false);
  });

  test('accepts the same scene with its edges drawn another way', async () => {
    const smooth = await pictureOf({});
    const jagged = await pictureOf({ canvas: { gl: { antialias: false, toneMapping: NeutralToneMapping } } });
    expect(Array.from(jagged.data).some((value, i) => Math.abs(value - smooth.data[i]) > 50)).toBe(true);
    expect(passes(smooth, jagged)).toBe(true);
  });
});
