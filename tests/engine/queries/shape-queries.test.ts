import fc from 'fast-check';
import {
  box,
  capsule,
  compound,
  convexHull,
  createWorld,
  cylinder,
  signedDistance,
  sphere,
  type PhysicsWorld,
  type Pose,
  type Shape,
} from 'react-three-bodies/engine';
import { BoxGeometry, PlaneGeometry, Quaternion, TetrahedronGeometry, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { anyPlace, anyVector, firstZero, meshOf, SOLIDS, trianglesOf, type Place } from './solids.js';

const REACH = 12;
const DOWN = [0, -1, 0];

/** A shape, and the convex parts that brute force takes one pair at a time. */
interface Subject {
  shape: Shape;
  parts: Shape[];
}

const whole = (shape: Shape): Subject => ({ shape, parts: [shape] });
const tetrahedron = (x: number) => new TetrahedronGeometry(0.6).translate(x, 0, 0);
const hulls = [-0.7, 0.7].map((x) => convexHull(tetrahedron(x).attributes.position.array));
const fold = new PlaneGeometry(1.5, 1.5);
fold.attributes.position.setZ(0, 0.6);

const SUBJECTS: Record<string, Subject> = {
  ...Object.fromEntries(
    Object.entries(SOLIDS).map(([name, make]) => [name, whole(make(0.5, 0.7, 0.3).shape)]),
  ),
  compound: { shape: compound(hulls.map((shape) => ({ shape }))), parts: hulls },
  'closed mesh': { shape: meshOf(tetrahedron(0.7)), parts: [hulls[1]] },
  'open mesh': { shape: meshOf(fold), parts: trianglesOf(fold).map(({ a, b, c }) => convexHull([a, b, c])) },
};

const PAIRS = Object.keys(SUBJECTS)
  .flatMap((a) => Object.keys(SUBJECTS).map((b) => [a, b]))
  .filter(([a, b]) => a !== 'half space' || b !== 'half space');

function worldWith(shape: Shape, pose: Pose = {}, unitsPerMeter = 1): PhysicsWorld {
  const world = createWorld({ unitsPerMeter });
  world.createBody({ type: 'fixed', shape, ...pose });
  return world;
}

const near = (point: { x: number; y: number; z: number } | undefined, right: number[]): number =>
  point ? new Vector3(...right).distanceTo(point) : Infinity;

describe.each(PAIRS)('a %s against a %s', (nameA, nameB) => {
  const [a, b] = [SUBJECTS[nameA], SUBJECTS[nameB]];
  const partPairs = a.parts.flatMap((partA) => b.parts.map((partB) => [partA, partB]));
  const gap = (poseA: Place, poseB: Place): number =>
    Math.min(...partPairs.map(([partA, partB]) => signedDistance(partA, poseA, partB, poseB).distance));

  it('is cast to where bisection on the distance ends', () => {
    let hits = 0;
    const agrees = fc.property(anyPlace(1), anyPlace(0.3), anyVector(0.7), (from, target, aim) => {
      const start = from.position.clone().setLength(4);
      const direction = aim.clone().sub(start).normalize();
      const at = (distance: number): Place => ({
        ...from,
        position: start.clone().addScaledVector(direction, distance),
      });
      fc.pre(gap(at(0), target) > 0.01);
      const right = Math.min(
        ...partPairs.map(
          ([partA, partB]) =>
            firstZero((t) => signedDistance(partA, at(t), partB, target).distance, REACH) ?? Infinity,
        ),
      );
      const hit = worldWith(b.shape, target).castShape(a.shape, at(0), direction, { maxDistance: REACH });
      if (right === Infinity) return void expect(hit).toBeNull();
      hits++;
      // Two sheets stop 4 µm apart, which keeps each on its own side.
      const skin = nameA === 'open mesh' && nameB === nameA ? 4e-6 : 0;
      expect((hit!.distance - right) * direction.dot(hit!.normal)).toBeCloseTo(skin, 7);
      const speck = sphere(1e-6);
      expect(signedDistance(speck, { position: hit!.point }, b.shape, target).distance).toBeCloseTo(-1e-6, 5);
      expect(
        signedDistance(speck, { position: hit!.point }, a.shape, at(hit!.distance)).distance,
      ).toBeCloseTo(-1e-6, 4);
      // Backing off along the outward normal opens a gap of just that much.
      const backed = {
        ...from,
        position: at(right).position.addScaledVector(new Vector3().copy(hit!.normal), 1e-4),
      };
      expect(gap(backed, target) / 1e-4).toBeCloseTo(1, 2);
    });
    // Shrinking a failure would take minutes.
    fc.assert(agrees, { seed: 7, numRuns: 12, endOnFailure: true });
    expect(hits).toBeGreaterThan(0);
  });

  it('overlaps when any two parts do', () => {
    const agrees = fc.property(anyPlace(0.7), anyPlace(0.7), (pose, target) => {
      const distance = gap(pose, target);
      fc.pre(Math.abs(distance) > 1e-3);
      expect(worldWith(b.shape, target).overlapShape(a.shape, pose)).toHaveLength(distance < 0 ? 1 : 0);
    });
    fc.assert(agrees, { seed: 8, numRuns: 20, endOnFailure: true });
  });
});

describe.each([1, 1000])('closed forms with %d units to a metre', (meter) => {
  it.each([0, 1e5])('a ball meets a ball off centre, %d m from the origin', (far) => {
    const world = worldWith(sphere(3 * meter), { position: [far * meter, 0, 0] }, meter);
    const hit = world.castShape(sphere(2 * meter), { position: [(far + 3) * meter, 10 * meter, 0] }, DOWN);
    expect(hit!.distance / meter).toBeCloseTo(6, 9);
    expect(near(hit?.normal, [0.6, 0.8, 0])).toBeLessThan(1e-6);
    expect(near(hit?.point, [(far + 1.8) * meter, 2.4 * meter, 0]) / meter).toBeLessThan(1e-6);
  });

  it('a turned cube lands on its edge', () => {
    const quaternion = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 4);
    const world = worldWith(box([9 * meter, 2 * meter, 9 * meter]), {}, meter);
    const hit = world.castShape(
      box([meter, meter, meter]),
      { position: [0, 5 * meter, 0], quaternion },
      DOWN,
    );
    expect(hit!.distance / meter).toBeCloseTo(4 - Math.SQRT1_2, 12);
    expect(near(hit?.normal, [0, 1, 0])).toBeLessThan(1e-9);
  });
});

const tiles = Array.from({ length: 8 }, (_, i) => ({ shape: box([1, 1, 8]), position: [i - 3.5, -0.5, 0] }));
const FLOORS: Record<string, () => PhysicsWorld> = {
  'one box': () => worldWith(box([8, 1, 8]), { position: [0, -0.5, 0] }),
  'an open mesh': () => worldWith(meshOf(new PlaneGeometry(8, 8, 8, 8).rotateX(-Math.PI / 2))),
  'a closed mesh': () => worldWith(meshOf(new BoxGeometry(8, 1, 8, 8, 1, 8).translate(0, -0.5, 0))),
  'a compound of tiles': () => worldWith(compound(tiles)),
  'separate tiles': () => {
    const world = createWorld();
    for (const tile of tiles) world.createBody({ type: 'fixed', ...tile });
    return world;
  },
};
const MOVERS = {
  box: box([1, 1, 1]),
  sphere: sphere(0.5),
  capsule: capsule(0.25, 0.5),
  cylinder: cylinder(0.4, 1),
  mesh: meshOf(new BoxGeometry()),
};

const HALF_WIDTHS: Record<string, number> = { capsule: 0.25, cylinder: 0.4 };

describe.each(Object.entries(FLOORS))('on a floor of %s', (_, makeFloor) => {
  describe.each(Object.entries(MOVERS))('a %s', (_, shape) => {
    it.each(shape.kind === 'mesh' ? [0] : [0, 0.002])(
      'that has sunk %d moves along and away, but not down',
      (sunk) => {
        const world = makeFloor();
        const wall = world.createBody({ type: 'fixed', shape: box([1, 4, 8]), position: [3.5, 2, 0] });
        const pose = { position: [-2.7, 0.5 - sunk, 0.2] };
        const along = world.castShape(shape, pose, [1, 0, 0]);
        expect(along?.body === wall).toBe(true);
        expect(along?.distance).toBeCloseTo(5.7 - (HALF_WIDTHS[shape.kind] ?? 0.5), 6);
        expect(world.castShape(shape, pose, [0, 1, 0])?.distance).toBeUndefined();
        const down = world.castShape(shape, pose, [1, -1, 0]);
        expect(down?.distance).toBeCloseTo(0, 6);
        expect(near(down?.normal, [0, 1, 0])).toBeLessThan(1e-4);
        expect(world.overlapShape(shape, pose).length > 0).toBe(sunk > 0);
      },
    );

    it('lands on a seam with the normal of the floor', () => {
      const hit = makeFloor().castShape(shape, { position: [1, 3, 1] }, DOWN);
      expect(hit?.distance).toBeCloseTo(2.5, 7);
      expect(near(hit?.normal, [0, 1, 0])).toBeLessThan(1e-4);
    });
  });
});

describe.each([
  ['box', box([4, 4, 4])],
  ['closed mesh', meshOf(new BoxGeometry(4, 4, 4))],
])('a shape that starts inside a %s', (_, shape) => {
  it('overlaps it, and hits it at 0 with the way out as the normal', () => {
    const world = worldWith(shape);
    const pose = { position: [1, 0, 0] };
    expect(world.overlapShape(sphere(0.5), pose)).toHaveLength(1);
    const hit = world.castShape(sphere(0.5), pose, DOWN);
    expect(hit?.distance).toBe(0);
    expect(near(hit?.normal, [1, 0, 0])).toBeLessThan(1e-6);
  });
});

it('a mesh that has sunk into a floor at all hits it at 0', () => {
  const hit = FLOORS['a closed mesh']().castShape(MOVERS.mesh, { position: [0, 0.498, 0] }, [1, 0, 0]);
  expect(hit?.distance).toBe(0);
  expect(near(hit?.normal, [0, 1, 0])).toBeLessThan(1e-6);
});
