import { OrbitControls } from '@react-three/drei';
import { Activity } from 'react';
import { Draggable } from 'react-three-bodies';
import { expect, test, vi } from 'vitest';
import { drag, mouse } from './input.js';
import { Crate, expectAt, mount, type } from './scene.js';

async function mountHideable() {
  const calls = { onCommit: vi.fn(), onCancel: vi.fn() };
  const content = (mode: 'visible' | 'hidden') => (
    <>
      <Activity mode={mode}>
        <Draggable {...calls}>
          <Crate />
        </Draggable>
      </Activity>
      <OrbitControls makeDefault enableRotate={false} />
    </>
  );
  const scene = await mount(content('visible'));
  return {
    ...scene,
    ...calls,
    hide: () => scene.render(content('hidden')),
    show: () => scene.render(content('visible')),
  };
}

test('a hidden <Draggable> takes no pointer or key, and is dragged again once it is shown', async () => {
  const { pixel, body, root, hide, show, onCommit } = await mountHideable();
  await drag(mouse, pixel(0, 1, 0), pixel(1, 1, 0));
  const left = body('crate').getPosition();
  expectAt(left, [1, 0.5, 0], 0.04);
  await hide();
  await type('{ArrowRight}');
  await drag(mouse, pixel(1, 1, 0), pixel(3, 1, 0));
  expect(root().gl.domElement.querySelector('[tabindex]')).toBeNull();
  expect(onCommit).toHaveBeenCalledTimes(1);
  await show();
  expect(body('crate').getPosition()).toEqual(left);
  await drag(mouse, pixel(1, 1, 0), pixel(-1, 1, 0));
  expectAt(body('crate').getPosition(), [-1, 0.5, 0], 0.04);
});

test('hiding it calls off a drag, and gives the page back', async () => {
  const { pixel, body, root, hide, show, onCommit, onCancel } = await mountHideable();
  await mouse.down(pixel(0, 1, 0));
  await mouse.move(pixel(2, 1, 0));
  await hide();
  expect(root().controls).toHaveProperty('enabled', true);
  expect(getComputedStyle(root().gl.domElement).cursor).toBe('auto');
  await mouse.move(pixel(3, 1, 0));
  await mouse.up();
  await show();
  expectAt(body('crate').getPosition(), [0, 0.5, 0]);
  expect([onCommit, onCancel].map(({ mock }) => mock.calls.length)).toEqual([0, 1]);
});
