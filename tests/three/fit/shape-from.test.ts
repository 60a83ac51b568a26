import {
  BackSide,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  CircleGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LatheGeometry,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Quaternion,
  RingGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector2,
  Vector3,
  type Object3D,
} from 'three';
import { describe, expect, it } from 'vitest';
import { convexHull, type Shape } from '../../../src/engine/index.js';
import { seededRandom } from '../../../src/engine/math/random.js';
import { worldScaleOf } from '../../../src/three/transforms.js';
import { shapeFromGeometry, shapeFromObject, type ColliderKind } from '../../../src/three/index.js';
import {
  cornersOf,
  largestDifference,
  massFigures,
  randomTurn,
  randomVector,
} from '../../engine/shapes/samples.js';

const KINDS: ColliderKind[] = ['auto', 'box', 'sphere', 'hull', 'mesh', 'parts'];

const kindsIn = (shape: Shape): string[] =>
  shape.kind === 'compound' ? shape.leaves.map((leaf) => leaf.shape.kind).sort() : [shape.kind];
const figuresOf = ({ mass, bounds: { min, max } }: Shape): number[] => [
  ...massFigures(mass),
  min.x,
  min.y,
  min.z,
  max.x,
  max.y,
  max.z,
];
const group = (...children: Object3D[]): Group => new Group().add(...children);

function scaled<T extends Object3D>(object: T, x: number, y = x, z = x): T {
  object.scale.set(x, y, z);
  return object;
}

/** The same surface stored in four ways. Its coordinates must lie within ±2. */
function encodings(plain: BufferGeometry): Object3D[] {
  const { array, count } = plain.attributes.position;
  const padded = Array.from({ length: 4 * count }, (_, i) => (i % 4 ? array[3 * (i >> 2) + (i % 4) - 1] : 9));
  const interleaved = new InterleavedBufferAttribute(
    new InterleavedBuffer(Float32Array.from(padded), 4),
    3,
    1,
  );
  const quantised = new BufferAttribute(
    Int16Array.from(array, (value) => Math.round((value / 2) * 32767)),
    3,
    true,
  );
  return [
    group(new Mesh(plain)),
    group(new Mesh(plain.clone().setAttribute('position', interleaved))),
    group(scaled(new Mesh(plain.clone().setAttribute('position', quantised)), 2)),
    group(new Mesh(plain.toNonIndexed())),
  ];
}

describe.each(KINDS)("collider '%s'", (kind) => {
  it('S8: is the same however the cube is stored', () => {
    const [first, ...others] = encodings(new BoxGeometry(4, 4, 4)).map((object) =>
      shapeFromObject(object, kind),
    );
    expect(first.volume).toBeCloseTo(kind === 'sphere' ? (4 / 3) * Math.PI * 12 ** 1.5 : 64, 9);
    for (const shape of others) {
      expect(kindsIn(shape)).toEqual(kindsIn(first));
      expect(largestDifference(figuresOf(shape), figuresOf(first))).toBeLessThan(1e-9);
    }
  });

  it('follows nested, mirrored and sheared transforms as three draws them', () => {
    const geometry = new BoxGeometry(1, 2, 3).translate(1, 0, 0);
    const mesh = scaled(new Mesh(geometry), -1, 1, 2).rotateY(0.5).translateX(2);
    const root = scaled(group(scaled(group(mesh), 1, 1, 3).rotateX(0.3)), 2, -1, 1);
    root.updateMatrixWorld();
    const baked = geometry.clone().applyMatrix4(mesh.matrixWorld);
    const [shape, wanted] = [shapeFromObject(root, kind), shapeFromGeometry(baked, kind)];
    expect(shape.volume / wanted.volume).toBeCloseTo(1, 5);
    expect(largestDifference(figuresOf(shape).slice(1), figuresOf(wanted).slice(1))).toBeLessThan(1e-4);
  });

  it('has the same bits wherever the object stands', () => {
    const random = seededRandom(1);
    const shapes = [0, 1, 2].map(() => {
      const root = scaled(
        group(new Mesh(new TorusGeometry(1, 0.3, 6, 8)).rotateX(1), new Mesh(new BoxGeometry())),
        0.3,
        0.7,
        1.1,
      );
      for (const node of [root, scaled(group(root), 1.7)]) {
        node.position.copy(randomVector(random)).multiplyScalar(1e4);
        node.quaternion.copy(randomTurn(random));
      }
      return shapeFromObject(root, kind);
    });
    expect(shapes[1]).toEqual(shapes[0]);
    expect(shapes[2]).toEqual(shapes[0]);
  });

  it('is shared by clones, and refitted when positions or the scale change', () => {
    const mesh = new Mesh(new BoxGeometry());
    const before = shapeFromObject(mesh, kind);
    expect(shapeFromObject(mesh.clone(), kind)).toBe(before);
    mesh.geometry.scale(2, 2, 2);
    expect(shapeFromObject(mesh, kind).volume / before.volume).toBeCloseTo(8, 9);
    expect(shapeFromObject(scaled(mesh, 0.5), kind).volume / before.volume).toBeCloseTo(1, 9);
    expect(shapeFromGeometry(mesh.geometry, kind, { scale: 1.5 }).volume / before.volume).toBeCloseTo(27, 9);
  });

  it('reads instances, but not hidden ones', () => {
    const instances = new InstancedMesh(new BoxGeometry(), undefined, 4);
    instances.setMatrixAt(1, new Matrix4().makeTranslation(3, 0, 0));
    instances.setMatrixAt(2, new Matrix4().makeScale(0, 0, 0).setPosition(50, 0, 0));
    instances.setMatrixAt(3, new Matrix4().makeTranslation(-50, 0, 0));
    instances.count = 3;
    const meshes = group(new Mesh(new BoxGeometry()), new Mesh(new BoxGeometry()).translateX(3));
    expect(figuresOf(shapeFromObject(instances, kind))).toEqual(figuresOf(shapeFromObject(meshes, kind)));
  });

  it('leaves out what lies beyond the draw range, and degenerate triangles', () => {
    const far = new Vector3(9, 9, 9);
    const corners = [
      ...cornersOf(new PlaneGeometry(50, 50)),
      far,
      far,
      new Vector3(),
      ...cornersOf(new BoxGeometry()),
    ];
    const geometry = new BufferGeometry().setFromPoints([
      ...corners,
      ...cornersOf(new PlaneGeometry(70, 70)),
    ]);
    geometry.setDrawRange(6, 39);
    const wanted = figuresOf(shapeFromGeometry(new BoxGeometry(), kind));
    expect(largestDifference(figuresOf(shapeFromGeometry(geometry, kind)), wanted)).toBeLessThan(1e-12);
  });

  it('fits a flat mesh', () => {
    const { bounds } = shapeFromGeometry(new PlaneGeometry(6, 8), kind);
    expect(bounds.max.export()).toEqual(kind === 'sphere' ? { x: 5, y: 5, z: 5 } : { x: 3, y: 4, z: 0 });
  });
});

describe("'auto'", () => {
  const primitives: [string, () => BufferGeometry, number][] = [
    ['box', () => new BoxGeometry(0.6, 2, 0.018, 3, 2, 1), 0.6 * 2 * 0.018],
    ['sphere', () => new SphereGeometry(0.7), (4 / 3) * Math.PI * 0.7 ** 3],
    ['sphere', () => new SphereGeometry(1, 15, 11), (4 / 3) * Math.PI],
    ['sphere', () => new IcosahedronGeometry(1, 3), (4 / 3) * Math.PI],
    ['capsule', () => new CapsuleGeometry(0.5, 2), Math.PI * (0.5 + 1 / 6)],
    ['cylinder', () => new CylinderGeometry(0.5, 0.5, 2, 12, 3), Math.PI / 2],
    ['cylinder', () => new CylinderGeometry(1, 1, 0.02), Math.PI / 50],
    ['cylinder', () => new CylinderGeometry(1, 1, 1.7266), Math.PI * 1.7266],
    ['cylinder', () => new CylinderGeometry(1, 0.5, 3, 33), 1.75 * Math.PI],
    ['cone', () => new ConeGeometry(1, 3), Math.PI],
    ['cone', () => new CylinderGeometry(1, 0, 3), Math.PI],
  ];

  it.each(primitives)('proves a %s in any pose (%#)', (kind, make, volume) => {
    const random = seededRandom(2);
    for (let i = 0; i < 6; i++) {
      const geometry = make();
      if (i > 0) geometry.applyQuaternion(randomTurn(random)).translate(random(-1, 1), 3, random(-1, 1));
      const mesh = scaled(new Mesh(geometry), i % 2 ? -1 : 1, 1, 1).rotateX(i);
      const shape = shapeFromObject(group(mesh), 'auto', { type: 'fixed' });
      expect(kindsIn(shape)).toEqual([kind]);
      expect(shape.volume / volume).toBeCloseTo(1, 4);
      mesh.updateMatrix();
      const hull = convexHull(cornersOf(geometry).map((p) => p.applyMatrix4(mesh.matrix)));
      expect(largestDifference(figuresOf(shape).slice(1, 4), figuresOf(hull).slice(1, 4))).toBeLessThan(1e-4);
      expect(largestDifference(figuresOf(shape).slice(4), figuresOf(hull).slice(4))).toBeLessThan(0.06);
    }
  });

  it('proves quantised primitives', () => {
    for (const [kind, make] of primitives.filter(([, make]) => make().index)) {
      expect(kindsIn(shapeFromObject(encodings(make())[2]))).toEqual([kind]);
    }
  });

  it('gives a centred primitive as itself, with the sizes that were typed', () => {
    const shape = shapeFromGeometry(new BoxGeometry(0.6, 0.9, 0.018).rotateY(Math.PI / 2));
    expect([shape.kind, shape.bounds.max.export()]).toEqual(['box', { x: 0.009, y: 0.45, z: 0.3 }]);
    expect(shapeFromGeometry(new ConeGeometry()).kind).toBe('cone');
    expect(shapeFromGeometry(new CylinderGeometry(), 'auto', { scale: [2, -5, 2] }).volume).toBeCloseTo(
      20 * Math.PI,
      9,
    );
  });

  const lidless = new BoxGeometry();
  lidless.setDrawRange(0, 30);
  const washer = [
    [0.1, 0],
    [1, 0],
    [1, 0.01],
    [0.1, 0.01],
    [0.1, 0],
  ].map(([x, y]) => new Vector2(x, y));
  it.each([
    ['hexagonal prism', new CylinderGeometry(1, 1, 1, 6)],
    ['hexagonal tile', new CylinderGeometry(1, 1, 0.01, 6)],
    ['pyramid', new ConeGeometry(1, 1, 4)],
    ['twenty-sided die', new IcosahedronGeometry()],
    ['tube', new CylinderGeometry(1, 1, 1, 32, 1, true)],
    ['sphere with a hole', new SphereGeometry(1, 32, 16, 0, 2 * Math.PI, 0.02)],
    ['box without a lid', lidless],
    ['washer', new LatheGeometry(washer, 32)],
    ['ring', new RingGeometry()],
    ['stretched geometry', new SphereGeometry().scale(1, 1.01, 1)],
  ])('takes a %s for no primitive', (_, geometry) => {
    expect(shapeFromGeometry(geometry).kind).toBe('hull');
    expect(shapeFromGeometry(geometry, 'auto', { type: 'kinematic' }).kind).toBe('mesh');
  });

  it('makes hulls of planes and of primitives that a scale distorts', () => {
    for (const geometry of [
      new PlaneGeometry(2, 1, 9, 9),
      new CircleGeometry(),
      new SphereGeometry(),
      new CylinderGeometry(),
    ]) {
      expect(shapeFromGeometry(geometry, 'auto', { type: 'fixed', scale: [2, 1, 1] }).kind).toBe('hull');
    }
  });

  it('mixes primitives with a capped hull each, or with one mesh', () => {
    const ring = new TorusGeometry();
    const model = group(new Mesh(ring), new Mesh(ring).translateZ(2), new Mesh(new BoxGeometry()));
    expect(kindsIn(shapeFromObject(model))).toEqual(['box', 'hull', 'hull']);
    expect(kindsIn(shapeFromObject(model, 'auto', { type: 'fixed' }))).toEqual(['box', 'mesh']);
    expect(shapeFromGeometry(ring, 'auto', { maxVertices: 64 })).toHaveProperty('points.length', 3 * 64);
  });

  it('leaves a room that is drawn from inside empty', () => {
    const room = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ side: BackSide }));
    expect(shapeFromObject(room, 'auto', { type: 'fixed' })).toMatchObject({ kind: 'mesh', volume: 0 });
  });
});

it('finds a world scale that, with a rotation, makes up the world matrix', () => {
  const object = scaled(new Group(), 2, -3, 4).rotateZ(Math.PI / 2);
  const parent = scaled(group(object), -5, 6, 7);
  expect(worldScaleOf(object, new Vector3()).toArray()).toEqual([-12, -15, 28]);
  parent.matrixAutoUpdate = false;
  parent.matrix.compose(new Vector3(), new Quaternion(1, 2, 3, 4).normalize(), new Vector3(0.5, 0.5, 0.5));
  expect(worldScaleOf(object, new Vector3()).toArray()).toEqual([1, -1.5, 2]);
});

it('takes a geometry of bare points for a hull', () => {
  const points = [new Vector3(), new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 6)];
  expect(shapeFromGeometry(new BufferGeometry().setFromPoints(points), 'hull').volume).toBeCloseTo(1, 12);
});

it.each([
  [() => shapeFromObject(new Group()), /no mesh/],
  [() => shapeFromObject({ scene: new Group() } as never), /object must be an Object3D/],
  [() => shapeFromObject(scaled(new Mesh(new BoxGeometry()), 0)), /scale.*not 0/],
  [() => shapeFromGeometry(new BufferGeometry()), /geometry.*positions/],
  [() => shapeFromGeometry(new BoxGeometry(NaN)), /positions.*BoxGeometry.*finite/],
  [() => shapeFromGeometry(new BoxGeometry(), 'trimesh' as never), /collider.*'mesh'.*'trimesh'/],
  [() => shapeFromGeometry(new BoxGeometry(), 'auto', { type: 'static' as never }), /type.*'fixed'/],
])('refuses bad input (%#)', (fit, message) => {
  expect(fit).toThrow(message);
});
