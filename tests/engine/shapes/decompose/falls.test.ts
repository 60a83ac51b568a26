import { Quaternion, Vector3 } from 'three';
import { expect, it } from 'vitest';
import {
  box,
  createWorld,
  decompose,
  sphere,
  type PhysicsWorld,
  type RigidBody,
} from '../../../../src/engine/index.js';
import { chairCorners, mugCorners } from '../samples.js';

function dropped(corners: Vector3[]): { world: PhysicsWorld; body: RigidBody } {
  const world = createWorld();
  world.createBody({ type: 'fixed', shape: box([10, 1, 10]), position: [0, -0.5, 0] });
  const body = world.createBody({
    shape: decompose(corners),
    position: [0, 0.1, 0],
    quaternion: [-0.02, 0.2, 0, 1],
  });
  expect(world.settle(600)).toBe(true);
  expect(new Vector3(0, 1, 0).applyQuaternion(body.getQuaternion(new Quaternion())).y).toBeGreaterThan(
    0.9999,
  );
  expect(Math.abs(body.getPosition().y)).toBeLessThan(0.005);
  return { world, body };
}

it('lets a falling mug land and hold a ball', () => {
  const { world, body } = dropped(mugCorners());
  const ball = world.createBody({ shape: sphere(0.15), position: body.getPosition(new Vector3()).setY(1.5) });
  world.step(180);
  expect(Math.abs(ball.getPosition().y - (0.06 + 0.15))).toBeLessThan(0.015);
});

it('lets a falling chair stand on its legs, with room between them', () => {
  const { world, body } = dropped(chairCorners());
  const under = body.getPosition(new Vector3()).setY(0.2);
  expect(world.overlapShape(sphere(0.18), { position: under })).toEqual([]);
});
