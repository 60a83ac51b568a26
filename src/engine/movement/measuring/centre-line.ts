/**
 * Between two parallel faces every line across is as short as any other, and a search ends on some corner. A
 * dimension line should stand in the middle, and stay there while the bodies move.
 */
import { shapesWithin } from '../../collision/distance/shape-distance.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { setAxis } from '../../shapes/mass.js';
import { sphere } from '../../shapes/primitives/sphere.js';
import { type Placed, sharedSpan, spanOf } from './extent.js';
import { type GapLine, outlineDistance } from './outline-distance.js';

/** As a share of the touching distance: a point this near a surface is on it. */
const ON_SURFACE = 0.1;

type Test = (solid: Placed, probe: Placed) => boolean;

/** Slides a line along `side` to the middle of what the shapes share, if both of its ends are then still on them. */
function centreAlong(side: Vec3, line: GapLine, a: Placed, b: Placed, touch: number, meets: Test): void {
  const [low, high] = sharedSpan(a, b, side);
  if (!(low <= high) || !Number.isFinite(high - low)) return;
  const start = new Vec3().copy(line.start).addScaled(side, (low + high) / 2 - line.start.dot(side));
  const probe = { shape: sphere(ON_SURFACE * touch), transform: new Transform() };
  probe.transform.position.copy(start);
  if (!meets(a, probe)) return;
  probe.transform.position.addScaled(line.direction, line.distance);
  if (meets(b, probe)) line.start.copy(start);
}

/** Centres a line between two shapes in space, along A's own axes. */
export function centreLine(line: GapLine, a: Placed, b: Placed, touch: number): void {
  const { direction } = line;
  const [squarest] = [0, 1, 2]
    .map((axis) => a.transform.rotate(new Vec3(), setAxis(new Vec3(), axis, 1)))
    .sort((u, v) => Math.abs(u.dot(direction)) - Math.abs(v.dot(direction)));
  const first = new Vec3().cross(direction, squarest).normalize();
  const meets: Test = (solid, probe) =>
    shapesWithin(probe.shape, probe.transform, solid.shape, solid.transform, 0);
  for (const side of [first, new Vec3().cross(direction, first)]) centreAlong(side, line, a, b, touch, meets);
}

/** Centres a line between two outlines. It runs halfway up the heights that the shapes share, or else at A's nearest. */
export function centreLineOnPlan(line: GapLine, a: Placed, b: Placed, touch: number, up: Vec3): void {
  const meets: Test = (solid, probe) => outlineDistance(probe, solid, up).distance === 0;
  centreAlong(new Vec3().cross(up, line.direction), line, a, b, touch, meets);
  const [low, high] = sharedSpan(a, b, up);
  const [bottom, top] = spanOf(a, up);
  const height = Math.min(Math.max((low + high) / 2, bottom), top);
  if (Number.isFinite(height)) line.start.addScaled(up, height - line.start.dot(up));
}
