import { BoxGeometry, Quaternion, Vector3 } from 'three';
import {
  type BodyOptions,
  type Character,
  type CharacterOptions,
  type PhysicsWorld,
  type RigidBody,
  type Shape,
  type WorldOptions,
  box,
  capsule,
  compound,
  convexHull,
  createCharacter,
  createWorld,
  cylinder,
  signedDistance,
  sphere,
} from 'react-three-bodies/engine';
import { about, positionOf } from '../../world/scenes.js';
import { meshOf } from '../placement/furniture.js';

/** Each is 0.6 m wide, and all but the sphere 1.8 m tall. */
export const FIGURES = {
  capsule: capsule(0.3, 1.2),
  cylinder: cylinder(0.3, 1.8),
  box: box([0.6, 1.8, 0.6]),
  sphere: sphere(0.3),
  hull: convexHull(
    [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => {
      const [x, z] = [Math.cos((i * Math.PI) / 4), Math.sin((i * Math.PI) / 4)];
      return [
        [0.1 * x, -0.9, 0.1 * z],
        [0.3 * x, -0.7, 0.3 * z],
        [0.3 * x, 0.9, 0.3 * z],
      ];
    }),
  ),
};
export type FigureName = keyof typeof FIGURES;

export type Build = 'boxes' | 'mesh' | 'compound';

/** The random walks try every figure on boxes and on meshes. */
export const CASES: [FigureName, Build][] = [
  ['capsule', 'boxes'],
  ['capsule', 'mesh'],
  ['box', 'mesh'],
  ['cylinder', 'mesh'],
  ['sphere', 'compound'],
  ['hull', 'boxes'],
];

export type Block = [size: number[], position: number[], quaternion?: Quaternion];
export const FLOOR: Block = [
  [60, 1, 60],
  [0, -0.5, 0],
];

export const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** A slope that rises along x from the floor at `foot`. */
export function slope(degrees: number, foot: number, length = 20): Block {
  const turn = about([0, 0, 1], radians(degrees));
  const middle = new Vector3(length / 2 - 1, -0.5, 0).applyQuaternion(turn);
  return [[length + 2, 1, 20], [middle.x + foot, middle.y, 0], turn];
}

export function stairs(count: number, rise: number, tread: number): Block[] {
  return Array.from({ length: count }, (_, i) => [
    [20, rise, 8],
    [11 + tread * i, (i + 0.5) * rise, 0],
  ]);
}

export function addBlocks(world: PhysicsWorld, build: Build, blocks: Block[], cuts = 5): void {
  const add = (shape: Shape, options?: Partial<BodyOptions>) =>
    world.createBody({ type: 'fixed', shape, ...options });
  const parts = blocks.map(([size, position, quaternion]) => ({ shape: box(size), position, quaternion }));
  if (build === 'boxes') for (const part of parts) add(part.shape, part);
  else if (build === 'compound') add(compound(parts));
  else {
    const geometries = blocks.map(([[width, height, depth], [x, y, z], turn = new Quaternion()]) =>
      new BoxGeometry(width, height, depth, cuts, 2, cuts).applyQuaternion(turn).translate(x, y, z),
    );
    add(meshOf(...geometries));
  }
}

/** A character in a world, with its feet at `at`. */
export class Walk {
  readonly body: RigidBody;
  readonly character: Character;

  constructor(
    readonly world: PhysicsWorld,
    figure: FigureName = 'capsule',
    [x, y, z] = [0, 0, 0],
    options?: CharacterOptions,
  ) {
    const shape = FIGURES[figure];
    this.body = world.createBody({ type: 'kinematic', shape, position: [x, y - shape.bounds.min.y, z] });
    this.character = createCharacter(this.body, options);
  }

  get feet(): Vector3 {
    const position = positionOf(this.body);
    return position.setY(position.y + this.body.shape.bounds.min.y);
  }

  /** Returns where its feet were after each step, and how many of those it spent in the air. */
  go(
    velocity: number[],
    steps: number,
    eachStep?: (step: number) => void,
  ): { path: Vector3[]; airborne: number } {
    const path: Vector3[] = [];
    let airborne = 0;
    this.character.move(velocity);
    for (let step = 0; step < steps; step++) {
      eachStep?.(step);
      this.world.step();
      path.push(this.feet);
      if (!this.character.grounded) airborne++;
    }
    return { path, airborne };
  }

  /** How deep it is in anything else. */
  get depth(): number {
    const poseOf = (body: RigidBody) => ({ position: body.getPosition(), quaternion: body.getQuaternion() });
    const others = this.world.bodies.filter((other) => other !== this.body);
    const depthIn = (other: RigidBody) =>
      -signedDistance(this.body.shape, poseOf(this.body), other.shape, poseOf(other)).distance;
    return Math.max(0, ...others.map(depthIn));
  }
}

/** A character that has come to stand among fixed blocks. */
export function among(
  blocks: Block[],
  figure: FigureName = 'capsule',
  build: Build = 'boxes',
  { at, options, ...settings }: { at?: number[]; options?: CharacterOptions } & WorldOptions = {},
): Walk {
  const world = createWorld(settings);
  if (blocks.length > 0) addBlocks(world, build, blocks);
  const walk = new Walk(world, figure, at as [number, number, number], options);
  world.step(3);
  return walk;
}

export const spread = (values: number[]) => Math.max(...values) - Math.min(...values);
export const heights = (path: Vector3[]) => path.map(({ y }) => y);
export const changes = (values: number[]) => values.slice(1).map((value, i) => value - values[i]);
