import { Vec3 } from '../../math/vec3.js';
import { neighbourOf } from '../../shapes/mesh/read-triangles.js';
import type { TriangleShape } from '../../shapes/shape.js';
import { Triangle } from '../../shapes/mesh/triangle.js';
import { IntSet } from '../../storage/int-set.js';
import { isInPlane } from './flat-walk.js';

/** The cosine (60°) beyond which a triangle has turned too far from the nearest to be the same surface. */
const SAME_WAY = 0.5;

const triangle = new Triangle();
const corner = new Vec3();
const inward = new Vec3();
const front = new Vec3();
const pending: number[] = [];

/**
 * Tells which side of a mesh a thin shape is on. Each triangle pushes a shape towards the side that its centre is on,
 * but a board that lies across a hill has its centre behind the planes of many triangles that it rests on. So the
 * triangle nearest to the centre decides, for itself and for all the connected ones that face roughly the same way.
 */
export class NearestSurface {
  /** The nearest triangle's normal on the centre's side, in the mesh's frame. */
  readonly normal = new Vec3();
  /** How far the centre is from that triangle's plane, and how far beyond its edges. */
  height = 0;
  overhang = 0;
  /** The triangles that are near the shape, and those of them that are part of this surface. */
  private readonly near = new IntSet();
  private readonly members = new IntSet();

  /** Looks among the first `count` of `near`. */
  find(mesh: TriangleShape, near: number[], count: number, centre: Vec3): void {
    const { members } = this;
    members.clear(count);
    this.near.clear(count);
    this.height = this.overhang = Infinity;
    let top = 0;
    for (let i = 0; i < count; i++) {
      this.near.add(near[i]);
      if (!this.isNearer(mesh, near[i], centre)) continue;
      pending[0] = near[i];
      top = 1;
    }
    // Beyond an edge, the centre is on neither side.
    if (!(this.overhang < this.height)) return;

    triangle.load(mesh, pending[0]);
    front.copy(triangle.normal);
    // The inner triangles of a flat face are not among the near ones, and so cannot connect the rest.
    for (let i = 0; i < count; i++) if (isInPlane(mesh, near[i], triangle)) pending[top++] = near[i];
    while (top > 0) {
      const index = pending[--top];
      if (!this.near.has(index) || members.has(index)) continue;
      triangle.load(mesh, index);
      if (triangle.normal.dot(front) < SAME_WAY) continue;
      members.add(index);
      for (let edge = 0; edge < 3; edge++) {
        const neighbour = neighbourOf(mesh, index, edge);
        if (neighbour >= 0) pending[top++] = neighbour;
      }
    }
  }

  has(index: number): boolean {
    return this.members.has(index);
  }

  private isNearer(mesh: TriangleShape, index: number, centre: Vec3): boolean {
    const { vertices } = triangle.load(mesh, index).core;
    const { normal } = triangle;
    let overhang = 0;
    for (let at = 0; at < 9; at += 3) {
      inward.load(vertices, (at + 3) % 9).sub(corner.load(vertices, at));
      overhang = Math.max(overhang, inward.cross(normal, inward).normalize().dot(corner.sub(centre)));
    }
    const height = -corner.dot(normal);
    if (height * height + overhang * overhang >= this.height * this.height + this.overhang * this.overhang)
      return false;
    this.height = Math.abs(height);
    this.overhang = overhang;
    this.normal.copy(normal).scale(height < 0 ? -1 : 1);
    return true;
  }
}
