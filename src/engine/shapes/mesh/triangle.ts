import { Aabb } from '../../math/aabb.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { convexShape } from '../convex-shape.js';
import { polytope, topologyOf } from '../polytope.js';
import type { HullShape, TriangleShape } from '../shape.js';
import { loadCorner } from './read-triangles.js';

const corner = new Vec3();
const first = new Vec3();
const second = new Vec3();

/** One triangle of a mesh at a time, as a flat hull in the mesh's frame. Its `bounds` are not kept. */
export class Triangle {
  /** The unit normal of face 0, from which the corners run anticlockwise. */
  readonly normal = new Vec3();
  readonly shape = convexShape('hull', {
    volume: 0,
    mass: { center: new Vec3(), moments: new Vec3(), axes: new Quat(), weighedVolume: 1 },
    bounds: new Aabb(),
    innerRadius: 0,
    outerRadius: 0,
    core: polytope(
      new Float64Array(9),
      new Float64Array(8),
      topologyOf([
        [0, 1, 2],
        [2, 1, 0],
      ]),
    ),
  });

  load(mesh: TriangleShape, triangle: number): HullShape {
    const { shape, normal } = this;
    const { vertices, planes } = shape.core;
    const center = shape.mass.center.set(0, 0, 0);
    for (let i = 0; i < 3; i++) {
      loadCorner(mesh, triangle, i, corner).store(vertices, 3 * i);
      center.addScaled(corner, 1 / 3);
    }
    normal.cross(first.load(vertices, 0).sub(corner), second.load(vertices, 3).sub(corner)).normalize();
    normal.store(planes, 0);
    planes[3] = normal.dot(corner);
    for (let i = 0; i < 4; i++) planes[4 + i] = -planes[i];

    let square = 0;
    for (let i = 0; i < 9; i += 3)
      square = Math.max(square, corner.load(vertices, i).sub(center).lengthSquared());
    (shape as { outerRadius: number }).outerRadius = Math.sqrt(square);
    return shape;
  }

  /** Whether a point of its plane is inside every edge by more than `inset`. */
  holds(point: Vec3, inset: number): boolean {
    const { vertices } = this.shape.core;
    for (let from = 6, to = 0; to < 9; from = to, to += 3) {
      first.load(vertices, to).sub(corner.load(vertices, from));
      const area = second.cross(first, second.difference(point, corner)).dot(this.normal);
      if (area <= 0 || area * area <= inset * inset * first.lengthSquared()) return false;
    }
    return true;
  }
}
