import { Vec3 } from '../../math/vec3.js';
import type { MeshShape } from '../../shapes/shape.js';
import type { Graze } from '../manifold/graze.js';

/** An edge whose sine with the contact plane is under this lies in it. */
const IN_PLANE = 1e-3;
/** A neighbour must rise out of the contact plane by this sine to hide the contact. */
const RISING = 1e-7;
/** A neighbour that falls away from the triangle's plane by less than this sine (2°) is flat with it. */
const FLAT = 0.035;
/** One that rises by more than this sine (30°) is a wall, or the inside of a solid. */
const STEEP = 0.5;
const MAX_FAN = 64;

const top = new Vec3();
const along = new Vec3();
const offset = new Vec3();

/**
 * A triangle on its own has a normal for every way round its edges and corners. In a mesh, those that point
 * under a neighbour are ghosts: the neighbour is nearer, and pushing along them would snag on the seam.
 */
export class GhostTest {
  /** The contact's normal, from the triangle to the other shape. */
  readonly normal = new Vec3();
  /** The triangle's normal on that side. */
  readonly faceNormal = new Vec3();
  /** Whether the surface neither falls away nor turns up sharply at that edge or corner. */
  isSmooth = true;
  /** The sine of the steepest neighbour's rise out of the contact plane. */
  rise = 0;
  /** Whether `isSmooth` and `rise` are wanted of a ghost. Without them the first neighbour that hides it will do. */
  wantsDetail = true;

  constructor(private readonly graze: Graze) {}

  isGhost(mesh: MeshShape, triangle: number): boolean {
    const { vertices, triangles } = mesh;
    const { normal } = this;
    const first = 3 * triangle;
    let corner = 0;
    top.load(vertices, 3 * triangles[first]);
    for (let i = 1; i < 3; i++) {
      if (
        offset
          .load(vertices, 3 * triangles[first + i])
          .sub(top)
          .dot(normal) <= 0
      )
        continue;
      top.load(vertices, 3 * triangles[first + i]);
      corner = i;
    }
    const next = (corner + 1) % 3;
    const previous = (corner + 2) % 3;
    const holdsNext = this.aim(mesh, triangles[first + next]).dot(normal) > -IN_PLANE;
    const holdsPrevious = this.aim(mesh, triangles[first + previous]).dot(normal) > -IN_PLANE;

    this.isSmooth = true;
    this.graze.neighbourCount = 0;
    this.rise = 0;
    // On an edge only the triangle across it matters. On a corner, all those around it do.
    const steps = holdsNext || holdsPrevious ? 1 : MAX_FAN;
    const vertex = triangles[first + corner];
    const isClosed = (holdsNext || !holdsPrevious) && this.walkFan(mesh, triangle, corner, vertex, steps);
    if (!isClosed && (holdsPrevious || !holdsNext)) this.walkFan(mesh, triangle, previous, vertex, steps);
    return this.rise > RISING;
  }

  /** The unit vector from the contact's corner to a vertex. */
  private aim({ vertices }: MeshShape, vertex: number): Vec3 {
    return offset
      .load(vertices, 3 * vertex)
      .sub(top)
      .normalize();
  }

  /** Offers the triangle between the last spoke aimed at and this one as a face that the shape may be grazing. */
  private addNeighbour({ vertices }: MeshShape, spoke: number): void {
    const { graze } = this;
    if (graze.neighbourCount === graze.neighbours.length) graze.neighbours.push(new Vec3());
    const normal = graze.neighbours[graze.neighbourCount++];
    normal.cross(normal.load(vertices, 3 * spoke).sub(top), offset).normalize();
  }

  /** Goes round a vertex, first across `edge`, however the triangles are wound. Returns whether it came back. */
  private walkFan(mesh: MeshShape, start: number, edge: number, vertex: number, steps: number): boolean {
    const { triangles, neighbours } = mesh;
    let triangle = start;
    let spoke = triangles[3 * start + edge] + triangles[3 * start + ((edge + 1) % 3)] - vertex;
    for (let step = 0; step < steps && (this.wantsDetail || this.rise <= RISING); step++) {
      triangle = neighbours[3 * triangle + edge];
      if (triangle < 0 || triangle === start) break;
      const first = 3 * triangle;
      const crossed = spoke;
      // The next edge to cross is the one opposite the spoke just crossed.
      edge = triangles[first] === spoke ? 1 : triangles[first + 1] === spoke ? 2 : 0;
      spoke = triangles[first + edge] + triangles[first + ((edge + 1) % 3)] - vertex;
      const direction = this.aim(mesh, spoke);
      // Across an edge, slopes are taken square to it, or a long thin neighbour would seem flat.
      if (steps === 1)
        direction
          .addScaled(
            along
              .load(mesh.vertices, 3 * crossed)
              .sub(top)
              .normalize(),
            -direction.dot(along),
          )
          .normalize();
      this.rise = Math.max(this.rise, direction.dot(this.normal));
      const slope = direction.dot(this.faceNormal);
      if (slope < -FLAT || slope > STEEP) this.isSmooth = false;
      if (this.rise <= RISING) this.addNeighbour(mesh, crossed);
    }
    return triangle === start;
  }
}
