import { Vec3 } from '../../math/vec3.js';
import type { Corners } from '../../shapes/corners.js';
import { Feature } from '../../shapes/feature.js';
import type { ConvexOperations } from '../../shapes/operation-types.js';
import { middleOf } from '../../shapes/polytope.js';
import type { ConvexShape } from '../../shapes/shape.js';
import type { Collision } from '../collision.js';

const MAX_NEARBY = 64;

const point = new Vec3();
const visited = new Int32Array(MAX_NEARBY);

/** Asks a shape for its feature in two stages, since a graze is decided between them. */
export class ContactFeature extends Feature {
  /** Picks the face along `direction`, if any. Its `normal` is then in the shape's frame. */
  choose(shape: ConvexShape, operations: ConvexOperations, start: number): void {
    this.face = -1;
    this.isPolygon = false;
    operations.chooseFace?.(shape, this, start);
  }

  /** Fills `corners`, and takes them and `normal` through `frame` into the contact's frame. */
  gather(shape: ConvexShape, operations: ConvexOperations, collision: Collision): void {
    const { corners } = this;
    corners.count = 0;
    this.slop = collision.slop;
    operations.addCorners(shape, this);
    this.frame.rotate(this.normal, this.normal);
    const { items, count } = corners;
    for (let i = 0, previous = items[count - 1]; i < count; previous = items[i++]) {
      previous.edge = nameEdge(previous.id, items[i].id);
    }
  }

  /**
   * Lists a hull's vertices that are off the feature but nearly as far out. A model's base is seldom one
   * exact plane, and on one of its triangles alone it would rock.
   */
  gatherNearby(shape: ConvexShape, { margin }: Collision, out: Corners): void {
    const { vertices, links } = shape.core;
    const { direction, corners, parity } = this;
    const lowest = point.load(vertices, 3 * this.vertex).dot(direction) - margin;
    let count = Math.min(corners.count, MAX_NEARBY);
    for (let i = 0; i < count; i++) visited[i] = (corners.items[i].id - parity) >> 1;
    for (let i = 0; i < count; i++) {
      const from = visited[i];
      if (point.load(vertices, 3 * from).dot(direction) < lowest) continue;
      for (let link = links[from], end = middleOf(links, from); link < end && count < MAX_NEARBY; link++) {
        const vertex = links[link];
        if (point.load(vertices, 3 * vertex).dot(direction) < lowest) continue;
        let seen = 0;
        while (seen < count && visited[seen] !== vertex) seen++;
        if (seen < count) continue;
        visited[count++] = vertex;
        this.addCorner(point, vertex, out);
      }
    }
  }
}

/** The same from either end, so that an edge keeps its name whichever face it is taken from. */
function nameEdge(from: number, to: number): number {
  return (Math.imul(from + 1, to + 1) + ((from + to) << 16)) & 0x3fffffff;
}
