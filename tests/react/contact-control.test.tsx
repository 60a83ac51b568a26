import { Activity, type ReactNode, StrictMode, Suspense } from 'react';
import {
  Box,
  Collider,
  type ContactFilter,
  InstancedBodies,
  Joint,
  Sphere,
  boundsOf,
  box,
  useBeforeStep,
  useContactFilter,
} from 'react-three-bodies';
import { expect, test } from 'vitest';
import { Floor, Tumbling, filledRef, hashAfter, loading, mountWorld, takeMessages } from './mount.js';

function Filter({ allows }: { allows: ContactFilter }) {
  useContactFilter(allows);
  return null;
}

const shown = (isShown: boolean, children: ReactNode) => (
  <Activity mode={isShown ? 'visible' : 'hidden'}>{children}</Activity>
);

test('ignore takes refs of bodies that come later, or anew', async () => {
  const [ball, shelf] = [filledRef(), filledRef()];
  const ghost = <Sphere bodyRef={ball} args={[0.2]} position={[0, 6, 0]} ignore={[shelf, null]} />;
  const instances = [{ key: 0, position: [2, 6, 0] }];
  const ghosts = <InstancedBodies instances={instances} shape={box([0.4, 0.4, 0.4])} ignore={[shelf]} />;
  const scene = (key: number) => (
    <>
      {ghost}
      {ghosts}
      <Floor />
      <Box key={key} bodyRef={shelf} type="fixed" args={[9, 0.1, 9]} position={[0, 5 - key, 0]} />
    </>
  );
  const app = await mountWorld(scene(0));
  await app.frames(40);
  await app.show(scene(3));
  await app.frames(90);
  for (const body of app.world.bodies.slice(0, 2)) expect(body.getPosition().y).toBeCloseTo(0.2, 2);
});

test('a filter sees new state at once, even of sleeping pairs, and its errors are logged', async () => {
  const crate = filledRef();
  const scene = (allows: ContactFilter) => (
    <>
      <Floor />
      <Box bodyRef={crate} position={[0, 0.5, 0]} />
      <Filter allows={allows} />
    </>
  );
  const app = await mountWorld(scene(() => true));
  await app.frames(60);
  await app.show(
    scene(() => {
      throw new Error('oops');
    }),
  );
  await app.frames(2);
  expect(takeMessages()).toEqual([expect.stringMatching(/useContactFilter.*oops/)]);
  expect(crate.current.sleeping).toBe(true);
  await app.show(scene(({ name }) => name !== 'floor'));
  await app.frames(60);
  expect(crate.current.getPosition().y).toBeLessThan(-4);
});

test('the new options are live props', async () => {
  const body = filledRef();
  const props = {
    centerOfMass: { x: 0.1, y: 0, z: 0 },
    inertia: { x: 1, y: 2, z: 3 },
    surfaceVelocity: { x: 1, y: 0, z: 0 },
    oneWay: { x: 0, y: 1, z: 0 },
    enabled: false,
  };
  const app = await mountWorld(<Box bodyRef={body} />);
  const before = body.current.getOptions();
  await app.show(<Box bodyRef={body} {...props} />);
  expect(body.current.getOptions()).toMatchObject(props);
  await app.show(<Box bodyRef={body} />);
  expect(body.current.getOptions()).toEqual(before);
});

test('<Activity> takes bodies, instances and hooks out of play, and they come back as they were', async () => {
  const [ball, off] = [filledRef(), filledRef()];
  let steps = 0;
  function Counter() {
    useBeforeStep(() => steps++);
    return null;
  }
  const instances = [{ key: 0, position: [3, 9, 0] }];
  const scene = (isShown: boolean) =>
    shown(
      isShown,
      <>
        <Sphere bodyRef={ball} position={[0, 9, 0]} />
        <Box bodyRef={off} />
        <InstancedBodies instances={instances} shape={box([1, 1, 1])} />
        <Counter />
      </>,
    );
  const app = await mountWorld(scene(true));
  off.current.set({ enabled: false });
  await app.frames(10);
  const before = app.world.bodies.map((body) => body.getOptions());
  await app.show(scene(false));
  await app.frames(30);
  expect(app.world.raycast([0, 20, 0], [0, -1, 0])).toBeNull();
  await app.show(scene(true));
  expect(app.world.bodies.map((body) => body.getOptions())).toEqual(before);
  await app.frames(10);
  expect(steps).toBe(20);
  expect(ball.current.getLinearVelocity().y).toBeCloseTo(-9.81 / 3, 4);
  await app.show(scene(false));
  await app.show(null);
  expect(app.world.bodies).toEqual([]);
});

test('<Activity> switches off a joint, a part and a filter', async () => {
  const [hung, table] = [filledRef(), filledRef()];
  const scene = (isShown: boolean) => (
    <>
      <Floor />
      <Box bodyRef={hung} position={[0, 3, 0]} />
      <Box bodyRef={table} type="fixed" position={[5, 0, 0]}>
        {shown(isShown, <Collider shape={box([1, 9, 1])} />)}
      </Box>
      {shown(
        isShown,
        <>
          <Joint type="ball" a={hung} />
          <Filter allows={() => false} />
        </>,
      )}
    </>
  );
  const app = await mountWorld(scene(true));
  for (const isShown of [false, true]) {
    await app.show(scene(isShown));
    await app.frames(120);
    expect(hung.current.getPosition().y).toBeCloseTo(isShown ? 3 : 0.5, 1);
    expect(boundsOf(table.current).max.y).toBe(isShown ? 4.5 : 0.5);
  }
});

test('Suspense and StrictMode take nothing out of play', async () => {
  const { Wait } = loading();
  const scene = (isWaiting: boolean) => (
    <StrictMode>
      <Suspense>
        <Tumbling />
        {isWaiting && <Wait />}
      </Suspense>
    </StrictMode>
  );
  const app = await mountWorld(scene(false));
  await app.frames(30);
  await app.show(scene(true));
  await app.frames(30);
  expect(app.world.hash()).toBe(await hashAfter(60));
});
