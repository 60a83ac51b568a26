import { Vec3 } from '../../math/vec3.js';
import { loadCorner, loadVertex, neighbourOf, vertexOf } from '../../shapes/mesh/read-triangles.js';
import type { TriangleShape } from '../../shapes/shape.js';
import type { GrazeTest } from '../manifold/graze.js';

/** An edge whose sine with the contact plane is under this lies in it. */
const IN_PLANE = 1e-3;
/** A neighbour must rise out of the contact plane by this sine to hide the contact. */
const RISING = 1e-7;
/** A neighbour that falls away from the triangle's plane by less than this sine (2°) is flat with it. */
const FLAT = 0.035;
/** One that rises by more than this sine (30°) is a wall, or the inside of a solid. */
const STEEP = 0.5;
/** An edge is sharp if its neighbour falls away by more than this slope (15°). */
const SHARP = 0.27;
const MAX_FAN = 64;

const pivot = new Vec3();
const along = new Vec3();
const offset = new Vec3();

/** Whether the surface ends or falls away steeply beyond any edge of a triangle, seen from the `side` of its `normal`. */
export function hasSharpEdge(mesh: TriangleShape, triangle: number, normal: Vec3, side: Vec3): boolean {
  for (let edge = 2, next = 0; next < 3; edge = next++) {
    const across = neighbourOf(mesh, triangle, edge);
    if (across < 0) return true;
    const from = vertexOf(mesh, triangle, edge);
    const to = vertexOf(mesh, triangle, next);
    const far = vertexOf(mesh, across, 0) + vertexOf(mesh, across, 1) + vertexOf(mesh, across, 2) - from - to;
    loadVertex(mesh, to, along).sub(loadVertex(mesh, from, pivot));
    loadVertex(mesh, far, offset).sub(pivot);
    // Both are times the edge's length.
    const rise = offset.dot(side) * along.length();
    if (rise <= -SHARP * along.cross(along, normal).dot(offset)) return true;
  }
  return false;
}

/**
 * Finds contacts on a mesh's internal edges. A lone triangle can push in any direction round its edges and corners.
 * In a mesh such a normal is false if a neighbouring triangle rises above the contact plane: that neighbour is nearer,
 * and the push would make a sliding body catch on the seam.
 */
export class InternalEdgeTest {
  /** The contact's normal, from the triangle to the other shape. */
  readonly normal = new Vec3();
  /** The triangle's normal on that side. */
  readonly faceNormal = new Vec3();
  /** Whether the surface neither falls away nor turns up sharply at that edge or corner. */
  isSmooth = true;
  /** The sine of the steepest neighbour's rise out of the contact plane. */
  rise = 0;
  /** Whether it is the bottom of a hollow: the neighbours turn up out of the triangle's plane, and none falls away. */
  isHollow = false;
  /** Whether those three are wanted. For speed, the search otherwise ends at the first rising neighbour. */
  wantsDetail = true;
  /** The sines of the neighbours' slopes out of the triangle's plane. */
  private lowestSlope = 0;
  private highestSlope = 0;

  /** `graze` is given the neighbours that do not rise, as faces that may clear the contact. */
  constructor(private readonly graze: GrazeTest) {}

  isInternal(mesh: TriangleShape, triangle: number): boolean {
    const { normal } = this;
    // The contact is on the corner that is farthest along the normal, or on an edge from it.
    let corner = 0;
    loadCorner(mesh, triangle, 0, pivot);
    for (let i = 1; i < 3; i++) {
      loadCorner(mesh, triangle, i, offset).sub(pivot);
      if (offset.dot(normal) <= 0) continue;
      loadCorner(mesh, triangle, i, pivot);
      corner = i;
    }
    const next = (corner + 1) % 3;
    const previous = (corner + 2) % 3;
    const holdsNext = this.directionTo(mesh, vertexOf(mesh, triangle, next)).dot(normal) > -IN_PLANE;
    const holdsPrevious = this.directionTo(mesh, vertexOf(mesh, triangle, previous)).dot(normal) > -IN_PLANE;

    this.graze.neighbourCount = 0;
    this.rise = this.lowestSlope = this.highestSlope = 0;
    // On an edge only the triangle across it matters. On a corner, all those around it do.
    const steps = holdsNext || holdsPrevious ? 1 : MAX_FAN;
    const vertex = vertexOf(mesh, triangle, corner);
    const isClosed = (holdsNext || !holdsPrevious) && this.walkFan(mesh, triangle, corner, vertex, steps);
    if (!isClosed && (holdsPrevious || !holdsNext)) this.walkFan(mesh, triangle, previous, vertex, steps);
    this.isSmooth = this.lowestSlope >= -FLAT && this.highestSlope <= STEEP;
    this.isHollow = this.lowestSlope > -IN_PLANE && this.highestSlope > IN_PLANE;
    return this.rise > RISING;
  }

  /** The unit vector from the contact's corner to a vertex. */
  private directionTo(mesh: TriangleShape, vertex: number): Vec3 {
    return loadVertex(mesh, vertex, offset).sub(pivot).normalize();
  }

  /** Gives the graze test the normal of the triangle between a spoke and the direction of the next. */
  private addNeighbour(mesh: TriangleShape, spoke: number, next: Vec3): void {
    const { graze } = this;
    if (graze.neighbourCount === graze.neighbours.length) graze.neighbours.push(new Vec3());
    const normal = graze.neighbours[graze.neighbourCount++];
    normal.cross(loadVertex(mesh, spoke, normal).sub(pivot), next).normalize();
  }

  /**
   * Goes round a vertex from triangle to triangle, first across `edge`, however they are wound. A spoke is the far
   * vertex of an edge that leaves it. Returns whether it came full circle.
   */
  private walkFan(mesh: TriangleShape, start: number, edge: number, vertex: number, steps: number): boolean {
    let triangle = start;
    let spoke = vertexOf(mesh, start, edge) + vertexOf(mesh, start, (edge + 1) % 3) - vertex;
    for (let step = 0; step < steps && (this.wantsDetail || this.rise <= RISING); step++) {
      triangle = neighbourOf(mesh, triangle, edge);
      if (triangle < 0 || triangle === start) break;
      const crossed = spoke;
      // The next edge to cross is the one opposite the spoke just crossed.
      edge = vertexOf(mesh, triangle, 0) === spoke ? 1 : vertexOf(mesh, triangle, 1) === spoke ? 2 : 0;
      spoke = vertexOf(mesh, triangle, edge) + vertexOf(mesh, triangle, (edge + 1) % 3) - vertex;
      const direction = this.directionTo(mesh, spoke);
      // Across an edge, slopes are taken square to it, or a long narrow neighbour would seem flat.
      if (steps === 1) {
        loadVertex(mesh, crossed, along).sub(pivot).normalize();
        direction.addScaled(along, -direction.dot(along)).normalize();
      }
      this.rise = Math.max(this.rise, direction.dot(this.normal));
      const slope = direction.dot(this.faceNormal);
      this.lowestSlope = Math.min(this.lowestSlope, slope);
      this.highestSlope = Math.max(this.highestSlope, slope);
      if (this.rise <= RISING) this.addNeighbour(mesh, crossed, direction);
    }
    return triangle === start;
  }
}
