import { createWorld, type PhysicsWorld, saveWorld, type WorldOptions } from 'react-three-bodies/engine';

export type Backend = 'simd' | 'js';
export type Scene = (run: Run) => void;

/** What a scene noted, as lines of "what: hash", or why it stopped. */
export interface Outcome {
  notes: string[];
  error?: string;
}
export type Results = Record<string, Record<Backend, Outcome>>;

/** Starts the notes in which the back ends may differ: a cached impulse of 0 has either sign. */
export const CACHES = 'save with caches';

const EVENTS = [
  'collisionEnter',
  'collisionExit',
  'intersectionEnter',
  'intersectionExit',
  'contactForce',
  'sleep',
  'wake',
] as const;

/** JSON gives every bit of a number but the sign of zero. A body stands as its place in the order of making. */
function plain(_: string, value: unknown): unknown {
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : String(value);
  if (value instanceof Uint8Array) return value.join();
  return value instanceof Object && 'serial' in value ? `body ${value.serial}` : value;
}

/** FNV-1a. */
function hashOf(value: unknown): string {
  const text = JSON.stringify([value], plain);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16);
}

/** One scene on one back end. */
export class Run {
  private readonly notes: string[] = [];
  private readonly worlds: PhysicsWorld[] = [];
  private events: unknown[] = [];
  /** The kinds of event that its worlds have sent. */
  readonly heard = new Set<string>();

  constructor(private readonly backend: Backend) {}

  get simd(): boolean {
    return this.backend === 'simd';
  }

  play(scene: Scene): Outcome {
    try {
      scene(this);
      return { notes: this.notes };
    } catch (error) {
      return { notes: this.notes, error: String(error) };
    } finally {
      for (const world of this.worlds) world.dispose();
    }
  }

  world(options?: WorldOptions): PhysicsWorld {
    return this.watch(createWorld({ ...options, simd: this.simd }));
  }

  /** Adds the events of a world to the notes. */
  watch(world: PhysicsWorld): PhysicsWorld {
    this.worlds.push(world);
    for (const name of EVENTS) {
      world.on(name, (event) => {
        this.heard.add(name);
        this.events.push(name, hashOf(event));
      });
    }
    return world;
  }

  note<T>(what: string, value: T): T {
    this.notes.push(`${what}: ${hashOf(value)}`);
    return value;
  }

  /** Equal hashes would prove little of a scene that never did what it is there for. */
  require(what: string, isSo: unknown): void {
    if (!isSo) throw new Error(`The scene is meant to show that ${what}.`);
  }

  /** Calls `each` before every step, and notes the motion after every tenth and all of the world at the end. */
  step(world: PhysicsWorld, steps: number, each?: (step: number) => void): void {
    for (let i = 0; i < steps; i++) {
      each?.(i);
      world.step();
      if (world.stepCount % 10 === 0) this.note(`motion at step ${world.stepCount}`, world.hash());
    }
    this.require(`the ${this.backend} back end runs`, world.stats.backend === this.backend);
    this.noteWorld(world);
  }

  noteWorld(world: PhysicsWorld): void {
    const at = `at step ${world.stepCount}`;
    this.note(`hash ${at}`, world.hash());
    this.note(`events ${at}`, this.events);
    this.events = [];
    this.note(`contacts ${at}`, world.getContacts());
    const loads = world.joints.map(({ value, force, torque }) => [value, force, torque]);
    this.note(`joints ${at}`, loads);
    this.note(`save ${at}`, saveWorld(world, { caches: false }));
    this.note(`${CACHES} ${at}`, saveWorld(world));
  }
}
