import { Aabb } from '../../math/aabb.js';
import { convexShape } from '../../shapes/convex-shape.js';
import { pointCore, uprightMass } from '../../shapes/primitives/common.js';
import type { ConvexShape } from '../../shapes/shape.js';

/** A hull of one point, since a sphere cannot lie off its origin. Its `bounds` are not kept. */
const ball = convexShape('hull', {
  volume: 0,
  mass: uprightMass(1, 1, 1, 1),
  bounds: new Aabb(),
  innerRadius: 0,
  outerRadius: 0,
  core: pointCore(),
});

/** A ball well inside a shape, at its centre and in its frame. It is valid until the next call. */
export function innerBall({ mass, innerRadius }: ConvexShape): ConvexShape {
  ball.mass.center.copy(mass.center).store(ball.core.vertices, 0);
  const radii: { convexRadius: number; innerRadius: number; outerRadius: number } = ball;
  radii.convexRadius = radii.innerRadius = radii.outerRadius = innerRadius / 2;
  return ball;
}
