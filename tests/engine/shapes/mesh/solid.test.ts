import {
  type BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Path,
  PlaneGeometry,
  Shape as Outline,
  ShapeGeometry,
  SphereGeometry,
  Triangle,
  Vector2,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import {
  box,
  createWorld,
  dropDown,
  findFreePosition,
  type MeshShape,
  overlapsOf,
  type Shape,
  signedDistance,
  slideTo,
  triangleMesh,
} from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { block, table, type Triple } from '../../movement/placement/furniture.js';
import { cornersOf, randomTurn } from '../samples.js';

const SIDES = { top: [0, 1, 0], bottom: [0, -1, 0], back: [0, 0, -1], left: [-1, 0, 0] } as const;

/** A geometry's corners, without the triangles that face these ways. */
function without(geometry: BufferGeometry, ...sides: (keyof typeof SIDES)[]): Vector3[] {
  const corners = cornersOf(geometry);
  return corners.filter((_, i) => {
    const [a, b, c] = [0, 1, 2].map((k) => corners[i - (i % 3) + k]);
    const normal = new Triangle(a, b, c).getNormal(new Vector3());
    return sides.every((side) => normal.dot(new Vector3(...SIDES[side])) < 0.99);
  });
}

const solid = (...pieces: Vector3[][]): MeshShape => triangleMesh(pieces.flat(), null, { solid: true });

const distanceTo = (shape: Shape, position: Triple, size = 0.02): number =>
  signedDistance(shape, {}, box([size, size, size]), { position }).distance;

const square = (half: number): Vector2[] =>
  [-1, 1, 1, -1].map((x, i) => new Vector2(x * half, i < 2 ? -half : half));

describe.each([1, 1000])('at %i units to the metre', (unit) => {
  test.each([[['bottom']], [['bottom', 'top']], [['bottom', 'back']], [['bottom', 'back', 'left']]] as const)(
    'a cabinet of any width with no %j becomes its box',
    (sides) => {
      const random = seededRandom(unit);
      for (const [width, cuts] of [
        [0.3, 1],
        [0.6, 30],
        [3, 3],
      ]) {
        // Three missing faces that meet leave no trace of their corner.
        const open = without(block([width * unit, 0.9 * unit, 0.6 * unit], [0, 0, 0], cuts), ...sides);
        const turn = randomTurn(random);
        const turned = open.map((corner) => corner.clone().applyQuaternion(turn));
        const share = solid(turned).volume / (width * 0.54 * unit ** 3);
        expect([triangleMesh(turned).closed, solid(turned).closed]).toEqual([false, true]);
        if (sides.length < 3) expect(share, `${width} m`).toBeCloseTo(1, 6);
        else expect(Math.abs(share - 0.75), `${width} m`).toBeLessThanOrEqual(0.250001);
      }
    },
  );
});

describe('a cabinet with neither back nor underside', () => {
  const corners = without(block([0.6, 0.9, 0.6]), 'bottom', 'back');

  test.each([
    ['as drawn', solid(corners)],
    ['inside out', solid([...corners].reverse())],
  ])('%s holds a kettle, shows it out, and keeps it out', (_, shape) => {
    const world = createWorld();
    const cabinet = world.createBody({ type: 'kinematic', shape });
    const kettle = world.createBody({
      type: 'kinematic',
      shape: box([0.2, 0.2, 0.2]),
      position: [0.15, 0, 0],
    });
    expect(overlapsOf(kettle)[0].depth).toBeCloseTo(0.25, 5);
    expect(findFreePosition(kettle, { plane: 'xz' })!.x).toBeCloseTo(0.4, 3);
    kettle.setPosition([0, 0, -1]);
    expect(slideTo(kettle, [0, 0, 0]).blockedBy).toEqual([cabinet]);
    expect(kettle.getPosition().z).toBeCloseTo(-0.4, 6);
    world.dispose();
  });

  test('touches a flush copy on every side, and overlaps one that is pushed in', () => {
    const shape = solid(corners);
    for (const flush of [new Vector3(0.6, 0, 0), new Vector3(0, 0.9, 0), new Vector3(0, 0, 0.6)]) {
      for (const depth of [0, 0.001, 0.2]) {
        const position = flush.clone().setLength(flush.length() - depth);
        expect(signedDistance(shape, {}, shape, { position }).distance).toBeCloseTo(-depth, 5);
      }
    }
  });
});

test('a finely cut model whose vertices were rounded at a slant only touches what is flush', () => {
  const random = seededRandom(4);
  for (let i = 0; i < 10; i++) {
    const turn = randomTurn(random);
    const corners = without(block([0.6, 0.9, 0.6], [0, 0, 0], 7), 'bottom', 'back');
    const shape = triangleMesh(
      Float32Array.from(corners.flatMap((corner) => corner.applyQuaternion(turn).toArray())),
      null,
      { solid: true },
    );
    const world = createWorld();
    const body = world.createBody({ type: 'kinematic', shape });
    for (const place of [
      new Vector3(0.6, 0.1, 0.1),
      new Vector3(0.1, -0.9, 0.1),
      new Vector3(0.1, 0.1, -0.6),
    ]) {
      world.createBody({ type: 'fixed', shape, position: place.applyQuaternion(turn) });
    }
    expect(overlapsOf(body)).toEqual([]);
    world.dispose();
  }
});

test('faces that are cut up differently close as one box', () => {
  const sides = without(block([1, 1, 1], [0, 0, 0], 3), 'top', 'bottom');
  const top = cornersOf(new PlaneGeometry(1, 1, 2, 5).rotateX(-Math.PI / 2).translate(0, 0.5, 0));
  const mesh = solid(sides, top);
  expect([mesh.closed, mesh.pieces.length]).toEqual([true, 1]);
  expect(mesh.volume).toBeCloseTo(1, 6);
});

test('a divider that is welded in leaves both halves solid', () => {
  const divider = cornersOf(new PlaneGeometry(1, 1, 2, 2).rotateY(Math.PI / 2));
  const mesh = solid(without(block([1, 1, 1], [0, 0, 0], 2), 'bottom'), divider);
  expect(mesh.volume).toBeCloseTo(1, 6);
  for (const x of [-0.3, 0.3]) expect(distanceTo(mesh, [x, 0, 0])).toBeCloseTo(-0.21, 5);
});

test('the lid of an L-shaped unit keeps out of its corner', () => {
  const outline = new Outline().moveTo(0, 0).lineTo(2, 0).lineTo(2, 1);
  outline.absarc(2, 2, 1, -Math.PI / 2, Math.PI, true).lineTo(0, 2);
  const geometry = new ExtrudeGeometry(outline, { depth: 1, bevelEnabled: false, curveSegments: 40 });
  const mesh = solid(without(geometry, 'back'));
  expect(mesh.volume).toBeCloseTo(4 - Math.PI / 4, 3);
  expect(distanceTo(mesh, [1.4, 1.4, 0])).toBeGreaterThan(0.1);
});

test('a table with open legs and no underside stays free below', () => {
  const [top, ...legs] = table();
  const mesh = solid(without(top, 'bottom'), ...legs.map((leg) => without(leg, 'top', 'bottom')));
  expect(mesh.closed).toBe(true);
  expect(distanceTo(mesh, [0, 0.5, 0])).toBeCloseTo(0.19, 6);
  expect(distanceTo(mesh, [0, 0.72, 0])).toBeCloseTo(-0.03, 6);
  expect(distanceTo(mesh, [0.7, 0.3, 0.4])).toBeCloseTo(-0.035, 6);
});

describe('a sink', () => {
  const worktop = new Outline(square(0.5));
  worktop.holes.push(new Path(square(0.21)));
  const sides = without(block([1, 1, 1]), 'top', 'bottom');
  const cutTop = cornersOf(new ShapeGeometry(worktop).rotateX(-Math.PI / 2).translate(0, 0.5, 0));
  const slab = cornersOf(
    new ExtrudeGeometry(worktop, { depth: 0.03, bevelEnabled: false })
      .rotateX(-Math.PI / 2)
      .translate(0, 0.5, 0),
  );
  /** Its floor is at y = 0.3. */
  const basin = (rim: number): Vector3[] =>
    without(block([0.4, rim - 0.3, 0.4], [0, (rim + 0.3) / 2, 0]), 'top').reverse();

  test.each([
    ['level with the worktop', [sides, cutTop, basin(0.5)]],
    ['below the worktop', [sides, cutTop, basin(0.49)]],
    ['above the worktop', [sides, cutTop, basin(0.52)]],
    ['under a slab on a topless carcass', [sides, slab, basin(0.5)]],
  ])('with its rim %s is free in the basin and solid around it', (_, pieces) => {
    const shape = solid(...pieces);
    for (const y of [0.35, 0.495, 0.51]) expect(distanceTo(shape, [0, y, 0], 0.002)).toBeGreaterThan(0.04);
    for (const inside of [
      [0, 0.1, 0],
      [0.35, 0.4, 0],
      [0.205, 0, 0.205],
    ] as Triple[]) {
      expect(distanceTo(shape, inside)).toBeLessThan(-0.1);
    }
    const world = createWorld();
    world.createBody({ type: 'fixed', shape });
    const mug = world.createBody({ type: 'kinematic', shape: box([0.1, 0.1, 0.1]), position: [0.1, 2, 0] });
    dropDown(mug);
    expect(mug.getPosition().y).toBeCloseTo(0.35, 6);
    expect(overlapsOf(mug)).toEqual([]);
    world.dispose();
  });

  test('that hangs from a bare worktop stays a surface', () => {
    const shape = solid(slab, basin(0.5));
    expect(shape.closed).toBe(false);
    expect(distanceTo(shape, [0, 0.4, 0])).toBeCloseTo(0.09, 6);
  });
});

test('sheets stay sheets, and closed meshes stay as they are', () => {
  const ribbon = new CylinderGeometry(1, 1, 0.02, 24, 1, true, 0, Math.PI);
  expect(solid(cornersOf(new PlaneGeometry(1, 1, 3, 3)))).toMatchObject({ closed: false, volume: 0 });
  expect(distanceTo(solid(cornersOf(ribbon)), [0.5, 0, 0])).toBeGreaterThan(0.4);
  const ball = cornersOf(new SphereGeometry());
  expect(solid(ball)).toEqual(triangleMesh(ball));
});

test('closed is false for a hollow mesh, which cannot be solid too', () => {
  const cube = cornersOf(block([1, 1, 1]));
  expect([triangleMesh(cube).closed, triangleMesh(cube, null, { hollow: true }).closed]).toEqual([
    true,
    false,
  ]);
  expect(() => triangleMesh(cube, null, { hollow: true, solid: true })).toThrow(/solid.*hollow/);
  expect(() => triangleMesh(cube, null, { solid: 1 as never })).toThrow(/solid.*true or false/);
});
