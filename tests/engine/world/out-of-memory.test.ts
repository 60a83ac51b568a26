import { expect, onTestFinished, test, vi } from 'vitest';
import { sphere } from 'react-three-bodies/engine';
import { heap } from './scenes.js';

/** A heap, to which so much is added halfway that its memory has to grow. */
function play(before: () => void, halfway: () => void) {
  before();
  const world = heap({}, 7);
  world.step(30);
  const backends = [world.stats.backend];
  halfway();
  for (let i = 0; i < 2000; i++) world.createBody({ shape: sphere(0.1), position: [i, 9, 20] });
  world.step(3);
  return { hash: world.hash(), backends: [...backends, world.stats.backend] };
}

const nothing = () => {};

test.for([
  ['Memory', new RangeError('could not allocate memory')],
  ['Memory', new Error('Out of memory')],
  ['Memory', 'out of memory'],
  ['Instance', new WebAssembly.LinkError('out of memory')],
] as const)('when WebAssembly.%s throws %s, JavaScript takes over with the same bits', ([name, error]) => {
  const { hash, backends } = play(nothing, nothing);
  expect(backends).toEqual(['simd', 'simd']);
  onTestFinished(() => void vi.restoreAllMocks());
  const runOut = () =>
    vi.spyOn(WebAssembly, name).mockImplementation(function () {
      throw error;
    });
  expect(play(nothing, runOut)).toEqual({ hash, backends: ['simd', 'js'] });
  expect(play(runOut, nothing)).toEqual({ hash, backends: ['js', 'js'] });
});
