import type { Scene } from '../run.js';
import * as bodies from './bodies.js';
import * as controllers from './controllers.js';
import * as geometry from './geometry.js';
import * as joints from './joints.js';
import * as saves from './saves.js';

/** A scene may use only exact arithmetic itself: no `Math.sin`, and no `**` of fractions. */
export const SCENES: Record<string, Scene> = { ...bodies, ...joints, ...controllers, ...geometry, ...saves };
