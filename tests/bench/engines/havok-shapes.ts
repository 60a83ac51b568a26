import type { HavokPhysicsWithBindings, HP_ShapeId, Result } from '@babylonjs/havok';
import { FRICTION, type SceneBody, type SceneShape } from '../scenes/scene.js';
import { memoised } from './engine.js';
import { valueOf } from './havok-result.js';

/** The shapes of one scene. A shape holds its density, so only bodies of one density share it. */
export class HavokShapes {
  private readonly all: HP_ShapeId[] = [];
  private readonly byDensity = memoised((density: number) =>
    memoised((shape: SceneShape) => this.build(shape, density)),
  );

  constructor(
    private readonly havok: HavokPhysicsWithBindings,
    private readonly restitution: number,
  ) {}

  of({ shape, density }: SceneBody): HP_ShapeId {
    return this.byDensity(density)(shape);
  }

  release(): void {
    for (const shape of this.all) this.havok.HP_Shape_Release(shape);
  }

  private build(shape: SceneShape, density: number): HP_ShapeId {
    const { havok } = this;
    const { MINIMUM, MAXIMUM } = havok.MaterialCombine;
    const id = valueOf(havok, this.create(shape));
    this.all.push(id);
    havok.HP_Shape_SetDensity(id, density);
    havok.HP_Shape_SetMaterial(id, [FRICTION, FRICTION, this.restitution, MINIMUM, MAXIMUM]);
    for (const part of shape.kind === 'compound' ? shape.parts : [])
      havok.HP_Shape_AddChild(id, this.build(part.shape, density), [
        part.position,
        part.quaternion,
        [1, 1, 1],
      ]);
    return id;
  }

  private create(shape: SceneShape): [Result, HP_ShapeId] {
    const { havok } = this;
    switch (shape.kind) {
      case 'box':
        return havok.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], shape.size);
      case 'sphere':
        return havok.HP_Shape_CreateSphere([0, 0, 0], shape.radius);
      case 'capsule':
        return havok.HP_Shape_CreateCapsule(
          [0, -shape.length / 2, 0],
          [0, shape.length / 2, 0],
          shape.radius,
        );
      case 'cylinder':
        return havok.HP_Shape_CreateCylinder(
          [0, -shape.length / 2, 0],
          [0, shape.length / 2, 0],
          shape.radius,
        );
      case 'compound':
        return havok.HP_Shape_CreateContainer();
      case 'hull':
        return this.withCopy('HEAPF32', shape.points, (points) =>
          havok.HP_Shape_CreateConvexHull(points, shape.points.length / 3),
        );
      case 'mesh':
        return this.withCopy('HEAPF32', shape.positions, (positions) =>
          this.withCopy('HEAP32', shape.indices, (indices) =>
            havok.HP_Shape_CreateMesh(
              positions,
              shape.positions.length / 3,
              indices,
              shape.indices.length / 3,
            ),
          ),
        );
    }
  }

  /** Copies numbers into Havok's memory for the length of a call. */
  private withCopy<T>(heap: 'HEAPF32' | 'HEAP32', numbers: number[], call: (address: number) => T): T {
    const address = this.havok._malloc(4 * numbers.length);
    this.havok[heap].set(numbers, address / 4);
    const result = call(address);
    this.havok._free(address);
    return result;
  }
}
