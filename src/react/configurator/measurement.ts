import {
  distanceBetween,
  overlapsOf,
  type Overlap,
  type OverlapOptions,
  type RigidBody,
  type SignedDistance,
} from '../../engine/index.js';
import { Aabb } from '../../engine/math/aabb.js';
import { sameValue } from '../../three/same-value.js';

type MaybeBody = RigidBody | null | undefined;

/** An answer about some bodies, worked out again only when they change. It is the same object until it differs. */
class Measurement<T> {
  private facts: unknown[] = [];

  constructor(private answer: T) {}

  read(bodies: RigidBody[], measure: () => T): T {
    const facts = bodies.map((body) => [
      body,
      body.shape,
      body.type,
      body.sensor,
      body.meets(bodies[0]),
      body.getPosition(),
      body.getQuaternion(),
    ]);
    if (sameValue(facts, this.facts)) return this.answer;
    this.facts = facts;
    const answer = measure();
    if (!sameValue(answer, this.answer)) this.answer = answer;
    return this.answer;
  }
}

const isLive = (body: MaybeBody): body is RigidBody => !!body && !body.removed;
const bounds = /* @__PURE__ */ new Aabb();

/** Makes a function that gives a body's overlaps. It measures only when the body or something near it has changed. */
export function watchOverlaps(options?: OverlapOptions): (body: MaybeBody) => readonly Overlap[] {
  const measurement = new Measurement<Overlap[]>([]);
  return (body) =>
    isLive(body)
      ? measurement.read([body, ...body.world.bodiesNear(body.readFatBounds(bounds))], () =>
          overlapsOf(body, options),
        )
      : measurement.read([], () => []);
}

/** Makes a function that gives the distance between two bodies, or null while either is missing. */
export function watchDistance(): (a: MaybeBody, b: MaybeBody) => SignedDistance | null {
  const measurement = new Measurement<SignedDistance | null>(null);
  return (a, b) =>
    isLive(a) && isLive(b)
      ? measurement.read([a, b], () => distanceBetween(a, b))
      : measurement.read([], () => null);
}
