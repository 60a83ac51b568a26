import type { Color } from 'three';
import type { RigidBody } from '../../engine/index.js';
import { Quat } from '../../engine/math/quat.js';
import { Transform } from '../../engine/math/transform.js';
import { Vec3 } from '../../engine/math/vec3.js';
import type { Batch } from './batch.js';
import { worldOf } from '../../engine/world/bodies/body.js';

const turn = new Quat();
const transform = new Transform();
const tip = new Vec3();
const side = new Vec3();
const corner = new Vec3();

/** Where a body is drawn, `alpha` of the way through the last step. */
export function readDrawnTransform(body: RigidBody, alpha: number, out: Transform): Transform {
  body.readDrawnPose(alpha, out.position, turn);
  return out.setRotation(turn);
}

/** Where a body's centre of mass is drawn. */
export function centerOf(body: RigidBody, alpha: number, out: Vec3): Vec3 {
  return readDrawnTransform(body, alpha, transform).apply(out, body.spread.center);
}

/** What marks on a body are sized by, so that they suit a marble and a wardrobe. */
export function sizeOf(body: RigidBody): number {
  return Math.min(body.shape.outerRadius, worldOf(body).unitsPerMeter);
}

export function addLine(lines: Batch, start: Vec3, end: Vec3, tint: Color): void {
  lines.add(start, tint);
  lines.add(end, tint);
}

/** A slim four-sided pyramid from `from` along the unit `direction`. Its faces alternate between two shades. */
export function addSpike(
  batch: Batch,
  from: Vec3,
  direction: Vec3,
  length: number,
  width: number,
  shades: Color[],
): void {
  tip.copy(from).addScaled(direction, length);
  side.perpendicular(direction);
  for (let face = 0; face < 4; face++) {
    const shade = shades[face % shades.length];
    batch.add(corner.copy(from).addScaled(side, width), shade);
    batch.add(corner.copy(from).addScaled(side.cross(direction, side), width), shade);
    batch.add(tip, shades[0]);
  }
}
