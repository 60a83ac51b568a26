import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  type BodyOptions,
  box,
  type Connector,
  createWorld,
  overlapsOf,
  type RigidBody,
} from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { connectionsOf, snapToConnectors } from '../../../../src/engine/movement/connectors/index.js';
import { expectAt } from '../placement/room.js';

type Triple = [number, number, number];

const yaw = (angle: number): Quaternion => new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle);
const [TO_RIGHT, TO_LEFT] = [yaw(Math.PI / 2), yaw(-Math.PI / 2)];
const listed = (body: RigidBody | RigidBody[]): string[] =>
  connectionsOf(body).map(
    ({ name, other, otherName, index }) => `${name} ${other.name} ${otherName} ${index}`,
  );

/** Sizes are in millimetres, and `unit` is a millimetre in world units. Hole i is 200 + 32 i above the floor. */
class Shelving {
  readonly world;

  constructor(readonly unit = 1) {
    this.world = createWorld({ unitsPerMeter: 1000 * unit });
  }

  mm(...triple: Triple): Triple {
    return triple.map((part) => part * this.unit) as Triple;
  }

  add(name: string, size: Triple, at: Triple, options: Partial<BodyOptions> = {}): RigidBody {
    const [shape, position] = [box(this.mm(...size)), this.mm(...at)];
    return this.world.createBody({ name, type: 'kinematic', shape, position, ...options });
  }

  upright(name: string, x: number, count = 50): RigidBody {
    const holes = { type: 'hole', fits: ['pin'], repeat: { step: this.mm(0, 32, 0), count } };
    const connectors = [
      { ...holes, name: 'right', position: this.mm(10, -800, 0), quaternion: TO_RIGHT },
      { ...holes, name: 'left', position: this.mm(-10, -800, 0), quaternion: TO_LEFT },
    ];
    return this.add(name, [20, 2000, 300], [x, 1000, 0], { connectors });
  }

  shelf(at: Triple, pin: Partial<Connector> = {}, options: Partial<BodyOptions> = {}): RigidBody {
    const connectors = [
      {
        name: 'left',
        type: 'pin',
        fits: ['hole'],
        position: this.mm(-400, 0, 0),
        quaternion: TO_LEFT,
        ...pin,
      },
      {
        name: 'right',
        type: 'pin',
        fits: ['hole'],
        position: this.mm(400, 0, 0),
        quaternion: TO_RIGHT,
        ...pin,
      },
    ];
    return this.add('shelf', [800, 18, 300], at, { connectors, ...options });
  }

  expectAt(body: RigidBody, at: Triple): void {
    expectAt(body, this.mm(...at), 1e-6 * this.unit);
  }
}

describe.each([
  ['metres', 0.001],
  ['millimetres', 1],
])('in %s', (_, unit) => {
  test('a crooked shelf is turned into line and joins both uprights, as each of them tells', () => {
    const plan = new Shelving(unit);
    const [a, b] = [plan.upright('a', 0), plan.upright('b', 820)];
    const shelf = plan.shelf([415, 530, 20], {}, { quaternion: yaw(0.08) });
    expect(listed(shelf)).toEqual([]);
    const { connections } = snapToConnectors(shelf, 50 * unit);
    plan.expectAt(shelf, [410, 520, 0]);
    expect(shelf.getQuaternion(new Quaternion()).angleTo(new Quaternion())).toBeLessThan(1e-7);
    expect(connections).toEqual(connectionsOf(shelf));
    expect([shelf, a, b].map(listed)).toEqual([
      ['left a right 10', 'right b left 10'],
      ['right shelf left 10'],
      ['left shelf right 10'],
    ]);
  });

  test('a joined shelf is left as it is, and one that is 2 mm out is not joined', () => {
    const plan = new Shelving(unit);
    plan.upright('a', 0);
    const shelf = plan.shelf([410, 520, 0]);
    const { revision } = plan.world.internals;
    expect(snapToConnectors(shelf, 100 * unit).connections).toHaveLength(1);
    expect(plan.world.internals.revision).toBe(revision);
    shelf.setPosition(plan.mm(410, 522, 0));
    expect(listed(shelf)).toEqual([]);
    expect(snapToConnectors(shelf, 1.9 * unit).connections).toEqual([]);
    plan.expectAt(shelf, [410, 522, 0]);
  });

  test('a hole that is taken at the far end is passed over, even by a shelf that would overlap nothing', () => {
    const plan = new Shelving(unit);
    plan.upright('a', 0);
    plan.upright('b', 820);
    const connectors = [{ type: 'pin', fits: ['hole'], quaternion: TO_RIGHT }];
    plan.add('peg', [1, 1, 1], [810, 520, 0], { shape: null, connectors });
    const shelf = plan.shelf([410, 524, 0]);
    snapToConnectors(shelf, 50 * unit);
    plan.expectAt(shelf, [410, 552, 0]);
  });
});

test('a shelf passes over holes where it would overlap, unless the filter leaves the obstacle out', () => {
  const plan = new Shelving();
  plan.upright('a', 0);
  const crate = plan.add('crate', [100, 60, 100], [400, 510, 0]);
  const shelf = plan.shelf([410, 515, 0]);
  expect(snapToConnectors(shelf, 30).connections).toEqual([]);
  expect(snapToConnectors(shelf, 30, { filter: (other) => other === crate }).connections).toEqual([]);
  plan.expectAt(shelf, [410, 515, 0]);
  snapToConnectors(shelf, 30, { filter: (other) => other !== crate });
  plan.expectAt(shelf, [410, 520, 0]);
  snapToConnectors(shelf, 40);
  plan.expectAt(shelf, [410, 552, 0]);
});

test.each<Partial<Connector>>([{ type: 'hook' }, { fits: ['slot'] }])('%o fits only one way', (pin) => {
  const plan = new Shelving();
  plan.upright('a', 0);
  const shelf = plan.shelf([410, 520, 0], pin);
  expect([listed(shelf), snapToConnectors(shelf, 50).connections]).toEqual([[], []]);
});

test('connectors that meet upside down are not joined, and maxTurn says how far a snap turns', () => {
  const plan = new Shelving();
  plan.upright('a', 0);
  const shelf = plan.shelf([410, 520, 0], {}, { quaternion: [1, 0, 0, 0] });
  expect([listed(shelf), snapToConnectors(shelf, 50).connections]).toEqual([[], []]);
  snapToConnectors(shelf, 50, { maxTurn: Math.PI });
  expect(listed(shelf)).toEqual(['left a right 10']);
});

test('a snap keeps to plane, axis and within', () => {
  const plan = new Shelving();
  plan.upright('a', 0);
  const shelf = plan.shelf([420, 525, 0]);
  expect(snapToConnectors(shelf, 50, { plane: 'xz' }).connections).toEqual([]);
  expect(snapToConnectors(shelf, 50, { axis: [0, 1, 0] }).connections).toEqual([]);
  const within = plan.add('room', [2000, 1000, 2000], [0, 1030, 0], { sensor: true });
  snapToConnectors(shelf, 50, { plane: 'xy', within });
  plan.expectAt(shelf, [410, 552, 0]);
});

test('a list moves as one, and its own connections neither hold it nor are used twice', () => {
  const plan = new Shelving();
  plan.upright('a', 0);
  const shelf = plan.shelf([430, 520, 15]);
  const end = plan.upright('end', 840);
  end.setPosition([840, 1000, 15]);
  expect([listed(shelf), listed([shelf, end])]).toEqual([['right end left 10'], []]);
  const { connections } = snapToConnectors([end, shelf], 30);
  expect(connections.map(({ other }) => other.name)).toEqual(['a']);
  plan.expectAt(end, [820, 1000, 0]);
  plan.expectAt(shelf, [410, 520, 0]);

  const connectors = [{ type: 'pin', fits: ['hole'], quaternion: TO_RIGHT }];
  plan.add('peg', [1, 1, 1], [1810, 520, 0], { shape: null, connectors });
  expect(snapToConnectors([end, shelf], 0).connections).toHaveLength(1);
  end.setPosition([1820, 1001, 0]);
  shelf.setPosition([1410, 521, 0]);
  expect(snapToConnectors([end, shelf], 10).connections).toEqual([]);
});

test('two rows of thousands join all along, however long the reach', () => {
  const plan = new Shelving();
  plan.upright('a', 0, 4000);
  const repeat = { step: [0, 32, 0], count: 3000 };
  const connectors = [{ type: 'pin', fits: ['hole'], position: [-5, 0, 0], quaternion: TO_LEFT, repeat }];
  const rail = plan.add('rail', [10, 100, 10], [25, 200 + 32 * 1500 + 7, 3], { connectors });
  const { connections } = snapToConnectors(rail, 1e6);
  plan.expectAt(rail, [15, 200 + 32 * 1500, 0]);
  expect(connections.map(({ index }) => index)).toEqual(Array.from({ length: 2500 }, (_, i) => 1500 + i));
});

test('on a leaning upright, each shelf takes the nearest free hole that a search of all holes finds', () => {
  const random = seededRandom(4);
  const plan = new Shelving();
  const lean = new Quaternion(0.2, 0.5, -0.1, 0.8).normalize();
  const place = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z).applyQuaternion(lean);
  plan.upright('a', 0).set({ position: place(0, 1000, 0), quaternion: lean });
  const free = new Set(Array.from({ length: 50 }, (_, i) => i));
  for (let i = 0; i < 80; i++) {
    const position = place(400 + 40 * random(), 100 + 1800 * random(), 40 * random() - 20);
    const quaternion = lean.clone().multiply(yaw(0.1 * random() - 0.05));
    const shelf = plan.shelf([0, 0, 0], {}, { position, quaternion });
    const pin = new Vector3(-400, 0, 0).applyQuaternion(quaternion).add(position);
    const distanceTo = (hole: number): number => pin.distanceTo(place(10, 200 + 32 * hole, 0));
    const [nearest] = [...free]
      .filter((it) => distanceTo(it) <= 60)
      .sort((a, b) => distanceTo(a) - distanceTo(b));
    expect(snapToConnectors(shelf, 60).connections[0]?.index).toBe(nearest);
    if (free.delete(nearest)) expect(overlapsOf(shelf)).toEqual([]);
    else shelf.remove();
  }
  expect(free.size).toBeLessThan(10);
});

test('the option is copied, can be changed, and comes back with a snapshot', () => {
  const plan = new Shelving();
  const upright = plan.upright('a', 0);
  const fits = ['hole'];
  const shelf = plan.shelf([410, 520, 0], { fits });
  fits.pop();
  const snapshot = plan.world.snapshot();
  upright.set({ connectors: undefined });
  expect(listed(shelf)).toEqual([]);
  plan.world.restore(snapshot);
  expect(listed(shelf)).toEqual(['left a right 10']);
  shelf.remove();
  expect([listed(shelf), listed(upright), snapToConnectors(shelf, 50).connections]).toEqual([[], [], []]);
});

test.each<[unknown, string]>([
  [{ type: 'pin' }, 'connectors must be a list'],
  [[null], 'connectors[0] must be an object'],
  [[{ name: 'a' }], 'connectors[0].type must be a string'],
  [[{ type: 'pin', fits: 'hole' }], 'connectors[0].fits must be a list'],
  [[{ type: 'pin', position: [0, NaN, 0] }], 'connectors[0].position must be three'],
  [[{ type: 'pin', quaternion: [0, 0, 0] }], 'connectors[0].quaternion must be four'],
  [[{ type: 'pin', repeat: 5 }], 'connectors[0].repeat must be an object'],
  [[{ type: 'pin', repeat: { step: [0, 0, 0], count: 2 } }], 'repeat.step must be longer than 0'],
  [[{ type: 'pin', repeat: { step: [0, 1, 0], count: 2.5 } }], 'repeat.count must be a whole number'],
  [[{ type: 'pin', repeat: { step: [0, 1, 0], count: 1e9 } }], 'repeat.count must be 100000 at most'],
])('connectors of %j are refused', (connectors, message) => {
  expect(() => new Shelving().shelf([0, 0, 0]).set({ connectors } as BodyOptions)).toThrow(message);
});

test('bad arguments are named', () => {
  const shelf = new Shelving().shelf([0, 0, 0]);
  expect(() => snapToConnectors(shelf, -1)).toThrow('reach must be');
  expect(() => snapToConnectors(shelf, 1, { maxTurn: NaN })).toThrow('maxTurn must be');
  expect(() => connectionsOf(null as never)).toThrow('body must be a body');
});
