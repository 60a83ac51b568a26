/** What follows from where the wheels are: the mass that each carries, and how far each is steered. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import type { BodyHandle } from '../../world/handles.js';
import type { Wheel } from './wheel.js';

/** No spring is made for less than this part of an even share, wherever the centre of mass lies. */
const LEAST_SHARE = 0.2;
/** Keeps the fit finite for wheels in one line, as a share of their spread. */
const PADDING = 1e-6;

const middle = new Vec3();
const offset = new Vec3();
const turn = new Quat();

/**
 * Shares the chassis's mass so that it stands level: the shares add up to the mass, balance about its centre, and are
 * otherwise as even as can be. That makes them linear in the wheels' x and z.
 */
export function shareMass({ mass, spread }: BodyHandle, wheels: readonly Wheel[]): void {
  const count = wheels.length;
  middle.set(0, 0, 0);
  for (let i = 0; i < count; i++) middle.addScaled(wheels[i].settings.position, 1 / count);
  let xx = 0;
  let xz = 0;
  let zz = 0;
  for (let i = 0; i < count; i++) {
    const { x, z } = offset.difference(wheels[i].settings.position, middle);
    xx += x * x;
    xz += x * z;
    zz += z * z;
  }
  const padding = PADDING * (xx + zz);
  xx += padding;
  zz += padding;
  const { x, z } = offset.difference(spread.center, middle);
  const factor = padding > 0 ? 1 / (xx * zz - xz * xz) : 0;
  const perX = (zz * x - xz * z) * factor;
  const perZ = (xx * z - xz * x) * factor;
  let sum = 0;
  for (let i = 0; i < count; i++) {
    offset.difference(wheels[i].settings.position, middle);
    sum += wheels[i].share = Math.max(LEAST_SHARE / count, 1 / count + perX * offset.x + perZ * offset.z);
  }
  for (let i = 0; i < count; i++) wheels[i].share *= mass / sum;
}

/**
 * A wheel's axle in the chassis's frame, by Ackermann's geometry: all axles point at one centre, so no tyre scrubs. That
 * centre is level with the middle of the wheels that are not steered, or of them all if there are none. `steer` is the
 * angle of a wheel on the centre line, as far from there as the farthest that is steered.
 */
export function steerAxle(wheels: readonly Wheel[], { settings }: Wheel, steer: number, out: Vec3): Vec3 {
  if (!settings.steered || steer === 0) return out.set(1, 0, 0);
  let fixedZ = 0;
  let fixedCount = 0;
  middle.set(0, 0, 0);
  for (let i = 0; i < wheels.length; i++) {
    const { position, steered } = wheels[i].settings;
    middle.addScaled(position, 1 / wheels.length);
    if (steered) continue;
    fixedZ += position.z;
    fixedCount++;
  }
  if (fixedCount > 0) middle.z = fixedZ / fixedCount;
  let wheelbase = 0;
  for (let i = 0; i < wheels.length; i++) {
    const { position, steered } = wheels[i].settings;
    if (steered) wheelbase = Math.max(wheelbase, Math.abs(position.z - middle.z));
  }
  // A turn of twice the angle has the angle's sine and cosine in it.
  const { y: sine, w: cosine } = turn.setRotationVector(out.set(0, 2 * steer, 0));
  const { x, z } = offset.difference(settings.position, middle);
  out.set(wheelbase * cosine + x * sine, 0, z * sine);
  return wheelbase === 0 || out.isZero() ? out.set(cosine, 0, -sine) : out.normalize();
}
