/** What the scenes are furnished with. */
import {
  box,
  capsule,
  compound,
  cone,
  convexHull,
  cylinder,
  decompose,
  halfSpace,
  heightField,
  type PhysicsWorld,
  type Shape,
  sphere,
  triangleMesh,
} from 'react-three-bodies/engine';
import { type Random, seededRandom } from '../../../src/engine/math/random.js';
import { randomTurn, randomVector } from '../../engine/world/scenes.js';

/** Points round a circle, from the tangent of the half angle. `count` is a multiple of 4. */
function circle(count: number): number[][] {
  const quarter = Array.from({ length: count / 4 }, (_, i) => {
    const t = (4 * i) / count;
    return [(1 - t * t) / (1 + t * t), (2 * t) / (1 + t * t)];
  });
  const half = [...quarter, ...quarter.map(([x, y]) => [-y, x])];
  return [...half, ...half.map(([x, y]) => [-x, -y])];
}

export function torus(radius: number, tube: number): [number[], number[]] {
  const [around, across] = [16, 8];
  const positions = circle(around).flatMap(([x, z]) =>
    circle(across).flatMap(([out, y]) => [x * (radius + tube * out), tube * y, z * (radius + tube * out)]),
  );
  const at = (i: number, j: number) => (i % around) * across + (j % across);
  const indices = Array.from({ length: around * across }, (_, n) => {
    const [i, j] = [Math.floor(n / across), n % across];
    return [at(i, j), at(i, j + 1), at(i + 1, j), at(i + 1, j), at(i, j + 1), at(i + 1, j + 1)];
  });
  return [positions, indices.flat()];
}

/** One of each kind that a dynamic body can have, about 0.6 m across. */
export function movingShapes(unit = 1): Record<string, Shape> {
  const random = seededRandom(1);
  const cloud = (count: number) => Array.from({ length: count }, () => randomVector(random, 0.3 * unit));
  const size = [0.4 * unit, 0.5 * unit, 0.6 * unit];
  const [radius, height] = [0.25 * unit, 0.5 * unit];
  const hammer = compound([
    { shape: cylinder(radius / 4, height), name: 'handle', friction: 0.9 },
    { shape: convexHull(cloud(9)), position: [0, radius, 0], quaternion: [1, 2, 3, 4], density: 8 },
    { shape: sphere(height), name: 'reach', sensor: true },
  ]);
  return {
    box: box(size),
    roundedBox: box(size, { radius: radius / 4 }),
    sphere: sphere(radius),
    capsule: capsule(radius / 2, height),
    cylinder: cylinder(radius, height),
    taper: cylinder(radius, height, { radiusTop: radius / 2 }),
    roundedCylinder: cylinder(radius, height, { edgeRadius: radius / 5 }),
    cone: cone(radius, height),
    hull: convexHull(cloud(30)),
    reducedHull: convexHull(cloud(3000), { maxVertices: 20 }),
    flatHull: convexHull([0, 0, 0, height, 0, 0, 0, 0, height]),
    hammer,
    nested: compound([{ shape: hammer }, { shape: sphere(radius), position: [height, 0, 0] }]),
    decomposed: decompose(...torus(radius, radius / 3), { maxParts: 6 }),
  };
}

export function hills(random: Random, side: number, height: number): Shape {
  const heights = Array.from({ length: 17 * 17 }, (_, i) => (i === 20 ? NaN : random(-height, 0)));
  return heightField(heights, { columns: 17, size: [side, side] });
}

export function fixedShapes(): Record<string, Shape> {
  const [positions, indices] = torus(1, 0.5);
  return {
    closedMesh: triangleMesh(positions, indices),
    hollowMesh: triangleMesh(positions, indices, { hollow: true }),
    openMesh: triangleMesh(positions, indices.slice(48)),
    mendedMesh: triangleMesh(positions, indices.slice(6), { solid: true }),
    heightField: hills(seededRandom(2), 8, 0.4),
  };
}

export function addGround(world: PhysicsWorld, y = 0) {
  return world.createBody({
    type: 'fixed',
    shape: halfSpace(),
    position: [0, y, 0],
    quaternion: [-1, 0, 0, 1],
  });
}

/** Drops one body of each shape on the origin. */
export function pour(world: PhysicsWorld, shapes: Shape[], random: Random, unit = 1) {
  return shapes.map((shape, i) =>
    world.createBody({
      shape,
      position: [random(-1, 1), 1.2 + 0.4 * i, random(-1, 1)].map((it) => it * unit),
      quaternion: randomTurn(random),
      angularVelocity: randomVector(random, 3),
      restitution: i % 3 ? 0 : 0.5,
    }),
  );
}
