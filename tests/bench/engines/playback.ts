import { POSE_SIZE, type Scene } from '../scenes/scene.js';
import type { Simulation } from './engine.js';

/** Does what an app would in each frame of a scene, and keeps what the last frame found. */
export class Playback {
  readonly frame: Float32Array;
  hits = 0;
  private readonly dynamicBodies: number[];
  private respawned = 0;

  constructor(
    private readonly scene: Scene,
    private readonly simulation: Simulation,
  ) {
    this.frame = new Float32Array(POSE_SIZE * scene.bodies.length);
    this.dynamicBodies = scene.bodies.flatMap(({ type }, index) => (type === 'dynamic' ? [index] : []));
  }

  advance(): void {
    const { scene, simulation, dynamicBodies } = this;
    for (let i = 0; i < (scene.respawns ?? 0); i++)
      simulation.respawn(dynamicBodies[this.respawned++ % dynamicBodies.length]);
    simulation.step();
    this.hits = simulation.castRays();
    simulation.readPoses(this.frame);
  }
}
