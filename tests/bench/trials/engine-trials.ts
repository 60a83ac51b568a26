/** Trials that any engine can take. */
import { setTimeout } from 'node:timers/promises';
import type { Engine, EngineName } from '../engines/engine.js';
import { loadEngine } from '../engines/load.js';
import { Playback } from '../engines/playback.js';
import { JOINT_SCENES, widestGap, type JointSceneName } from '../scenes/joint-scenes.js';
import { POSE_SIZE, times, type Scene } from '../scenes/scene.js';
import { SPEED_SCENES, type SpeedSceneName } from '../scenes/speed-scenes.js';
import { STABILITY_SCENES } from '../scenes/stability-scenes.js';
import { endsSoundly } from '../scenes/timed-scene.js';
import { timeEach } from '../statistics.js';

const WARM_UP_MS = 1000;

const emptyFrame = (scene: Scene): Float32Array => new Float32Array(POSE_SIZE * scene.bodies.length);

/** Runs the scene's opening in a world that is thrown away, so that compiling is not timed. */
export async function warmUp(engine: Engine, scene: Scene): Promise<void> {
  const simulation = engine(scene);
  const playback = new Playback(scene, simulation);
  const end = performance.now() + WARM_UP_MS;
  for (let step = 0; step < scene.steps && performance.now() < end; step++) playback.advance();
  simulation.dispose();
  // V8 optimises on other threads.
  await setTimeout(100);
}

export interface Speed {
  /** Milliseconds for each step, with its respawns, its rays and the reading of every pose. */
  stepTimes: number[];
  sound: boolean;
}

export async function speed(engineName: EngineName, sceneName: SpeedSceneName): Promise<Speed> {
  const scene = SPEED_SCENES[sceneName]();
  const engine = await loadEngine(engineName);
  await warmUp(engine, scene);
  const playback = new Playback(scene, engine(scene));
  const stepTimes = times(scene.steps, () => timeEach(1, () => playback.advance()));
  return { stepTimes, sound: endsSoundly(scene, playback.frame, playback.hits) };
}

/** The widest that any joint opens in any step, in metres. */
export async function gap(engineName: EngineName, sceneName: JointSceneName): Promise<number> {
  const scene = JOINT_SCENES[sceneName]();
  const playback = new Playback(scene, (await loadEngine(engineName))(scene));
  const gaps = times(scene.steps, () => {
    playback.advance();
    return widestGap(scene, playback.frame);
  });
  return Math.max(...gaps);
}

/** What happened in each stability scene, in order. */
export async function stability(engineName: EngineName): Promise<string[]> {
  const engine = await loadEngine(engineName);
  return Object.values(STABILITY_SCENES).map((makeScene) => {
    const scene = makeScene();
    const simulation = engine(scene);
    const frames = times(scene.steps, () => emptyFrame(scene));
    for (const frame of frames) {
      simulation.step();
      simulation.readPoses(frame);
    }
    simulation.dispose();
    return scene.describe(frames);
  });
}
