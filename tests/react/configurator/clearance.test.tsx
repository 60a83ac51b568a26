import type { ReactElement } from 'react';
import { Box, Clearance, useOverlaps } from 'react-three-bodies';
import { expect, test, vi } from 'vitest';
import * as gaps from '../../../src/engine/movement/measuring/gap-along.js';
import { filledRef, mountWorld, takeMessages } from '../mount.js';

vi.mock('../../../src/engine/movement/measuring/gap-along.js', { spy: true });

const [a, b] = [filledRef(), filledRef()];
const BadFilter = (): null => (useOverlaps(a, { filter: 'walls' as never }), null);

test.each<[ReactElement, RegExp]>([
  [<Clearance a={a} b={b} direction={[1, 0, 0]} />, /<Clearance> direction must be left out/],
  [<Clearance a={a} direction={[0, 0, 0]} />, /<Clearance> direction must be longer than 0/],
  [<Clearance a={a} b={b} plane={'floor' as never} />, /<Clearance> plane must be one of/],
  [<Clearance a={a} b={b} collidesWith={'walls' as never} />, /<Clearance> collidesWith must be an array/],
  [<BadFilter />, /useOverlaps filter must be a function/],
])('misuse is named: %#', async (element, message) => {
  await expect(mountWorld(element)).rejects.toThrow(message);
  takeMessages();
});

test.for([undefined, 'xz'] as const)(
  'a direction on plane %s is measured again only for changes that way',
  async (plane) => {
    const scene = (): ReactElement => (
      <>
        <Box bodyRef={a} type="fixed" />
        <Box bodyRef={b} type="fixed" position={[30, 0, 0]} />
        <Box position={[5, 0, 5]} />
        <Clearance a={a} direction={[1, 0, 0]} plane={plane} />
      </>
    );
    const { frames, show } = await mountWorld(scene());
    await frames(1);
    vi.mocked(gaps.gapAlong).mockClear();
    await show(scene());
    await frames(10);
    expect(gaps.gapAlong).not.toHaveBeenCalled();
    b.current.setPosition([20, 0, 0]);
    await frames(2);
    expect(vi.mocked(gaps.gapAlong).mock.results).toMatchObject([
      { value: { distance: expect.closeTo(19, 9) as number } },
    ]);
  },
);

test('a direction ends at the side of `within`, and a flush neighbour is not marked', async () => {
  const room = filledRef();
  const { frames, scene } = await mountWorld(
    <>
      <Box bodyRef={a} type="fixed" />
      <Box type="fixed" position={[-1, 0, 0]} />
      <Box bodyRef={room} type="fixed" sensor args={[8, 8, 8]} />
      <Clearance a={a} direction={[-1, 0, 0]} within={room} />
      <Clearance a={a} direction={[1, 0, 0]} within={room} />
    </>,
  );
  await frames(2);
  expect(vi.mocked(gaps.gapAlong).mock.results.at(-1)!.value.distance).toBeCloseTo(3.5);
  const lines = scene.children.filter((child) => child.children.some((part) => 'isMesh' in part));
  expect(lines.map(({ visible }) => visible)).toEqual([false, true]);
});
