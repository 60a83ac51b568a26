import Renderer from '@react-three/test-renderer';
import { Box, type PhysicsWorld, useBody, World } from 'react-three-bodies';
import { expect, test, vi } from 'vitest';
import { filledRef, Floor, hashAfter, mount } from './mount.js';

interface Family {
  current: unknown;
}

/** The renderer's side of Fast Refresh, which it hands to this global when it loads. */
const refresh = vi.hoisted(() => {
  const hook = {
    supportsFiber: true,
    root: null as unknown,
    renderer: null as unknown as {
      setRefreshHandler(resolve: (type: unknown) => Family | undefined): void;
      scheduleRefresh(root: unknown, update: Record<'updatedFamilies' | 'staleFamilies', Set<Family>>): void;
    },
    inject: (renderer: never) => ((hook.renderer = renderer), 1),
    onCommitFiberRoot: (_: number, root: unknown) => void (hook.root = root),
  };
  Object.assign(globalThis, { __REACT_DEVTOOLS_GLOBAL_HOOK__: hook });
  return hook;
});

test('R1: a hot reload keeps the three bodies and their motion', async () => {
  const world = filledRef<PhysicsWorld>();
  const edition = (name: string) =>
    function Crate() {
      const [objectRef] = useBody({ position: [0, 3, 0], rotation: [0.3, 0.2, 0.1] });
      return (
        <mesh ref={objectRef} name={name}>
          <boxGeometry />
        </mesh>
      );
    };
  const [Before, After] = [edition('before'), edition('after')];
  const scene = (
    <>
      <Floor />
      <Box position={[0.3, 1, 0]} />
      <Before />
    </>
  );
  const expected = await hashAfter(90, scene);
  const app = await mount(<World ref={world}>{scene}</World>);
  await app.frames(30);
  const handles = [...world.current.bodies];

  const family = { current: After };
  refresh.renderer.setRefreshHandler((type) => (type === Before || type === After ? family : undefined));
  await Renderer.act(async () =>
    refresh.renderer.scheduleRefresh(refresh.root, {
      updatedFamilies: new Set([family]),
      staleFamilies: new Set(),
    }),
  );
  await app.frames(60);

  expect(handles[2].object.name).toBe('after');
  expect(world.current.bodies.map((body) => handles.indexOf(body))).toEqual([0, 1, 2]);
  expect(world.current.hash()).toBe(expected);
});
