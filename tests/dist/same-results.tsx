import { createRef } from 'react';
import * as published from 'react-three-bodies';
import { TorusGeometry } from 'three';
import { expect, it } from 'vitest';
// Without its extension, this import is not sent to dist.
import * as source from '../../src/index';
import { mount } from '../react/mount.js';

type Library = typeof source;

const JOINTS = ['fixed', 'ball', 'hinge', 'slider', 'spring', 'rope'] as const;

/** Uses every kind of shape, joint, event, query and placement, and returns all that it saw as text. */
function tour(library: Library, simd: boolean): string[] {
  const { box, capsule, compound, cone, convexHull, cylinder, sphere } = library;
  const log: string[] = [];
  const note = (value: unknown): void => {
    const named = (_: string, it: Partial<source.RigidBody> | null): unknown =>
      it?.applyImpulse ? it.name : it;
    log.push(JSON.stringify(value, named));
  };
  const world = library.createWorld({ simd });
  expect(world.stats.backend).toBe(simd ? 'simd' : 'js');
  const add = (options: source.BodyOptions): source.RigidBody =>
    world.createBody({ name: `body ${world.bodies.length}`, ...options });
  const torus = new TorusGeometry(0.4, 0.15, 6, 10);
  const [positions, indices] = [torus.attributes.position.array, torus.index!.array];
  const shapes = [
    box([0.6, 0.4, 0.5]),
    sphere(0.3),
    capsule(0.2, 0.4),
    cylinder(0.3, 0.5),
    cone(0.3, 0.6),
    convexHull([0, 0.5, 0, -0.4, 0, -0.3, 0.4, 0, -0.3, 0, 0, 0.4]),
    compound([{ shape: box([0.8, 0.1, 0.2]) }, { shape: sphere(0.2), position: [0.4, 0, 0] }]),
    library.decompose(positions, indices, { maxParts: 4 }),
  ];
  const mesh = library.triangleMesh(positions, indices);
  add({ shape: library.halfSpace(), type: 'fixed', quaternion: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] });
  add({ shape: mesh, type: 'fixed', position: [0, 0.5, 0] });
  add({ shape: box([2, 1, 2]), type: 'fixed', sensor: true, position: [0, 1.5, 0] });
  const bodies = [...shapes, ...shapes].map((shape, i) =>
    add({
      shape,
      position: [0.05 * (i % 3), 1.5 + i, 0.03 * i],
      restitution: 0.3,
      angularVelocity: [1, i % 4, 0],
    }),
  );
  add({ shape: sphere(0.05), position: [-5, 0.9, 0], linearVelocity: [200, 0, 0] });
  JOINTS.forEach((type, i) => {
    const a = add({ shape: shapes[0], position: [6 + 2 * i, 2, 0], linearVelocity: [1, 0, 1] });
    const anchor = [6.5 + 2 * i, 3, 0] as const;
    const isDriven = type === 'hinge' || type === 'slider';
    const drive = { axis: [0, 0, 1], limits: [-0.5, 0.5], motor: { velocity: 1, maxForce: 50 } } as const;
    world.createJoint({ type, a, anchor, ...(isDriven && drive) });
  });
  for (const event of ['collisionEnter', 'collisionExit', 'intersectionEnter', 'sleep'] as const)
    world.on(event, note);

  world.step(60);
  const snapshot = world.snapshot();
  world.step(120);
  note([world.hash(), world.getContacts(), world.joints.map((joint) => joint.value)]);
  world.restore(snapshot);
  world.step(120);
  note([world.hash(), world.raycastAll([0.3, 9, 0], [0, -1, 0])]);
  for (const shape of [...shapes, mesh]) {
    note(world.castShape(shape, { position: [0, 9, 0] }, [0, -1, 0]));
    note(world.overlapShape(shape, { position: [0, 0.5, 0] }));
    const mover = add({ shape, type: 'kinematic', position: [0, 0.6, 0.1] });
    note([
      library.overlapsOf(mover),
      library.distanceBetween(mover, bodies[6]),
      library.findFreePosition(mover),
    ]);
    mover.setPosition([-6, 2, 0]);
    note([library.dropDown(mover), library.slideTo(mover, [0, 0.4, 0]), library.snapToNearby(mover, 0.2)]);
    note([library.turnTo(mover, [0, 0.6, 0, 0.8], { nudge: true }), mover.getPosition()]);
    mover.remove();
  }
  return log;
}

async function hashOfScene(library: Library): Promise<string> {
  const { Body, Box, Capsule, Cone, ConvexHull, Cylinder, InstancedBodies, Plane, Sphere, World } = library;
  const world = createRef<source.PhysicsWorld>();
  const app = await mount(
    <World ref={world} debug>
      <Plane infinite rotation={[-Math.PI / 2, 0, 0]} />
      {[Box, Sphere, Capsule, Cylinder, Cone].map((Solid, i) => (
        <Solid key={i} position={[0.1 * i, 1 + 2.5 * i, 0]} />
      ))}
      <ConvexHull points={[0, 1, 0, -1, 0, -1, 1, 0, -1, 0, 0, 1]} position={[1, 14, 0]} />
      <Body position={[0, 16, 0.3]}>
        <mesh>
          <torusGeometry args={[1, 0.3, 6, 10]} />
        </mesh>
      </Body>
      <InstancedBodies instances={[18, 20].map((y) => ({ key: y, position: [0, y, 0] }))}>
        <boxGeometry />
      </InstancedBodies>
    </World>,
  );
  await app.frames(150);
  expect(world.current!.bodies).toHaveLength(10);
  return world.current!.hash();
}

it('compares two builds, of which one has short names', () => {
  expect(Object.keys(published).sort()).toEqual(Object.keys(source).sort());
  expect(Object.keys(source.sphere(1))).toContain('outerRadius');
  expect(Object.keys(published.sphere(1))).not.toContain('outerRadius');
});

it('gives the same results from the published engine, on both back ends', () => {
  const expected = tour(source, true);
  expect(expected.length).toBeGreaterThan(100);
  expect(tour(published, true)).toEqual(expected);
  expect(tour(published, false)).toEqual(expected);
});

it('gives the same motion from the published components', async () => {
  expect(await hashOfScene(published)).toBe(await hashOfScene(source));
});
