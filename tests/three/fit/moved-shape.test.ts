import {
  box,
  capsule,
  compound,
  cone,
  convexHull,
  createWorld,
  cylinder,
  heightField,
  type Shape,
  shapeFromGeometry,
  shapeFromObject,
  sphere,
} from 'react-three-bodies';
import {
  BoxGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  Quaternion,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/engine/math/random.js';
import { movedShape } from '../../../src/three/fit/moved-shape.js';
import { about, randomTurn, randomVector } from '../../engine/world/scenes.js';

const random = seededRandom(4);
const vector = (size: number) => new Vector3(...randomVector(random, size));
const turn = () => new Quaternion(...randomTurn(random)).normalize();

function worldOf(part: { shape: Shape }) {
  const world = createWorld();
  world.createBody({ type: 'fixed', ...part });
  return world;
}

const hull = convexHull(Array.from({ length: 20 }, () => randomVector(random, 1)));

test.each([
  ['box', box([1, 2, 0.5]), 1e-6],
  ['hull', hull, 1e-6],
  ['mesh', shapeFromGeometry(new TorusGeometry(0.5, 0.3), 'mesh'), 1e-6],
  [
    'compound',
    compound([
      { shape: hull, quaternion: about([1, 2, 0], 1), name: 'a' },
      { shape: box([1, 1, 1]), position: [2, 0, 0] },
    ]),
    1e-6,
  ],
  ['sphere', sphere(1), 0.04],
  ['capsule', capsule(0.5, 1), 0.04],
  ['cylinder', cylinder(0.7, 1, { radiusTop: 0.4 }), 0.04],
  ['cone', cone(0.7, 2), 0.04],
  ['rounded box', box([1, 2, 0.8], { radius: 0.3 }), 0.04],
  ['rounded cylinder', cylinder(0.7, 1, { edgeRadius: 0.3 }), 0.04],
])(
  'a matrix takes a %s where it takes its rays, and its volume grows by the determinant',
  (_, shape, error) => {
    const original = worldOf({ shape });
    for (const scale of [
      [2, 2, 2],
      [-2, 2, 2],
      [1, 3, 1],
      [1, -1, 1],
      [0.5, 2, 3],
      [-1, 2, 0.4],
    ]) {
      for (const inner of [new Quaternion(), turn()]) {
        const matrix = new Matrix4()
          .compose(vector(3), turn(), new Vector3(...scale))
          .multiply(new Matrix4().makeRotationFromQuaternion(inner));
        const part = movedShape(shape, matrix);
        const moved = worldOf(part);
        expect(Math.abs(part.shape.volume / shape.volume / Math.abs(matrix.determinant()) - 1)).toBeLessThan(
          error,
        );
        for (let i = 0; i < 12; i++) {
          const [from, to] = [vector(1).setLength(9), vector(0.2)];
          const expected = original.raycast(from, to.clone().sub(from));
          const hit = moved.raycast(from.applyMatrix4(matrix), to.applyMatrix4(matrix).sub(from));
          expect([!hit, hit?.part]).toEqual([!expected, expected?.part]);
          if (!hit) continue;
          expect(
            new Vector3().copy(hit.point).applyMatrix4(matrix.clone().invert()).distanceTo(expected!.point),
          ).toBeLessThan(error);
          expect(to.dot(hit.normal)).toBeLessThan(0);
        }
      }
    }
  },
);

test.each([
  ['rounded box', box([1, 1, 1], { radius: 0.3 })],
  ['rounded cylinder', cylinder(0.5, 1, { edgeRadius: 0.2 })],
])('a %s keeps its kind at an even scale, and its flat faces at any', (_, shape) => {
  expect(movedShape(shape, new Matrix4().makeScale(2, 2, 2)).shape).toMatchObject({
    kind: shape.kind,
    convexRadius: 2 * shape.convexRadius,
  });
  const world = worldOf(movedShape(shape, new Matrix4().makeScale(1, 3, 1.1)));
  for (let i = 0; i < 20; i++) {
    const { x, z } = vector(0.19);
    for (const up of [1, -1])
      expect(world.raycast([x, 9 * up, z], [0, -up, 0])!.distance).toBeCloseTo(7.5, 6);
  }
});

test('a height field is stretched without a copy of its heights, and is neither sheared nor mirrored', () => {
  const field = heightField([0, 1, 2, 0, 1, 2], { columns: 3, size: [2, 2] });
  const scaled = (x: number, y: number, z: number) => movedShape(field, new Matrix4().makeScale(x, y, z));
  expect(scaled(1, 1, 1).shape).toBe(field);
  const part = scaled(2, 3, 4);
  expect(part.shape.kind === 'heightField' && part.shape.grid.heights).toBe(field.grid.heights);
  const whole = movedShape(compound([{ shape: field, name: 'hill' }]), new Matrix4().makeScale(2, 3, 4));
  for (const world of [part, whole].map(worldOf))
    expect(world.raycast([1, 9, 3.9], [0, -1, 0])!.point.y).toBeCloseTo(4.5, 9);
  expect(() => scaled(1, -1, 1)).toThrow(/height field must be free of shear and mirroring/);
  expect(() => movedShape(field, new Matrix4().makeShear(1, 0, 0, 0, 0, 0))).toThrow(/shear/);
  expect(() => scaled(1, 1e10, 1)).toThrow(/greatest height/);
});

test('a mesh or a group that names its kind is fitted so, in its own frame', () => {
  const ramp = new Mesh(new SphereGeometry(1, 8, 8));
  ramp.scale.set(2, 0.1, 1);
  ramp.rotation.z = 0.5;
  ramp.userData.collider = 'box';
  const pair = new Group()
    .add(...[-1, 1].map((x) => new Mesh(new BoxGeometry()).translateX(x)))
    .translateY(5);
  pair.userData.collider = 'hull';
  const row = new InstancedMesh(new BoxGeometry(), undefined, 2);
  [8, 12].forEach((x, i) => row.setMatrixAt(i, new Matrix4().makeTranslation(x, 0, 0)));
  row.userData.collider = 'sphere';
  const foreign = new Mesh(new BoxGeometry()).translateZ(5);
  foreign.userData.collider = 'trimesh';
  const model = new Group().add(ramp, pair, row, foreign);
  const world = worldOf({ shape: shapeFromObject(model, 'mesh') });
  const kinds = () => {
    const shape = shapeFromObject(model, 'mesh');
    return shape.kind === 'compound' && shape.parts.map((part) => part.shape.kind);
  };
  expect(kinds()).toEqual(['box', 'hull', 'sphere', 'sphere', 'mesh']);
  expect(world.raycast([1, 3, 0.9], [0, -1, 0])!.point.y).toBeCloseTo(Math.tan(0.5) + 0.1 / Math.cos(0.5), 6);
  expect(world.raycast([0, 9, 0], [0, -1, 0])!.point.y).toBeCloseTo(5.5, 6);
  model.scale.set(1, 2, 1);
  const stretched = worldOf({ shape: shapeFromObject(model, 'mesh') });
  expect(stretched.raycast([1, 3, 0.9], [0, -1, 0])!.point.y).toBeCloseTo(
    2 * (Math.tan(0.5) + 0.1 / Math.cos(0.5)),
    6,
  );
});
