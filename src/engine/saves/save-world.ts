import { createWorld } from '../create-world.js';
import { readBoolean, readOptions, refuse } from '../math/input.js';
import type { PhysicsWorld } from '../physics-world.js';
import type { Shape } from '../shapes/shape.js';
import type { RigidBody } from '../world/bodies/body-types.js';
import type { Body } from '../world/bodies/body.js';
import type { Simulation } from '../world/simulation.js';
import { type OwnBytes, pack, type SavedBytes, unpack } from './container.js';
import { readList } from './fields.js';
import { readShapes } from './shapes/shape-list.js';
import { applyRecord } from './world/apply-record.js';
import { readBodyOptions } from './world/body-record.js';
import { cachesOf } from './world/caches.js';
import { labelOf, matchBodies } from './world/matching.js';
import { settingsOf, type WorldRecord, worldRecord } from './world/world-record.js';

/** The options of `saveWorld` and `applySave`. */
export interface SaveOptions {
  /**
   * Whether to write, or to read, the contacts and impulses with which a world runs on to the bit. Without them a save is
   * smaller, and all of it is checked as it loads. Default: true.
   */
  caches?: boolean;
}

/** The options of `loadWorld`. */
export interface LoadOptions extends SaveOptions {
  /** As for `createWorld`. Default: true. */
  simd?: boolean;
}

/** What `applySave` could not match. */
export interface SaveMismatch {
  /** The name of each saved body that the world lacks. An instance's is `name#key`. */
  missing: string[];
  /** The world's bodies that the save lacks, which were left alone. */
  extra: RigidBody[];
}

interface Loaded {
  record: WorldRecord;
  shapes: Shape[];
  world: PhysicsWorld;
}

function readWorld(world: PhysicsWorld): Simulation {
  const sim = world?.internals ?? refuse('world', 'a world, such as createWorld returns', world);
  if (sim.disposed) throw new Error('This world has been disposed of.');
  sim.filters.checkIdle();
  return sim;
}

function readSaveOptions(options: LoadOptions, names: readonly string[]): Required<LoadOptions> {
  const { caches = true, simd = true } = readOptions('options of a save', options, names);
  return { caches: readBoolean('caches', caches), simd: readBoolean('simd', simd) };
}

function load(bytes: SavedBytes, { caches, simd }: Required<LoadOptions>): Loaded {
  return unpack('world', bytes, (content: WorldRecord) => {
    const record = caches ? content : { ...content, caches: undefined };
    const shapes = readShapes(record.shapes);
    const world = createWorld({ ...settingsOf(record.settings), simd });
    const bodies = readList('bodies', record.bodies).map((saved) =>
      Object.assign(world.createBody(readBodyOptions(saved, shapes)) as Body, { key: saved.key }),
    );
    applyRecord(world.internals, record, shapes, bodies);
    return { record, shapes, world };
  });
}

/** A world as bytes, with its bodies, joints, characters and vehicles. Every later release opens them. */
export function saveWorld(world: PhysicsWorld, options: SaveOptions = {}): OwnBytes {
  const sim = readWorld(world);
  const { caches } = readSaveOptions(options, ['caches']);
  return pack('world', { ...worldRecord(sim), caches: caches ? cachesOf(sim) : undefined });
}

/** A new world from what `saveWorld` returned. In the release that saved it, it runs on to the bit. */
export function loadWorld(bytes: SavedBytes, options: LoadOptions = {}): PhysicsWorld {
  return load(bytes, readSaveOptions(options, ['caches', 'simd'])).world;
}

/** Brings a world that is there, as React's is, to a saved state. Bodies are matched by name and key, or else in order. */
export function applySave(world: PhysicsWorld, bytes: SavedBytes, options: SaveOptions = {}): SaveMismatch {
  const sim = readWorld(world);
  // It is tried on a world of its own first, so that bad bytes change nothing.
  const trial = load(bytes, { ...readSaveOptions(options, ['caches']), simd: false });
  const { record, shapes } = trial;
  const { unitsPerMeter } = trial.world.internals;
  trial.world.dispose();
  if (unitsPerMeter !== sim.unitsPerMeter)
    refuse("The world's unitsPerMeter", `${unitsPerMeter}, as in the save`, sim.unitsPerMeter);
  const bodies = matchBodies(record.bodies, sim.allBodies.list as Body[]);
  applyRecord(sim, record, shapes, bodies);
  const matched = new Set<RigidBody | undefined>(bodies);
  return {
    missing: record.bodies.filter((_, place) => !bodies[place]).map(labelOf),
    extra: sim.allBodies.list.filter((body) => !matched.has(body)),
  };
}
