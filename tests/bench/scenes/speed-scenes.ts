import { APP_SCENES } from './app-scenes.js';
import { CONVEX_SCENES } from './convex-scenes.js';
import { JOINT_SCENES } from './joint-scenes.js';

/** Every scene that is timed. */
export const SPEED_SCENES = { ...CONVEX_SCENES, ...APP_SCENES, ...JOINT_SCENES };

export type SpeedSceneName = keyof typeof SPEED_SCENES;
