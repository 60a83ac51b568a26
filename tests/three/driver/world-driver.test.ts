import { Quaternion, Vector3 } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { type RigidBody, sphere } from '../../../src/engine/index.js';
import type { BodyView } from '../../../src/three/driver/binding-host.js';
import type { DriverProps } from '../../../src/three/driver/driver-props.js';
import { WorldDriver } from '../../../src/three/driver/world-driver.js';

const STEP = 1 / 60;

function driverOf(props: DriverProps = {}): WorldDriver {
  const driver = new WorldDriver(props, () => {});
  onTestFinished(() => driver.release());
  return driver;
}

/** A kinematic body at the origin, with a move to x = 3 queued. */
function queueMove(driver: WorldDriver): RigidBody {
  const body = driver.world.createBody({ shape: sphere(1), type: 'kinematic' });
  driver.moves.queue(body, { position: new Vector3(3, 0, 0), quaternion: new Quaternion() }, false);
  return body;
}

test('a frame reads, applies, steps and draws, in that order', () => {
  const driver = driverOf();
  const calls: string[] = [];
  const record = (name: string) => (): boolean => {
    calls.push(name);
    return false;
  };
  const binding = {
    syncMeshes: record('read meshes'),
    syncPose: record('read pose'),
    resetPose: record('reset pose'),
    resetBody: record('reset body'),
  };
  driver.scene.add(binding);
  driver.scene.pollMeshes(binding);
  driver.scene.addJoint({
    connect: record('apply'),
    disconnect: record('disconnect'),
    reportBreak: record('break'),
  });
  driver.addStepHook('useBeforeStep', record('step'));
  driver.world.createBody({ shape: sphere(1) }).view = { draw: record('draw') } satisfies BodyView;
  driver.onFrame(record('listener'));

  driver.frame(2 * STEP, false);
  expect(calls).toEqual(['read meshes', 'read pose', 'apply', 'step', 'step', 'draw', 'listener']);
});

test('a queued move waits for a frame, and is spread evenly over its steps', () => {
  const driver = driverOf();
  const body = queueMove(driver);
  const path: number[] = [];
  driver.addStepHook('useAfterStep', () => path.push(body.getPosition().x));
  expect(body.getPosition().x).toBe(0);

  driver.frame(3 * STEP, false);
  expect(path).toEqual([1, 2, 3].map((x) => expect.closeTo(x, 4)));
  expect(driver.moves.has(body)).toBe(false);
});

test('in a paused world a queued move is a teleport', () => {
  const driver = driverOf({ paused: true });
  const body = queueMove(driver);
  driver.frame(STEP, false);
  expect(body.getPosition().x).toBe(3);
  expect(driver.world.stepCount).toBe(0);
  expect(driver.moves.has(body)).toBe(false);
});

test('a cancelled move leaves the body where it is', () => {
  const driver = driverOf();
  const body = queueMove(driver);
  driver.moves.cancel(body);
  driver.frame(STEP, false);
  expect(body.getPosition().x).toBe(0);
});
