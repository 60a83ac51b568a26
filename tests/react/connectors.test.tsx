import type { ReactNode } from 'react';
import { Body, Box, InstancedBodies } from 'react-three-bodies';
import { expect, test } from 'vitest';
import { connectionsOf } from '../../src/engine/movement/connectors/index.js';
import { mountWorld } from './mount.js';

function scene(fits: string): ReactNode {
  const pin = { type: 'pin', fits: [fits], position: [0, 0, -0.5], quaternion: [0, 1, 0, 0] };
  const holes = { type: 'hole', fits: ['pin'], position: [0, 0, 0.5], repeat: { step: [2, 0, 0], count: 3 } };
  return (
    <>
      <Box name="rail" type="fixed" connectors={[holes]} />
      <Body type="kinematic" position={[2, 0, 1]} connectors={[pin]}>
        <mesh>
          <boxGeometry />
        </mesh>
      </Body>
      <InstancedBodies type="fixed" instances={[{ key: 0, position: [4, 0, 1] }]} connectors={[pin]}>
        <boxGeometry />
      </InstancedBodies>
    </>
  );
}

test('connectors are a live prop of bodies and instances, and equal ones change nothing', async () => {
  const app = await mountWorld(scene('hole'));
  const bodies = app.world.internals.allBodies.list;
  const rail = bodies.find(({ name }) => name === 'rail')!;
  expect(
    connectionsOf(rail)
      .map(({ index }) => index)
      .sort(),
  ).toEqual([1, 2]);
  expect(rail.object).not.toHaveProperty('connectors');

  const before = bodies.map(({ settings }) => settings);
  await app.show(scene('hole'));
  bodies.forEach(({ settings }, i) => expect(settings).toBe(before[i]));
  await app.show(scene('slot'));
  expect(connectionsOf(rail)).toEqual([]);
});
