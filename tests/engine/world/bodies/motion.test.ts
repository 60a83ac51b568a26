import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { type RigidBody, box, compound, convexHull, createWorld, sphere } from 'react-three-bodies/engine';
import { G, about, cube, ground, pointOn, positionOf, space, spinOf, turnOf, velocityOf } from '../scenes.js';

describe('a free body', () => {
  test('falls as ½gt², scaled by gravityScale', () => {
    const world = createWorld();
    const bodies = [1, 0.5, -1].map((gravityScale, i) =>
      world.createBody({ shape: cube, position: [3 * i, 0, 0], gravityScale }),
    );
    world.step(120);
    for (const [i, scale] of [1, 0.5, -1].entries()) {
      expect(velocityOf(bodies[i]).y).toBeCloseTo(-2 * G * scale, 3);
      expect(positionOf(bodies[i]).y / (-2 * G * scale)).toBeCloseTo(1, 2);
    }
  });

  test('is damped exponentially', () => {
    const world = space();
    const body = world.createBody({
      shape: cube,
      linearVelocity: [1, 0, 0],
      angularVelocity: [0, 1, 0],
      linearDamping: 1,
      angularDamping: 2,
    });
    world.step(60);
    expect(velocityOf(body).x).toBeCloseTo(Math.exp(-1), 2);
    expect(spinOf(body).y).toBeCloseTo(Math.exp(-2), 2);
  });

  test('answers impulses, forces and torques by its mass and inertia, and forces last one step', () => {
    const world = space();
    const body = world.createBody({ shape: box([1, 2, 3]), density: 2, angularDamping: 0 });
    const inertiaZ = (12 * (1 + 4)) / 12;
    expect(body.mass).toBeCloseTo(12, 12);
    body.applyImpulse([6, 0, 0], [0, 1, 0]);
    expect(velocityOf(body).x).toBeCloseTo(0.5, 6);
    expect(spinOf(body).z).toBeCloseTo(-6 / inertiaZ, 6);
    body.applyTorqueImpulse([0, 0, 6]);
    body.applyForce([0, 720, 0]);
    body.applyTorque([0, 0, 60 * inertiaZ]);
    world.step(10);
    expect(velocityOf(body).y).toBeCloseTo(1, 5);
    expect(spinOf(body).z).toBeCloseTo(1, 5);
  });

  test('keeps a force through a change of its other settings', () => {
    const world = space();
    const body = world.createBody({ shape: cube, mass: 2 });
    body.applyForce([120, 0, 0]);
    body.set({ friction: 0.2 });
    world.step(3);
    expect(velocityOf(body).x).toBeCloseTo(1, 5);
  });

  test('turns about its centre of mass, wherever its origin lies', () => {
    const world = space();
    const shape = compound([{ shape: cube, position: [2, 0, 0] }]);
    const body = world.createBody({ shape, angularVelocity: [0, Math.PI, 0], angularDamping: 0 });
    world.step(60);
    expect(positionOf(body).distanceTo(new Vector3(4, 0, 0))).toBeLessThan(1e-5);
  });

  test('tumbles about its middle axis, keeping its energy and angular momentum', () => {
    const world = space();
    const body = world.createBody({
      shape: box([1, 2, 3]),
      angularVelocity: [0.05, 4, 0],
      angularDamping: 0,
    });
    const momentum = () =>
      spinOf(body)
        .applyQuaternion(turnOf(body).invert())
        .multiply(new Vector3(13, 10, 5))
        .applyQuaternion(turnOf(body));
    const start = momentum();
    const energy = start.dot(spinOf(body));
    let lowest = 1;
    for (let i = 0; i < 600; i++) {
      world.step();
      lowest = Math.min(lowest, pointOn(body, [0, 1, 0]).y);
      expect(momentum().distanceTo(start) / start.length()).toBeLessThan(0.03);
    }
    expect(lowest).toBeLessThan(-0.95);
    expect(momentum().dot(spinOf(body)) / energy).toBeCloseTo(1, 4);
  });

  test('keeps to its enabled axes through a collision', () => {
    const { world } = ground();
    const start = { position: [0, 2, 0], quaternion: about([1, 1, 1], 0.5), linearVelocity: [2, 0, 2] };
    const flat = world.createBody({
      shape: box([1, 2, 1]),
      ...start,
      enabledTranslations: [true, true, false],
      enabledRotations: [false, false, true],
    });
    const upright = world.createBody({ shape: cube, ...start, position: [0, 2, 5], lockRotations: true });
    for (let i = 0; i < 240; i++) {
      world.step();
      expect([positionOf(flat).z, spinOf(flat).x, spinOf(flat).y]).toEqual([0, 0, 0]);
    }
    expect(turnOf(flat).angleTo(start.quaternion)).toBeGreaterThan(0.1);
    expect(turnOf(upright).angleTo(start.quaternion)).toBeLessThan(1e-7);
    expect([flat.sleeping, upright.sleeping]).toEqual([true, true]);
  });
});

describe('contacts', () => {
  test.each([0, 0.5, 1])(
    'a head-on impact with restitution %s keeps momentum and parts at that share',
    (restitution) => {
      const world = space();
      const a = world.createBody({ shape: sphere(0.5), mass: 1, linearVelocity: [4, 0, 0], restitution });
      const b = world.createBody({ shape: sphere(0.5), mass: 3, position: [2.03, 0, 0] });
      world.step(60);
      expect(velocityOf(a).x + 3 * velocityOf(b).x).toBeCloseTo(4, 4);
      expect(velocityOf(b).x - velocityOf(a).x).toBeCloseTo(4 * restitution, 2);
    },
  );

  test.each([1, 1.37, 2, 3.21])(
    'a ball or a flat box dropped from %s m bounces to e² of it, without spin',
    (height) => {
      for (const shape of [sphere(0.5), cube]) {
        const { world } = ground();
        const body = world.createBody({ shape, position: [0, height + 0.5, 0], restitution: 0.8 });
        while (velocityOf(body).y <= 0) world.step();
        while (velocityOf(body).y > 0) world.step();
        expect(Math.abs((positionOf(body).y - 0.5) / (0.64 * height) - 1)).toBeLessThan(0.025);
        expect(spinOf(body).length()).toBeLessThan(0.02);
      }
    },
  );

  test('a long box slides v²/2μg in a straight line, whichever way it faces', () => {
    const { world } = ground({}, { friction: 0.2 });
    const body = world.createBody({
      shape: box([3, 0.2, 0.5]),
      position: [0, 0.1, 0],
      quaternion: about([0, 1, 0], 0.6),
      friction: 0.8,
      linearVelocity: [5, 0, 0],
    });
    world.settle();
    expect(positionOf(body).x / (25 / (2 * 0.4 * G))).toBeCloseTo(1, 1.5);
    expect(Math.abs(positionOf(body).z)).toBeLessThan(0.01);
  });

  test('a box holds on a slope up to the angle of friction, and slides beyond it', () => {
    const slide = (degrees: number) => {
      const angle = (degrees * Math.PI) / 180;
      const { world } = ground({ gravity: [G * Math.sin(angle), -G * Math.cos(angle), 0], canSleep: false });
      const body = world.createBody({ shape: box([1, 0.5, 1]), position: [0, 0.25, 0] });
      world.step(120);
      return [positionOf(body).x, 2 * G * (Math.sin(angle) - 0.5 * Math.cos(angle))];
    };
    expect(slide(25)[0]).toBeLessThan(5e-4);
    const [distance, expected] = slide(35);
    expect(distance / expected).toBeCloseTo(1, 1.5);
  });

  test.each([0.5, 0.005])('a skidding ball of radius %s ends up rolling at 5/7 of its speed', (radius) => {
    const { world } = ground();
    const ball = world.createBody({
      shape: sphere(radius),
      position: [0, radius, 0],
      linearVelocity: [3, 0, 0],
      angularDamping: 0,
    });
    world.step(60);
    expect(velocityOf(ball).x).toBeCloseTo(15 / 7, 2);
    expect(-spinOf(ball).z * radius).toBeCloseTo(15 / 7, 2);
  });

  test('friction stops a box that spins in place', () => {
    const { world } = ground();
    world.createBody({ shape: cube, position: [0, 0.5, 0], angularVelocity: [0, 10, 0], angularDamping: 0 });
    expect(world.settle(120)).toBe(true);
  });
});

describe('stacks', () => {
  function tower(count: number, size: number, options = {}) {
    const { world } = ground({ canSleep: false, ...options });
    const shape = box([size, size, size]);
    const boxes = Array.from({ length: count }, (_, i) =>
      world.createBody({ shape, position: [0, (i + 0.5) * size, 0] }),
    );
    return { world, boxes };
  }
  const drift = (body: RigidBody) => positionOf(body).setY(0).length();

  test.each(['auto', 'gjk'])(
    'S1: ten boxes drift less than 1 mm in a minute, narrowPhase %s',
    (narrowPhase) => {
      const { world, boxes } = tower(10, 1, { narrowPhase });
      world.step(3600);
      expect(Math.max(...boxes.map(drift))).toBeLessThan(0.001);
      expect(positionOf(boxes[9]).y).toBeGreaterThan(9.48);
    },
  );

  test.each([0.01, 0.03, 0.1, 0.2, 0.4])('S1: ten boxes of %s m stand too', (size) => {
    const { world, boxes } = tower(10, size);
    world.step(900);
    expect(drift(boxes[9])).toBeLessThan(0.001);
    expect(positionOf(boxes[9]).y / size).toBeGreaterThan(9.4);
  });

  test('a small newcomer, which brings more substeps, does not jolt a tower or its damping', () => {
    const { world, boxes } = tower(10, 1);
    const glider = world.createBody({
      shape: cube,
      position: [0, 50, 0],
      gravityScale: 0,
      linearDamping: 0.1,
      linearVelocity: [1, 0, 0],
    });
    world.step(300);
    world.createBody({ shape: box([0.01, 0.01, 0.01]), position: [5, 1, 0] });
    for (let i = 0; i < 300; i++) {
      world.step();
      expect(positionOf(boxes[9]).y).toBeLessThan(9.52);
    }
    expect(velocityOf(glider).x).toBeCloseTo(Math.exp(-1), 2);
  });

  test('twenty stand, and the floor bears their weight', () => {
    const { world, boxes } = tower(20, 1);
    world.step(1200);
    expect(drift(boxes[19])).toBeLessThan(0.005);
    const { points } = world.getContacts().find(({ a }) => a.name === 'floor')!;
    expect(points.reduce((sum, { impulse }) => sum + impulse, 0) * 60).toBeCloseTo(20 * G, 0);
  });

  test('a tray carries more bodies than the solver has colours', () => {
    const { world } = ground();
    world.createBody({ shape: box([12, 0.4, 12]), position: [0, 0.2, 0] });
    const load = Array.from({ length: 100 }, (_, i) =>
      world.createBody({ shape: cube, position: [1.1 * (i % 10) - 5, 0.95, 1.1 * Math.floor(i / 10) - 5] }),
    );
    expect(world.settle(300)).toBe(true);
    for (const body of load) expect(positionOf(body).y).toBeCloseTo(0.9, 2);
  });

  test('S4: a scene in millimetres ends as it does in metres', () => {
    const poses = (unit: number) => {
      const { world } = ground({ unitsPerMeter: unit });
      const bodies = [
        world.createBody({
          shape: box([unit, unit / 2, unit]),
          position: [0, unit, 0],
          quaternion: about([0, 0, 1], 0.3),
        }),
        world.createBody({ shape: box([0.1 * unit, 0.1 * unit, 0.1 * unit]), position: [0, 2 * unit, 0] }),
        world.createBody({
          shape: sphere(0.2 * unit),
          position: [3 * unit, unit, 0],
          restitution: 0.5,
          linearVelocity: [unit, 0, 0],
        }),
      ];
      world.step(180);
      return bodies.map((body) => ({
        position: positionOf(body).divideScalar(unit),
        mass: body.mass,
        sleeping: body.sleeping,
      }));
    };
    const metres = poses(1);
    poses(1000).forEach(({ position, mass, sleeping }, i) => {
      expect(position.distanceTo(metres[i].position)).toBeLessThan(0.001);
      expect(mass).toBeCloseTo(metres[i].mass, 9);
      expect(sleeping).toBe(metres[i].sleeping);
    });
  });
});

describe('kinematic bodies', () => {
  test('moveTo arrives exactly in one step, and stops there', () => {
    const world = createWorld();
    const body = world.createBody({ type: 'kinematic', shape: cube });
    const turn = about([1, 2, 3], 1);
    body.moveTo([0.1, 0.2, 0.3], turn);
    expect(body.getPosition().x).toBe(0);
    world.step();
    expect(velocityOf(body).x).toBeCloseTo(6, 5);
    world.step(5);
    expect(body.getPosition()).toEqual({ x: 0.1, y: 0.2, z: 0.3 });
    expect(turnOf(body).toArray()).toEqual(turn.toArray());
    expect(world.stats.awakeBodies).toBe(0);
  });

  test('a platform carries a sleeping box, however slowly, and a turntable turns one', () => {
    const world = createWorld();
    const platform = world.createBody({ type: 'kinematic', shape: box([8, 1, 8]), position: [0, -0.5, 0] });
    const load = world.createBody({ shape: cube, position: [2, 0.5, 0] });
    world.settle();
    for (let i = 1; i <= 300; i++) {
      platform.moveTo([i * 0.0002, -0.5 + i * 0.0002, 0]);
      world.step();
    }
    expect(positionOf(load).distanceTo(new Vector3(2.06, 0.56, 0))).toBeLessThan(0.002);
    platform.setAngularVelocity([0, 0.5, 0]);
    world.step(180);
    expect(positionOf(load).distanceTo(pointOn(platform, [2, 1, 0]))).toBeLessThan(0.15);
  });

  test.each([1, 20, 200])('a thin blade at %s m/s pushes sleeping balls ahead of it', (speed) => {
    const { world } = ground();
    const balls = [-1, 0, 1].map((z) =>
      world.createBody({ shape: sphere(0.05), position: [1 + z / 10, 0.05, z] }),
    );
    world.settle();
    const blade = world.createBody({
      type: 'kinematic',
      shape: box([0.01, 1, 4]),
      linearVelocity: [speed, 0, 0],
    });
    while (positionOf(blade).x < 8) {
      world.step();
      for (const ball of balls) expect(positionOf(ball).x).toBeGreaterThan(positionOf(blade).x);
    }
  });
});

test.each([cube, sphere(0.5)])('a crowd of $kind shapes made in one place parts calmly', (shape) => {
  const world = space();
  const crowd = Array.from({ length: 60 }, () => world.createBody({ shape }));
  world.step(300);
  expect(Math.max(...crowd.map((body) => velocityOf(body).length()))).toBeLessThan(20);
  expect(world.getContacts().filter(({ points }) => points.some(({ depth }) => depth > 0.005))).toEqual([]);
});

test.each([
  [10, 3],
  [48, 12],
])('a shallow bowl of %s × %s facets stops rocking, alone or in a compound', (sides, rings) => {
  const points = [
    [0, 0, 0],
    [0, 0.6, 0],
  ];
  for (let i = 0; i < sides * rings; i++) {
    const ring = 1 + Math.floor(i / sides);
    const [angle, radius] = [(2 * Math.PI * (i + ring / 2)) / sides, (0.5 * ring) / rings];
    points.push([radius * Math.cos(angle), (radius * radius) / 40, radius * Math.sin(angle)]);
  }
  const bowl = convexHull(points);
  for (let i = 0; i < 12; i++) {
    const { world } = ground();
    const shape = i < 6 ? bowl : compound([{ shape: bowl }]);
    world.createBody({
      shape,
      position: [0, 0.1, 0],
      quaternion: [0.025 * Math.cos(2 * i), 0.2 * (i % 6), 0.025 * Math.sin(2 * i), 1],
    });
    expect(world.settle(900), `drop ${i}`).toBe(true);
  }
});
