/** Any bounded shape as sets of points, whose hulls together contain it. */
import { refuse } from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { decompose } from '../../shapes/decompose/decompose.js';
import { operationsOf } from '../../shapes/operations.js';
import type { ConvexShape, HalfSpaceShape, Shape } from '../../shapes/shape.js';

/** The sides of the polygons drawn round a rim and round a ball, which stand off by 0.05% and 1% of the radius. */
const RIM_SIDES = 96;
const BALL_SIDES = 32;

/** The cosine and sine of an angle, as x and y. */
export function headingAt(angle: number): Vec3 {
  const { z, w } = new Quat().setRotationVector(new Vec3().set(0, 0, 2 * angle));
  return new Vec3().set(w, z, 0).normalize();
}

/** The corners of a polygon whose sides touch the unit circle. Four sides face along the axes, so its box is exact. */
function polygonAround(sides: number): Vec3[] {
  const half = Math.PI / sides;
  return Array.from({ length: sides }, (_, i) => headingAt((2 * i + 1) * half).scale(1 / headingAt(half).x));
}

function ring(polygon: readonly Vec3[], radius: number, height: number): Vec3[] {
  return polygon.map(({ x, y }) => new Vec3().set(x * radius, height, y * radius));
}

function coverOf(shape: ConvexShape): Vec3[] {
  const { core, convexRadius, bottomRadius, topRadius } = shape;
  const corners = Array.from({ length: core.vertices.length / 3 }, (_, i) =>
    new Vec3().load(core.vertices, 3 * i),
  );
  const polygon = polygonAround(BALL_SIDES);
  const meridian = convexRadius > 0 ? polygon.filter(({ x }) => x > 0) : [new Vec3()];
  if (operationsOf(shape).isCurved) {
    const rim = polygonAround(RIM_SIDES);
    return corners.flatMap((end) =>
      meridian.flatMap(({ x, y }) =>
        ring(rim, (end.y > 0 ? topRadius : bottomRadius) + x * convexRadius, end.y + y * convexRadius),
      ),
    );
  }
  if (convexRadius === 0) return corners;
  const ball = meridian.flatMap(({ x, y }) => ring(polygon, x, y));
  return corners.flatMap((centre) =>
    ball.map((point) => new Vec3().copy(centre).addScaled(point, convexRadius)),
  );
}

/** The points are in the shape's frame. */
export function convexCovers(shape: Exclude<Shape, HalfSpaceShape>): Vec3[][] {
  if (shape.kind === 'heightField') return refuse('shape', 'one without a height field', shape.kind);
  // With no cap on their vertices, the hulls leave none of the mesh out.
  if (shape.kind === 'mesh')
    return convexCovers(decompose(shape.vertices, shape.triangles, { maxVertices: Infinity }));
  if (shape.kind !== 'compound') return [coverOf(shape)];
  return shape.leaves.flatMap(({ shape: part, transform }) =>
    convexCovers(part).map((points) => points.map((point) => transform.apply(point, point))),
  );
}
