/** Trials that any engine can take. */
import { setTimeout } from 'node:timers/promises';
import { loadEngine, type Engine, type EngineName } from '../engines/engine.js';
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

export async function speed(engineName: EngineName, sceneName: SpeedSceneName): Promise<Speed> {
  const engine = await loadEngine(engineName);
  const scene = SPEED_SCENES[sceneName]();
  await warmUp(engine, scene);
  const simulation = engine(scene);
  const frame = emptyFrame(scene);
  const stepTimes = times(scene.steps, () =>
    timeEach(1, () => {
      simulation.step();
      simulation.readPoses(frame);
    }),
  );
  return { stepTimes, sound: endsSoundly(scene, frame) };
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
