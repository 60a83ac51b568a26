/** What stands on a shifted body, such as a kettle on a cabinet, follows it as far as it can. */
import { Vec3 } from '../../../math/vec3.js';
import type { RigidBody } from '../../../world/bodies/body-types.js';
import { worldOf } from '../../../world/bodies/body.js';
import { castAgainst } from '../cast-mover.js';
import { Mover } from '../mover.js';
import type { SlideOptions } from '../placement-types.js';
import { slideTo } from '../slide-to.js';

/** In metres: a body this near above another stands on it. */
const STANDING_GAP = 0.002;

function supportsOf(body: RigidBody, { filter }: SlideOptions): RigidBody[] {
  const { gravity, unitsPerMeter } = worldOf(body).settings;
  const down = new Vec3().copy(gravity).normalize();
  if (down.isZero()) down.set(0, -1, 0);
  const mover = new Mover(body, { filter });
  const reach = STANDING_GAP * unitsPerMeter;
  return mover
    .obstaclesIn(mover.bounds(reach))
    .filter((obstacle) => castAgainst(mover, obstacle, down, reach, []))
    .map((obstacle) => obstacle.body);
}

/** Where each follower would like to end. One whose supports part, as a long worktop's do, is no follower. */
export function findFollowers(
  resized: RigidBody,
  shifts: ReadonlyMap<RigidBody, Vec3>,
  options: SlideOptions,
): Map<RigidBody, Vec3> {
  const reach = STANDING_GAP * worldOf(resized).unitsPerMeter;
  const moving = new Map(shifts);
  const targets = new Map<RigidBody, Vec3>();
  // A map's loop also visits what is added on the way, so this climbs a stack.
  for (const [support, shift] of moving) {
    const mover = new Mover(support, { filter: options.filter });
    const isAlike = (other: RigidBody): boolean =>
      moving.has(other) && new Vec3().difference(moving.get(other)!, shift).length() <= mover.touch;
    for (const { body } of mover.obstaclesIn(mover.bounds(reach))) {
      if (body === resized || body === options.within || body.type === 'fixed' || targets.has(body)) continue;
      const supports = supportsOf(body, options);
      if (!supports.includes(support) || !supports.every(isAlike)) continue;
      targets.set(body, body.getPosition(new Vec3()).add(shift));
      if (!moving.has(body)) moving.set(body, shift);
    }
  }
  return targets;
}

/** Slides each to its target, and returns those that moved. One may have to wait for another to get out of its way. */
export function moveFollowers(targets: ReadonlyMap<RigidBody, Vec3>, options: SlideOptions): Set<RigidBody> {
  const moved = new Set<RigidBody>();
  for (let pass = 0, hasMoved = true; hasMoved && pass < targets.size; pass++) {
    hasMoved = false;
    for (const [body, target] of targets) {
      const before = body.getPosition(new Vec3());
      slideTo(body, target, options);
      if (body.getPosition(new Vec3()).sub(before).isZero()) continue;
      moved.add(body);
      hasMoved = true;
    }
  }
  return moved;
}
