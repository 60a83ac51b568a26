import type { Object3D } from 'three';

/** The objects that are bodies of their own, and so no part of a body above them, each with its binding. */
export const bodyObjects = new WeakMap<Object3D, object>();
