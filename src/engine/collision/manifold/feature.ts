import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { faceAlong, middleOf } from '../../shapes/polytope.js';
import type { ConvexShape, Polytope } from '../../shapes/shape.js';
import { loadVertex } from '../../shapes/support.js';
import { Corners } from './corners.js';
import type { Collision } from './manifold.js';

/** A face steeper than this cosine to the contact is too ill-conditioned to clip with. Its edge stands in. */
export const MIN_ALIGNMENT = 0.3;
/** An edge whose squared sine with the contact plane is above this leads to a farther vertex. */
const UPHILL = 1e-18;
const MAX_NEARBY = 64;

const point = new Vec3();
const visited = new Int32Array(MAX_NEARBY);

/** The face, edge or point that a shape's core turns towards a contact. */
export class Feature {
  /** In the shape's frame, towards the other shape. */
  readonly direction = new Vec3();
  /** The polytope's face that `choose` found, even if too steep to use; -1 if it has none. */
  face = -1;
  isPolygon = false;
  /** The polygon's outward normal: in the shape's frame after `choose`, in the contact's after `gather`. */
  readonly normal = new Vec3();
  readonly corners = new Corners();
  /** The vertex farthest along `direction`, and the other end of the flattest edge from it. */
  private vertex = 0;
  private neighbour = 0;

  /** `side` is 0 for A and 1 for B, and keeps their ids apart. */
  constructor(private readonly side: number) {}

  /** Picks the feature along `direction`. */
  choose(shape: ConvexShape, start: number): void {
    const { direction, normal } = this;
    this.vertex = 0;
    this.neighbour = shape.kind === 'sphere' ? 0 : 1;
    this.face = -1;
    this.isPolygon = false;
    if (shape.rim) return shape.rim.chooseCap(this, shape);
    if (shape.rounding > 0) return;
    this.face = shape.kind === 'box' ? boxFace(direction, normal) : this.chooseFace(shape, start);
    this.isPolygon = normal.dot(direction) > MIN_ALIGNMENT;
  }

  /** Fills `corners` with the chosen feature, taken into the contact's frame. */
  gather(shape: ConvexShape, frame: Transform, collision: Collision): void {
    const { faces } = shape.core;
    const { corners } = this;
    corners.count = 0;
    if (shape.rim) shape.rim.gather(this, shape, frame, collision);
    else if (this.isPolygon) {
      for (let i = faces[this.face], end = middleOf(faces, this.face); i < end; i++) {
        this.addCorner(corners, loadVertex(shape, faces[i], point), faces[i], frame);
      }
    } else {
      this.addCorner(corners, loadVertex(shape, this.vertex, point), this.vertex, frame);
      if (this.neighbour !== this.vertex) {
        this.addCorner(corners, loadVertex(shape, this.neighbour, point), this.neighbour, frame);
      }
    }
    frame.rotate(this.normal, this.normal);
    const { items, count } = corners;
    for (let i = 0, previous = items[count - 1]; i < count; previous = items[i++]) {
      previous.edge = nameEdge(previous.id, items[i].id);
    }
  }

  /**
   * Lists a hull's vertices that are off the feature but nearly as far out. A model's base is seldom one
   * exact plane, and on one of its triangles alone it would rock.
   */
  gatherNearby(shape: ConvexShape, frame: Transform, { margin }: Collision, out: Corners): void {
    const { vertices, links } = shape.core;
    const { direction, corners, side } = this;
    const lowest = point.load(vertices, 3 * this.vertex).dot(direction) - margin;
    let count = Math.min(corners.count, MAX_NEARBY);
    for (let i = 0; i < count; i++) visited[i] = (corners.items[i].id - side) >> 1;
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
        this.addCorner(out, point, vertex, frame);
      }
    }
  }

  addCorner(list: Corners, { x, y, z }: Vec3, vertex: number, frame: Transform): void {
    const corner = list.add();
    const { position } = frame;
    corner.x = frame.xx * x + frame.xy * y + frame.xz * z + position.x;
    corner.y = frame.yx * x + frame.yy * y + frame.yz * z + position.y;
    corner.z = frame.zx * x + frame.zy * y + frame.zz * z + position.z;
    corner.id = 2 * vertex + this.side;
  }

  /** Climbs to the farthest vertex, and finds the edge that falls least steeply from it. */
  private chooseEdge({ vertices, links }: Polytope, start: number): void {
    const { x, y, z } = this.direction;
    let neighbour = start;
    let flattest: number;
    do {
      const vertex = (this.vertex = neighbour);
      const fromX = vertices[3 * vertex];
      const fromY = vertices[3 * vertex + 1];
      const fromZ = vertices[3 * vertex + 2];
      flattest = -Infinity;
      for (let link = links[vertex], end = middleOf(links, vertex); link < end; link++) {
        const to = links[link];
        const dx = vertices[3 * to] - fromX;
        const dy = vertices[3 * to + 1] - fromY;
        const dz = vertices[3 * to + 2] - fromZ;
        const rise = dx * x + dy * y + dz * z;
        const slope = (rise * Math.abs(rise)) / (dx * dx + dy * dy + dz * dz);
        if (slope <= flattest) continue;
        flattest = slope;
        neighbour = to;
      }
    } while (flattest > UPHILL);
    this.neighbour = neighbour;
  }

  /** The better of the two faces along the flattest edge, which so holds both ends of an edge that rests. */
  private chooseFace({ core }: ConvexShape, start: number): number {
    this.chooseEdge(core, start);
    const { planes, links } = core;
    const { direction, normal, vertex } = this;
    const left = faceAlong(links, vertex, this.neighbour);
    const right = faceAlong(links, this.neighbour, vertex);
    if (normal.load(planes, 4 * left).dot(direction) >= point.load(planes, 4 * right).dot(direction))
      return left;
    normal.copy(point);
    return right;
  }
}

/** The same from either end, so that an edge keeps its name whichever face it is taken from. */
function nameEdge(from: number, to: number): number {
  return (Math.imul(from + 1, to + 1) + ((from + to) << 16)) & 0x3fffffff;
}

function boxFace({ x, y, z }: Vec3, normal: Vec3): number {
  const isX = Math.abs(x) > Math.abs(y) && Math.abs(x) > Math.abs(z);
  const axis = isX ? 0 : Math.abs(y) > Math.abs(z) ? 1 : 2;
  const sign = (axis === 0 ? x : axis === 1 ? y : z) > 0 ? 1 : -1;
  normal.set(axis === 0 ? sign : 0, axis === 1 ? sign : 0, axis === 2 ? sign : 0);
  return 2 * axis + (sign > 0 ? 0 : 1);
}
