import type { ReactNode } from 'react';
import { Box, box } from 'react-three-bodies';
import { expect, test } from 'vitest';
import { resizeTo } from '../../src/engine/movement/placement/resize-to.js';
import { mountWorld } from './mount.js';

function run(widths: number[], places: number[]): ReactNode {
  return (
    <>
      <Box type="fixed" args={[0.1, 3, 4]} position={[-0.05, 0, 0]} />
      {widths.map((width, i) => (
        <Box key={i} name="unit" type="kinematic" args={[width, 0.9, 0.6]} position={[places[i], 0, 0]} />
      ))}
    </>
  );
}

test('props that follow a resize, and then undo it, leave bodies and meshes in step', async () => {
  const app = await mountWorld(run([0.6, 0.6], [0.3, 0.9]));
  const units = app.world.bodies.filter(({ name }) => name === 'unit');
  const expectPlaces = (...places: number[]): void =>
    units.forEach((body, i) => {
      expect(body.getPosition().x).toBeCloseTo(places[i], 6);
      expect(body.object.position.x).toBeCloseTo(places[i], 6);
    });
  const shape = box([0.8, 0.9, 0.6]);
  const { moved } = resizeTo(units[0], shape, { push: true, plane: 'xz' });
  await app.show(
    run(
      [0.8, 0.6],
      moved.map((body) => body.getPosition().x),
    ),
  );
  await app.frames(3);
  expectPlaces(0.4, 1.1);
  expect(units[0].shape).toBe(shape);

  await app.show(run([0.6, 0.6], [0.3, 0.9]));
  await app.frames(3);
  expectPlaces(0.3, 0.9);
  expect(units[0].shape.volume).toBeCloseTo(0.6 * 0.9 * 0.6, 9);
});
