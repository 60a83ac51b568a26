/** Whether what a character comes down on is ground. */
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { castRay } from '../../queries/cast-ray.js';
import { Ray } from '../../shapes/ray.js';
import type { BodyHandle } from '../../world/handles.js';
import { transformOf } from '../../world/rows.js';
import type { Footing } from './character-state.js';
import type { Figure } from './figure.js';
import type { Piece } from './piece.js';

/** A step is at least this deep, as a share of the character's radius. Its edge may be rounded as much. */
export const TREAD = 0.25;
/** Under this sine (0.06°), a contact is on the character's side and holds nothing up. */
const SIDE = 1e-3;

const ray = new Ray(0);
const placed = new Transform();
const inwards = new Vec3();
const above = new Vec3();
const treadNormal = new Vec3();

/** How far below a point a body is, or Infinity if that is more than `reach`. Its normal there goes in `normal`. */
export function depthOf(figure: Figure, body: BodyHandle, point: Vec3, reach: number, normal: Vec3): number {
  const { sim } = figure;
  ray.origin.copy(point);
  ray.direction.copy(figure.up).negate();
  ray.tolerance = sim.settings.touch / 100;
  if (!castRay(ray, body.shape, transformOf(sim, body.id, placed), reach)) return Infinity;
  normal.copy(ray.hitNormal).normalize();
  return ray.distance;
}

/** How far above a contact the level surface is that lies `inset` beyond it, or Infinity if there is none. */
function treadBeyond(figure: Figure, { body, point }: Piece, inset: number, drop: number): number {
  above
    .copy(point)
    .addScaled(inwards, inset)
    .addScaled(figure.up, 2 * inset);
  const depth = depthOf(figure, body, above, 2 * inset + drop, treadNormal);
  return depth < Infinity && figure.isLevel(treadNormal) ? 2 * inset - depth : Infinity;
}

/**
 * Whether the character, at an offset, stands on a piece that a cast has hit. If so `out` is filled. A round foot on the
 * edge of a step has a steep contact, so then the surface beyond the edge decides.
 */
export function standsOn(figure: Figure, piece: Piece, offset: Vec3, out: Footing): boolean {
  const { normal, point } = piece;
  const { up } = figure;
  let height = point.dot(up) - figure.feet - offset.dot(up);
  if (figure.isLevel(normal)) out.normal.copy(normal);
  else {
    if (normal.dot(up) < SIDE || height > figure.settings.stepHeight || figure.kicks(piece.body))
      return false;
    figure.flatten(inwards.copy(normal)).normalize().negate();
    const sharp = figure.sim.settings.slop / 2;
    if (treadBeyond(figure, piece, sharp, 2 * sharp) === Infinity) {
      height += treadBeyond(figure, piece, TREAD * figure.radius, 0);
      if (height === Infinity) return false;
    }
    out.normal.copy(treadNormal);
  }
  out.body = piece.body;
  out.point.copy(point);
  out.height = height;
  return true;
}
