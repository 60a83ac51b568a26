import { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { Corners } from './corners.js';

/** A face whose normal has a smaller cosine with the contact's is too steep to clip with. Its edge stands in. */
export const MIN_ALIGNMENT = 0.3;

/** The face, edge or point that a shape's core turns towards a contact. A shape's operations fill it in. */
export class Feature {
  /** A unit vector in the shape's frame, towards the other shape. */
  readonly direction = new Vec3();
  /** The shape's frame as the contact's frame sees it. */
  readonly frame = new Transform();
  /** How far resting shapes may sink in. */
  slop = 0;

  /** Whether it is a face. If so, `normal` is its outward normal. */
  isPolygon = false;
  readonly normal = new Vec3();
  /** The core's face that is nearest to `direction`, even if too steep to use; -1 if the core has no faces. */
  face = -1;
  /** On a hull: the vertex farthest along `direction`, and the other end of the flattest edge from it. */
  vertex = 0;
  neighbour = 0;
  /** In the contact's frame, and for a face anticlockwise from outside. */
  readonly corners = new Corners();

  /** `parity` is 0 for shape A and 1 for B, so that their corners never share an id. */
  constructor(protected readonly parity: number) {}

  /** Adds a point given in the shape's frame. Its `vertex` number must name the same point in the next step. */
  addCorner({ x, y, z }: Vec3, vertex: number, list = this.corners): void {
    const corner = list.add();
    const { frame } = this;
    const { position } = frame;
    corner.x = frame.xx * x + frame.xy * y + frame.xz * z + position.x;
    corner.y = frame.yx * x + frame.yy * y + frame.yz * z + position.y;
    corner.z = frame.zx * x + frame.zy * y + frame.zz * z + position.z;
    corner.id = 2 * vertex + this.parity;
  }
}
