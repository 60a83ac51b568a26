import {
  overlapsOf,
  type Overlap,
  type OverlapOptions,
  type RigidBody,
  type SignedDistance,
  type VectorInput,
} from '../../engine/index.js';
import { Aabb } from '../../engine/math/aabb.js';
import { MAX_REACH, readDirection } from '../../engine/math/input.js';
import { Transform } from '../../engine/math/transform.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { distanceBetween, type DistanceOptions, gapAlong } from '../../engine/movement/measuring/index.js';
import { readPlane } from '../../engine/movement/placement/freedom.js';
import { readBody } from '../../engine/world/bodies/read-body.js';
import { worldOf } from '../../engine/world/bodies/body.js';
import { readFatBounds } from '../../engine/world/inspect.js';
import { keepValue, sameValue } from '../same-value.js';

type MaybeBody = RigidBody | null | undefined;
type Filter = OverlapOptions['filter'];

/** Remembers a measurement. It measures again only when what it depends on has changed, and keeps an equal answer. */
class Memory<T> {
  private answer: T;
  private facts: unknown[] = [];

  constructor(readonly none: T) {
    this.answer = none;
  }

  recall(bodies: RigidBody[], settings: unknown[], measure: () => T): T {
    const facts = settings.map(keepValue);
    for (const body of bodies) {
      const [p, q] = [body.getPosition(), body.getQuaternion()];
      facts.push(body, body.shape, body.type, body.sensor, p.x, p.y, p.z, q.x, q.y, q.z, q.w);
    }
    if (sameValue(facts, this.facts, 2)) return this.answer;
    const next = measure();
    if (!sameValue(next, this.answer)) this.answer = sameValue(next, this.none) ? this.none : next;
    this.facts = facts;
    return this.answer;
  }
}

function isPresent(body: MaybeBody): body is RigidBody {
  return !!body && !readBody("The ref's value", body).removed;
}

/** Those that a measurement from `body` takes in. The filter is asked every time, since its mind may change. */
function counted(body: RigidBody, others: RigidBody[], filter: Filter): RigidBody[] {
  return others.filter(
    (other) => other !== body && body.meets(other) && (other.sensor || !filter || filter(other)),
  );
}

/**
 * Makes a function that gives a body's overlaps, by these options unless it is given others. What happens far from
 * the body costs it no measuring.
 */
export function watchOverlaps(
  usual: OverlapOptions = {},
): (body: MaybeBody, options?: OverlapOptions) => readonly Overlap[] {
  const memory = new Memory<Overlap[]>([]);
  return (body, options = usual) => {
    if (!isPresent(body)) return memory.none;
    const { filter, within, tolerance, depth } = options;
    const near = counted(body, worldOf(body).bodiesNear(readFatBounds(body, new Aabb())), filter);
    const bodies = within ? [body, within, ...near] : [body, ...near];
    return memory.recall(bodies, [tolerance, depth], () => overlapsOf(body, options));
  };
}

/** Makes a function that gives the distance between two bodies, or null while either is missing. */
export function watchDistance(): (
  a: MaybeBody,
  b: MaybeBody,
  options?: DistanceOptions,
) => SignedDistance | null {
  const memory = new Memory<SignedDistance | null>(null);
  return (a, b, options = {}) =>
    isPresent(a) && isPresent(b)
      ? memory.recall([a, b], [options.plane], () => distanceBetween(a, b, options))
      : null;
}

/** The bodies whose boxes lie that way: at any height along `up`, if that is given. */
function bodiesAhead(body: RigidBody, heading: Vec3, up: Vec3 | undefined): RigidBody[] {
  const bounds = readFatBounds(body, new Aabb());
  if (up) for (const reach of [MAX_REACH, -MAX_REACH]) bounds.sweep(new Vec3().addScaled(up, reach));
  const found: RigidBody[] = [];
  worldOf(body).bodiesAlong(bounds, heading, Infinity, (other) => {
    found.push(other);
    return Infinity;
  });
  return found.sort((first, second) => first.serial - second.serial);
}

/** Makes a function that gives the gap along a direction in the body's own frame, or null if there is none. */
export function watchGap(): (
  body: MaybeBody,
  direction: VectorInput,
  options: DistanceOptions & { filter: Filter; within?: RigidBody },
) => SignedDistance | null {
  const memory = new Memory<SignedDistance | null>(null);
  return (body, direction, options) => {
    if (!isPresent(body)) return null;
    const heading = body
      .readTransform(new Transform())
      .rotate(new Vec3(), readDirection('direction', direction));
    const up = options.plane === undefined ? undefined : readPlane('plane', options.plane);
    const along = new Vec3().copy(heading);
    if (up) along.addScaled(up, -along.dot(up)).normalize();
    const ahead = counted(body, bodiesAhead(body, along, up), options.filter);
    return memory.recall(
      [body, ...ahead, ...(options.within ? [options.within] : [])],
      [direction, options.plane],
      () => {
        const gap = gapAlong(body, heading, options);
        return (
          gap && { distance: gap.distance, normal: along.export(), pointA: gap.pointA, pointB: gap.pointB }
        );
      },
    );
  };
}
