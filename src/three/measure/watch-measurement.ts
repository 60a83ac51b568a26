import {
  distanceBetween,
  overlapsOf,
  type Overlap,
  type OverlapOptions,
  type RigidBody,
  type SignedDistance,
} from '../../engine/index.js';
import { Aabb } from '../../engine/math/aabb.js';
import { readBody } from '../../engine/movement/placement/mover.js';
import { readFatBounds } from '../../engine/world/inspect.js';
import { sameValue } from '../same-value.js';
import { worldOf } from '../../engine/world/bodies/body.js';

type MaybeBody = RigidBody | null | undefined;

const bounds = new Aabb();

/** All that a measurement of the first body against the others depends on. */
function factsOf(bodies: RigidBody[]): unknown[] {
  const facts = [];
  for (const body of bodies) {
    const [p, q] = [body.getPosition(), body.getQuaternion()];
    facts.push(body, body.shape, body.type, body.sensor, body.meets(bodies[0]));
    facts.push(p.x, p.y, p.z, q.x, q.y, q.z, q.w);
  }
  return facts;
}

/**
 * Makes a function that measures some bodies, or gives `none` while one is missing. It measures again only when a
 * body `concerned` has changed, and gives the same object until the answer differs.
 */
function watch<T>(
  none: T,
  concerned: (...bodies: RigidBody[]) => RigidBody[],
  measure: (...bodies: RigidBody[]) => T,
): (...bodies: MaybeBody[]) => T {
  let [answer, stamp, facts] = [none, [] as unknown[], [] as unknown[]];
  return (...given) => {
    if (given.some((body) => !body || body.removed)) return none;
    const bodies = given.map((body) => readBody("The ref's value", body));
    const nextStamp = [worldOf(bodies[0]).revision, ...bodies];
    if (sameValue(stamp, nextStamp)) return answer;
    const nextFacts = factsOf(concerned(...bodies));
    const next = sameValue(facts, nextFacts) ? answer : measure(...bodies);
    if (!sameValue(next, answer)) answer = sameValue(next, none) ? none : next;
    [stamp, facts] = [nextStamp, nextFacts];
    return answer;
  };
}

/** Makes a function that gives a body's overlaps. What happens far from the body costs it no measuring. */
export function watchOverlaps(options?: OverlapOptions): (body: MaybeBody) => readonly Overlap[] {
  return watch<Overlap[]>(
    [],
    (body) => [body, ...worldOf(body).bodiesNear(readFatBounds(body, bounds))],
    (body) => overlapsOf(body, options),
  );
}

/** Makes a function that gives the distance between two bodies, or null while either is missing. */
export function watchDistance(): (a: MaybeBody, b: MaybeBody) => SignedDistance | null {
  return watch<SignedDistance | null>(null, (a, b) => [a, b], distanceBetween);
}
