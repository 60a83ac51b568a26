import type { Object3D } from 'three';
import type { PhysicsWorld } from '../../engine/index.js';
import { sameValue } from '../same-value.js';
import type { WorldDriver } from '../driver/world-driver.js';
import { Layers } from './layers.js';
import { RootGroup } from '../root-group.js';

/** Adds one kind of mark, with bodies `alpha` of the way through the last step. It only reads the world. */
export type Painter = (layers: Layers, world: PhysicsWorld, alpha: number) => void;

/** Paints over `anchor`'s scene on each frame in which the world has changed. Returns the function that takes it away. */
export function showOverlay(
  driver: WorldDriver,
  painters: readonly Painter[],
  anchor: Object3D,
  renderer: object,
): () => void {
  const group = new RootGroup('Debug', anchor);
  const layers = new Layers(group.object, 'isWebGPURenderer' in renderer);
  let painted: unknown[] = [];
  const update = (): void => {
    group.followAnchor();
    const { world, alpha } = driver;
    const { revision, awakeCount, stale } = world.internals;
    const state = [revision, stale, awakeCount, awakeCount && world.stepCount + alpha];
    if (sameValue(state, painted)) return;
    painted = state;
    for (const paint of painters) paint(layers, world, alpha);
    layers.finish();
  };
  const stop = driver.onFrame(update);
  update();
  return () => {
    stop();
    layers.dispose();
    group.object.removeFromParent();
    driver.requestFrame();
  };
}
