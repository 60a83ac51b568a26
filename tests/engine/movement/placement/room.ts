import { PlaneGeometry } from 'three';
import { expect } from 'vitest';
import {
  type BodyOptions,
  box,
  compound,
  createWorld,
  halfSpace,
  type PhysicsWorld,
  type RigidBody,
  type Shape,
} from '../../../../src/engine/index.js';
import { block, meshOf, openCabinet, type Triple } from './furniture.js';

/** Ways to build one room: a floor at y = 0, an 18 mm wall whose face is at x = 4, and a back wall at z = 4. */
export const BUILDS = [
  'boxes',
  'tiles',
  'meshes',
  'one mesh',
  'one compound',
  'planes',
  'half spaces',
] as const;

/** Cubes of 1 m. */
export const CABINETS: Record<string, Shape> = {
  box: box([1, 1, 1]),
  mesh: meshOf(block([1, 1, 1], [0, 0, 0], 2)),
  'open mesh': openCabinet(),
  compound: compound([-0.25, 0.25].map((y) => ({ shape: box([1, 0.5, 1]), position: [0, y, 0] }))),
};

const SLABS: [name: string, size: Triple, position: Triple][] = [
  ['floor', [24, 1, 24], [0, -0.5, 0]],
  ['wall', [0.018, 3, 24], [4.009, 1.5, 0]],
  ['back', [24, 3, 1], [0, 1.5, 4.5]],
];

export class Room {
  readonly world: PhysicsWorld = createWorld();

  constructor(readonly build: (typeof BUILDS)[number] = 'boxes') {
    const slabs = SLABS.map(([, size, position]) => block(size, position, 12));
    if (build === 'one mesh') this.add('room', meshOf(...slabs));
    else if (build === 'one compound') {
      this.add('room', compound(SLABS.map(([, size, position]) => ({ shape: box(size), position }))));
    } else if (build === 'meshes') SLABS.forEach(([name], i) => this.add(name, meshOf(slabs[i])));
    else if (build === 'planes' || build === 'half spaces') {
      const shape = build === 'planes' ? meshOf(new PlaneGeometry(24, 24, 12, 12)) : halfSpace();
      this.add('floor', shape, [0, 0, 0], { type: 'fixed', quaternion: [-1, 0, 0, 1] });
      this.add('wall', shape, [4, 0, 0], { type: 'fixed', quaternion: [0, -1, 0, 1] });
      // As a plane, this one faces out of the room.
      this.add('back', shape, [0, 0, 4], {
        type: 'fixed',
        quaternion: build === 'planes' ? [0, 0, 0, 1] : [0, 1, 0, 0],
      });
    } else {
      for (const [name, size, position] of SLABS.slice(build === 'tiles' ? 1 : 0))
        this.add(name, box(size), position);
      const tile = box([2, 0.1, 2]);
      for (let i = 0; build === 'tiles' && i < 64; i++)
        this.add('floor', tile, [2 * (i % 8) - 8, -0.05, 2 * (i >> 3) - 8]);
    }
  }

  add(
    name: string,
    shape: Shape,
    position: Triple = [0, 0, 0],
    options: Partial<BodyOptions> = {},
  ): RigidBody {
    return this.world.createBody({ name, shape, position, type: 'kinematic', ...options });
  }

  /** What these parts of the room are called in this build. */
  named(...names: string[]): string[] {
    return this.build.startsWith('one') ? ['room'] : names.sort();
  }
}

export const namesOf = (bodies: RigidBody[]): string[] => [...new Set(bodies.map(({ name }) => name))].sort();

/** To a hundredth of a millimetre, unless told otherwise. */
export function expectAt(body: RigidBody, position: Triple, tolerance = 1e-5): void {
  const { x, y, z } = body.getPosition();
  const error = Math.hypot(x - position[0], y - position[1], z - position[2]);
  expect(error, `it is at ${[x, y, z].join(', ')}`).toBeLessThanOrEqual(tolerance);
}

export const ROOMS_AND_CABINETS = BUILDS.flatMap((build) =>
  Object.entries(CABINETS).map(([kind, cabinet]) => ({ build, kind, cabinet })),
);
