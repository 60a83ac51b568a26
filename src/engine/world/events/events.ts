import { readChoice, refuse } from '../../math/input.js';
import type { Vector } from '../../math/vec3.js';
import type { RigidBody, ContactPoint } from '../bodies/body-types.js';
import type { PhysicsJoint } from '../joints/joint-types.js';
import { partNames, type PartNames } from './part-names.js';

export const PAIR_EVENTS = [
  'collisionEnter',
  'collisionExit',
  'intersectionEnter',
  'intersectionExit',
  'contactForce',
] as const;

const BODY_EVENTS = [...PAIR_EVENTS, 'sleep', 'wake'] as const;
const WORLD_EVENTS = [...BODY_EVENTS, 'jointBreak'] as const;
type EventName = (typeof WORLD_EVENTS)[number];

/** Listeners that undo each other would never end. These bound a chain of cause and effect, and all events caused. */
const MAX_CHAIN = 10_000;
const MAX_CAUSED = 1_000_000;

interface Payload extends PartNames {
  target?: Listening;
  joint?: PhysicsJoint;
  other?: Listening;
  normal?: Vector;
  points?: ContactPoint[];
  impactSpeed?: number;
  force?: number;
}

type Listener = (payload: never) => void;
/** The lists are replaced, never changed, so a listener may subscribe and unsubscribe. */
export type Listeners = Partial<Record<EventName, { listener: Listener; active: boolean }[]>>;

interface Listening extends RigidBody {
  readonly listeners: Listeners;
}

/** Each receiver gets its own copy to keep, seen from its own side. */
function copyOf(payload: Payload, isFlipped: boolean): Payload {
  const { part, otherPart, ...rest } = payload;
  const { target, other, normal, points } = rest;
  const copy = isFlipped
    ? { ...rest, target: other, other: target, ...partNames(otherPart, part) }
    : { ...payload };
  const sign = isFlipped ? -1 : 1;
  if (normal) copy.normal = { x: sign * normal.x + 0, y: sign * normal.y + 0, z: sign * normal.z + 0 };
  if (points) copy.points = points.map((point) => ({ ...point, position: { ...point.position } }));
  return copy;
}

/** Collects events during a step, and delivers them once it is over. */
export class Events {
  /** The world's own. */
  readonly listeners: Listeners = {};
  muted = false;
  /** On the world and on bodies. Forces are reported every step, so the step must know quickly that none is wanted. */
  forceListeners = 0;
  /** What listeners and step hooks have thrown. The step finishes its work, then throws it. */
  readonly errors: unknown[] = [];
  private queue: [EventName, Payload][] = [];

  get pending(): boolean {
    return this.queue.length > 0;
  }

  subscribe(listeners: Listeners, name: EventName, listener: Listener): () => void {
    readChoice('event', name, listeners === this.listeners ? WORLD_EVENTS : BODY_EVENTS);
    if (typeof listener !== 'function') refuse('listener', 'a function', listener);
    const entry = { listener, active: true };
    const forces = name === 'contactForce' ? 1 : 0;
    listeners[name] = [...(listeners[name] ?? []), entry];
    this.forceListeners += forces;
    return () => {
      if (!entry.active) return;
      entry.active = false;
      const others = listeners[name]!.filter((other) => other !== entry);
      listeners[name] = others.length > 0 ? others : undefined;
      this.forceListeners -= forces;
    };
  }

  /** Ask before building a payload, so that a step with no listeners allocates nothing. */
  wants(name: EventName, a: Listening, b = a): boolean {
    return !this.muted && (this.listeners[name] ?? a.listeners[name] ?? b.listeners[name]) !== undefined;
  }

  emit(name: EventName, payload: Payload): void {
    this.queue.push([name, payload]);
  }

  /** Also delivers the events that listeners cause, such as the exits of a body that they remove. */
  deliver(): void {
    const { queue } = this;
    const fromStep = queue.length;
    for (let i = 0, chain = 0, linkEnd = fromStep; i < queue.length && !this.muted; i++) {
      const [name, payload] = queue[i];
      if (i === linkEnd) {
        chain++;
        linkEnd = queue.length;
      }
      if (chain > MAX_CHAIN || i - fromStep >= MAX_CAUSED) {
        const limits = `at most ${MAX_CHAIN} events in a chain and ${MAX_CAUSED} in all`;
        this.errors.push(new Error(`A step's listeners may cause ${limits}, but keep causing '${name}'.`));
        break;
      }
      if (payload.target) this.tell(payload.target.listeners, name, payload, false);
      if (payload.other) this.tell(payload.other.listeners, name, payload, true);
      this.tell(this.listeners, name, payload, false);
      // A listener has restored a snapshot.
      if (queue !== this.queue) return;
    }
    if (this.pending) this.clear();
  }

  clear(): void {
    this.queue = [];
  }

  /** Runs a caller's code, and keeps what it throws for later. */
  guard(callback: (() => void) | null): void {
    try {
      callback?.();
    } catch (error) {
      this.errors.push(error);
    }
  }

  private tell(listeners: Listeners, name: EventName, payload: Payload, isFlipped: boolean): void {
    for (const entry of listeners[name] ?? []) {
      if (entry.active) this.guard(() => entry.listener(copyOf(payload, isFlipped) as never));
    }
  }
}
