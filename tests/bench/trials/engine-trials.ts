/** Trials that any engine can take. */
import { setTimeout } from 'node:timers/promises';
import type { Engine, EngineName } from '../engines/engine.js';
import { loadEngine } from '../engines/load.js';
import { chains, widestGap } from '../scenes/chains.js';
import { POSE_SIZE, times, type Scene } from '../scenes/scene.js';
import { endsSoundly, SPEED_SCENES, type SpeedSceneName } from '../scenes/speed-scenes.js';
import { STABILITY_SCENES } from '../scenes/stability-scenes.js';
import { timeEach } from '../statistics.js';

const WARM_UP_MS = 1000;

const emptyFrame = (scene: Scene): Float32Array => new Float32Array(POSE_SIZE * scene.bodies.length);

/** Runs the scene's opening in a world that is thrown away, so that compiling is not timed. */
export async function warmUp(engine: Engine, scene: Scene): Promise<void> {
  const simulation = engine(scene);
  const frame = emptyFrame(scene);
  const end = performance.now() + WARM_UP_MS;
  for (let step = 0; step < scene.steps && performance.now() < end; step++) {
    simulation.step();
    simulation.readPoses(frame);
  }
  simulation.dispose();
  // V8 optimises on other threads.
  await setTimeout(100);
}

export interface Speed {
  /** Milliseconds for each step and reading every pose after it. */
  stepTimes: number[];
  sound: boolean;
}

/** Times each step with the reading of every pose after it. `inspect` is not timed. */
async function timeSteps(
  engineName: EngineName,
  scene: Scene,
  inspect?: (frame: Float32Array) => void,
): Promise<{ stepTimes: number[]; frame: Float32Array }> {
  const engine = await loadEngine(engineName);
  await warmUp(engine, scene);
  const simulation = engine(scene);
  const frame = emptyFrame(scene);
  const stepTimes = times(scene.steps, () => {
    const time = timeEach(1, () => {
      simulation.step();
      simulation.readPoses(frame);
    });
    inspect?.(frame);
    return time;
  });
  return { stepTimes, frame };
}

export async function speed(engineName: EngineName, sceneName: SpeedSceneName): Promise<Speed> {
  const scene = SPEED_SCENES[sceneName]();
  const { stepTimes, frame } = await timeSteps(engineName, scene);
  return { stepTimes, sound: endsSoundly(scene, frame) };
}

export interface Swing {
  stepTimes: number[];
  /** The widest that any joint opened in any step, in metres. */
  gap: number;
}

export async function swing(engineName: EngineName): Promise<Swing> {
  const scene = chains();
  let gap = 0;
  const measure = (frame: Float32Array): void => void (gap = Math.max(gap, widestGap(scene, frame)));
  const { stepTimes } = await timeSteps(engineName, scene, measure);
  return { stepTimes, gap };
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
