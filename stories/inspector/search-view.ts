import type { Vector3 } from 'three';
import { Vec3 } from '../../src/engine/math/vec3.js';
import { ConvexPair, SupportPoint } from '../../src/engine/collision/convex/convex-pair.js';
import type { Placed } from './specimens.js';
import { arrow, COLOURS, copyOf, dot, type Mark } from './step.js';

/** The engine's own pair of shapes, with the means to show in world space what it works out in A's frame. */
export class SearchView {
  readonly pair = new ConvexPair();

  constructor(
    readonly a: Placed,
    readonly b: Placed,
  ) {
    this.pair.set(a.shape, a.transform, b.shape, b.transform);
  }

  /** What captions call the set that is searched. */
  get searched(): string {
    return this.pair.convexRadius ? 'the core' : 'A ⊖ B';
  }

  /** A direction, or a point of A ⊖ B, which turns with A's frame but does not move with it. */
  vector(local: Vec3): Vector3 {
    return copyOf(this.a.transform.rotate(new Vec3(), local));
  }

  point(local: Vec3): Vector3 {
    return copyOf(this.a.transform.apply(new Vec3(), local));
  }

  /** The support point that the search is about to find, without moving where its next climb starts. */
  peek(direction: Vec3): SupportPoint {
    const { pair } = this;
    const { vertexA, vertexB } = pair;
    const found = pair.support(direction, new SupportPoint());
    Object.assign(pair, { vertexA, vertexB });
    return found;
  }

  /** Where a support point comes from: A's farthest point one way, less B's farthest the other way. */
  sources({ onA, point }: SupportPoint, direction: Vector3): Mark[] {
    const a = this.point(onA);
    const b = a.clone().sub(this.vector(point));
    return [
      arrow(a, direction, 0.5, COLOURS.a),
      arrow(b, direction, -0.5, COLOURS.b),
      { kind: 'dashes', points: [a, b], colour: COLOURS.newest },
      dot(a, COLOURS.a, 'a'),
      dot(b, COLOURS.b, 'b'),
    ];
  }
}
