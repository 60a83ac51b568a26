import { positionIn, type Scene, type SceneBody, type Triple } from './scene.js';

export interface TimedScene extends Scene {
  /** Whether a body ended somewhere believable. Time spent on a wrong answer is marked as such. */
  isSound(start: SceneBody, end: Triple): boolean;
}

/** A scene of 300 steps without sleep, in which every body must stay above y = 0 and within `reach` in x and z. */
export function timedScene(bodies: SceneBody[], reach: number, more?: Partial<TimedScene>): TimedScene {
  return {
    bodies,
    steps: 300,
    canSleep: false,
    isSound: (_, [x, y, z]) => y > 0 && Math.abs(x) < reach && Math.abs(z) < reach,
    ...more,
  };
}

/** A scene's rays are all aimed so that they hit. */
export function endsSoundly(scene: TimedScene, frame: Float32Array, hits: number): boolean {
  return (
    hits === (scene.rays?.length ?? 0) &&
    scene.bodies.every((body, i) => body.type === 'fixed' || scene.isSound(body, positionIn(frame, i)))
  );
}
