/** Trials that look inside this library's step, or at what only it does. */
import { overlapsOf, slideTo, type PhysicsWorld, type StageTimes } from 'react-three-bodies/engine';
import { seededRandom } from '../../../src/engine/math/random.js';
import { bytesAllocatedBy } from '../allocation.js';
import { simulate } from '../engines/ours.js';
import { Playback } from '../engines/playback.js';
import { mixedHeap, sleepingField } from '../scenes/convex-scenes.js';
import { times } from '../scenes/scene.js';
import { showroom } from '../scenes/showroom.js';
import { SPEED_SCENES, type SpeedSceneName } from '../scenes/speed-scenes.js';
import { percentile, timeBrief, timeEach } from '../statistics.js';
import { warmUp } from './engine-trials.js';
import { moveTimes, type MoveTimes } from './move-times.js';

/** The mean milliseconds that a step spends in each stage, and that the calls around it take. */
export async function stages(sceneName: SpeedSceneName): Promise<StageTimes & { calls: number }> {
  const scene = SPEED_SCENES[sceneName]();
  await warmUp(simulate, scene);
  const simulation = simulate(scene);
  const playback = new Playback(scene, simulation);
  const mean: StageTimes = { broadphase: 0, narrowphase: 0, solve: 0, integrate: 0, total: 0 };
  let whole = 0;
  for (let step = 0; step < scene.steps; step++) {
    whole += timeEach(1, () => playback.advance()) / scene.steps;
    const { time } = simulation.world.stats;
    for (const stage of Object.keys(mean) as (keyof StageTimes)[]) mean[stage] += time[stage] / scene.steps;
  }
  return { ...mean, calls: whole - mean.total };
}

/** In bytes, typed arrays and WebAssembly memory included. */
function memoryHeld(): number {
  // The second collection waits for the buffers that the first found dead to be freed.
  times(2, () => globalThis.gc?.());
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

function landedHeap(count: number): PhysicsWorld {
  const { world } = simulate(mixedHeap(count));
  world.step(180);
  return world;
}

/** The bytes that a heap holds for each body, once it has landed. */
export async function heapMemory(count: number): Promise<number> {
  await warmUp(simulate, mixedHeap(1000));
  const before = memoryHeld();
  const world = landedHeap(count);
  return (memoryHeld() - before) / world.stats.bodies;
}

/**
 * The milliseconds that landed heaps take for each contact. They take turns, so that all meet the same load on the
 * machine. A turn's first step refills the processor's cache, and is not timed.
 */
export async function heapTimes(counts: number[]): Promise<number[]> {
  await warmUp(simulate, mixedHeap(1000));
  const worlds = counts.map(landedHeap);
  const turns = times(10, () =>
    worlds.map((world) => {
      world.step();
      return timeEach(5, () => world.step()) / world.stats.contacts;
    }),
  );
  return worlds.map((_, heap) => turns.reduce((sum, turn) => sum + turn[heap], 0) / turns.length);
}

/** Milliseconds a step, for 50 rolling balls beside this many sleeping boxes. */
export function stepBesideSleepers(sleepers: number): number {
  const { world } = simulate(sleepingField(sleepers));
  world.step(300);
  if (world.stats.awakeBodies !== 50) throw new Error(`${world.stats.awakeBodies} bodies are awake, not 50.`);
  return timeBrief(() => world.step());
}

/** Bytes allocated in a step, with sleep off. The median leaves out the code that V8 compiles now and then. */
export function garbage(sceneName: SpeedSceneName): { settling: number; atRest: number } {
  const perStep = (world: PhysicsWorld, steps: number): number =>
    bytesAllocatedBy(() => {
      for (let step = 0; step < steps; step++) world.step();
    }) / steps;
  const fresh = (): PhysicsWorld => simulate(SPEED_SCENES[sceneName]()).world;
  const settling = times(5, () => perStep(fresh(), 300));
  const world = fresh();
  world.step(600);
  const atRest = times(5, () => perStep(world, 1200));
  return { settling: percentile(settling, 0.5), atRest: percentile(atRest, 0.5) };
}

/** Strokes of 30 pointer moves, 5 cm each, which the chair follows as best it can. The first ten warm up. */
export function drag(things: number): { triangles: number; all: MoveTimes; blocked: MoveTimes } {
  const { chair, triangles, half } = showroom(things);
  const random = seededRandom(7);
  const moves = times(110, () => {
    const { x, z } = chair.getPosition();
    // Heading for a spot in the room keeps the chair from spending the trial in a corner.
    const heading = Math.atan2(random(-half, half) - z, random(-half, half) - x);
    const stroke = times(30, (i) => {
      const target = [x + 0.05 * (i + 1) * Math.cos(heading), 0, z + 0.05 * (i + 1) * Math.sin(heading)];
      const start = performance.now();
      const { blockedBy } = slideTo(chair, target, { plane: 'xz' });
      return { time: performance.now() - start, blocked: blockedBy.length > 0 };
    });
    if (overlapsOf(chair).length > 0) throw new Error('The chair ended inside something.');
    return stroke;
  })
    .slice(10)
    .flat();
  const summarise = (some: typeof moves): MoveTimes => moveTimes(some.map(({ time }) => time));
  return { triangles, all: summarise(moves), blocked: summarise(moves.filter(({ blocked }) => blocked)) };
}
