import type { PhysicsWorld, RigidBody, WorldOptions } from '../../engine/index.js';
import type { Log } from './log.js';

// Sizes are in world units, which by default are metres.
/** One body as small as this, as a person or a crate is, shows that the scene is in metres. */
const EVERYDAY = 4;
/** Nothing that moves is longer than this. */
const LONGEST_SHIP = 500;
/** What moves and is wider than this is also slender, as a ship is: at least three times as long. */
const BULKY = 20;
const SLENDER = 3;

function sidesOf({ shape }: RigidBody): number[] {
  const { min, max } = shape.bounds;
  return [max.x - min.x, max.y - min.y, max.z - min.z].sort((a, b) => b - a);
}

function isOutsize(body: RigidBody): boolean {
  const [length, width] = sidesOf(body);
  return body.type === 'dynamic' && (length > LONGEST_SHIP || (width >= BULKY && length < SLENDER * width));
}

/** Notices a scene in millimetres or centimetres whose world takes them for metres. */
export class ScaleCheck {
  private bodyCount = 0;
  private hasWarned = false;

  run(world: PhysicsWorld, { unitsPerMeter, gravity }: WorldOptions, log: Log): void {
    if (this.hasWarned || unitsPerMeter !== undefined || gravity !== undefined) return;
    const { bodies } = world;
    if (bodies.length === this.bodyCount) return;
    this.bodyCount = bodies.length;
    if (world.internals.settings.gravity.y !== -9.81 || bodies.some((body) => sidesOf(body)[0] < EVERYDAY))
      return;
    const body = bodies.find(isOutsize);
    if (!body) return;
    this.hasWarned = true;
    log.warn(
      `${body.name ? `The body '${body.name}'` : 'A dynamic body'} is ${Math.round(sidesOf(body)[0])} units long, which <World> takes for metres, so it will seem to fall in slow motion. Give <World> unitsPerMeter={1000} for millimetres or {100} for centimetres, or {1} if it really is that large.`,
    );
  }
}
