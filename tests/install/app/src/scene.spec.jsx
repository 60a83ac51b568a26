import Renderer from '@react-three/test-renderer';
import { createRef } from 'react';
import { Box, Sphere, World } from 'react-three-bodies';
import { createWorld, sphere } from 'react-three-bodies/engine';

globalThis.IS_REACT_ACT_ENVIRONMENT = true;

test('a ball comes to rest on the floor', async () => {
  const ball = createRef();
  const renderer = await Renderer.create(
    <World>
      <Box type="fixed" args={[10, 1, 10]} position={[0, -0.5, 0]} />
      <Sphere ref={ball} args={[0.5]} position={[0, 2, 0]} />
    </World>,
  );
  await renderer.advanceFrames(120, 1 / 60);
  expect(ball.current.position.y).toBeCloseTo(0.5, 1);
  await renderer.unmount();
}, 60_000);

test('the engine runs alone', () => {
  const world = createWorld();
  const ball = world.createBody({ shape: sphere(1) });
  world.step(60);
  expect(ball.getLinearVelocity().y).toBeCloseTo(-9.81, 3);
}, 60_000);
