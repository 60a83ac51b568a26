import { useFrame } from '@react-three/fiber';
import { World } from 'react-three-bodies';
import { expect, test } from 'vitest';
import { mount, takeMessages } from './mount.js';

function Composer({ priority }: { priority: number }) {
  useFrame(({ gl, scene, camera }) => gl.render(scene, camera), priority);
  return null;
}

test.for([1, 2])(
  'with %i of them above 0 and nothing to render, each world says why, once',
  async (count) => {
    const app = await mount(Array.from({ length: count }, (_, i) => <World key={i} updatePriority={1} />));
    await app.frames(5);
    const warning = expect.stringMatching(/<World updatePriority=\{1\}> draws nothing.*0 or less/);
    expect(takeMessages()).toEqual(Array(count).fill(warning));
  },
);

test.for([undefined, 0, -1])('a priority of %s gives no warning', async (priority) => {
  const app = await mount(<World updatePriority={priority} />);
  await app.frames(5);
  expect(takeMessages()).toEqual([]);
});

test('nor does one above 0, for as long as the app renders', async () => {
  const app = await mount([
    <World key="world" updatePriority={1} />,
    <Composer key="composer" priority={2} />,
  ]);
  await app.frames(5);
  expect(takeMessages()).toEqual([]);
  await app.update([<World key="world" updatePriority={1} />]);
  await app.frames(1);
  expect(takeMessages()).toHaveLength(1);
});
