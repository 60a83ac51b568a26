import { Matrix4, type Object3D, type Vector3 } from 'three';
import { type BodyType, compound, type PartOptions, type RigidBody, type Shape } from '../../engine/index.js';
import { bodyObjects } from '../fit/body-objects.js';
import type { Collider } from '../fit/collider-source.js';
import { movedShape } from '../fit/moved-shape.js';
import { joinParts, type Part } from '../fit/primitive-part.js';
import { currentMatrix } from '../transforms.js';
import { type DeclaredParts, partsBelow } from './declared-parts.js';

/** What a list needs of a `<Collider>`. */
export interface ListedPart {
  readonly object: Object3D;
  readonly shape: Shape;
  /** Only those that are given. */
  readonly options: PartOptions;
  attach(body: RigidBody | null): void;
}

/** The nearest object above another that is a body. `matrix` is filled with the way from its unscaled frame. */
export function ownerOf(object: Object3D, matrix?: Matrix4): Object3D | null {
  matrix?.copy(currentMatrix(object));
  let node = object.parent;
  for (; node && !bodyObjects.has(node); node = node.parent) matrix?.premultiply(currentMatrix(node));
  return node;
}

/** A `<Collider>` mounts before the body that it is in, so it is listed with every object above it. */
export class PartList implements DeclaredParts {
  readonly listed = new Set<ListedPart>();

  private constructor(private readonly object: Object3D) {}

  static of(object: Object3D): PartList {
    if (!partsBelow.has(object)) partsBelow.set(object, new PartList(object));
    return partsBelow.get(object) as PartList;
  }

  get isEmpty(): boolean {
    return this.own().length === 0;
  }

  join(fitted: Collider | null, scale: Vector3, type: BodyType = 'dynamic'): Collider | null {
    const scaling = new Matrix4().scale(scale);
    const matrix = new Matrix4();
    // A scale of 0 is a common way to hide a thing.
    const shown = this.own().filter(({ object }) => ownerOf(object, matrix) && matrix.determinant() !== 0);
    // With its model still loading, a body of sensors alone would fall through the floor.
    const isWaiting = fitted === null && type === 'dynamic' && shown.every(({ options }) => options.sensor);
    if (shown.length === 0 || isWaiting) return fitted;
    const parts = shown.map(({ object, shape, options }): Part => {
      ownerOf(object, matrix);
      return { ...options, ...movedShape(shape, matrix.premultiply(scaling)) };
    });
    if (fitted) parts.unshift({ shape: fitted });
    return Object.keys(shown[0].options).length > 0 ? compound(parts) : joinParts(parts);
  }

  attach(body: RigidBody | null): void {
    for (const part of this.own()) part.attach(body);
  }

  private own(): ListedPart[] {
    return [...this.listed].filter(({ object }) => ownerOf(object) === this.object);
  }
}
