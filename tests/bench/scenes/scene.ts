/** Scenes that any engine can run: metres, Y up, no damping, and the floor's top at y = 0. */

export const TIME_STEP = 1 / 60;
export const GRAVITY = 9.81;
export const FRICTION = 0.5;
/** Numbers a body in a frame of poses: position, then quaternion. */
export const POSE_SIZE = 7;

export type Triple = [number, number, number];
export type Quadruple = [number, number, number, number];

/** Capsules and cylinders lie along y. Bodies that hold the same object share one shape, where the engine can. */
export type SceneShape =
  | { kind: 'box'; size: Triple }
  | { kind: 'sphere'; radius: number }
  | { kind: 'capsule' | 'cylinder'; radius: number; length: number }
  | { kind: 'hull'; points: number[] }
  | { kind: 'mesh'; positions: number[]; indices: number[] }
  | { kind: 'compound'; parts: ScenePart[] };

export interface ScenePart {
  shape: SceneShape;
  position: Triple;
  quaternion: Quadruple;
}

export interface SceneBody {
  type: 'fixed' | 'dynamic' | 'kinematic';
  shape: SceneShape;
  position: Triple;
  quaternion: Quadruple;
  velocity: Triple;
  spin: Triple;
  density: number;
  /** The same for all bodies of a scene, so that it does not matter how an engine combines two. */
  restitution: number;
}

/** A joint between two bodies, given by index, which do not collide. Each anchor is in its own body's frame. */
export interface SceneJoint {
  a: number;
  b: number;
  anchorA: Triple;
  anchorB: Triple;
  /** Makes it a hinge about x, between these angles. Otherwise it is a ball joint. */
  hinge?: [number, number];
}

export interface SceneRay {
  origin: Triple;
  /** Of unit length. */
  direction: Triple;
  length: number;
}

export interface Scene {
  bodies: SceneBody[];
  joints?: SceneJoint[];
  /** Cast after every step, each for its nearest hit with the normal there. */
  rays?: SceneRay[];
  /** So many dynamic bodies are removed and made anew before every step, each in its turn. */
  respawns?: number;
  steps: number;
  canSleep: boolean;
}

export const box = (width: number, height = width, depth = width): SceneShape => ({
  kind: 'box',
  size: [width, height, depth],
});

export const sphere = (radius: number): SceneShape => ({ kind: 'sphere', radius });

export function part(shape: SceneShape, position: Triple, quaternion: Quadruple = [0, 0, 0, 1]): ScenePart {
  return { shape, position, quaternion };
}

export function dynamic(shape: SceneShape, position: Triple, options?: Partial<SceneBody>): SceneBody {
  const atRest: Pick<SceneBody, 'quaternion' | 'velocity' | 'spin'> = {
    quaternion: [0, 0, 0, 1],
    velocity: [0, 0, 0],
    spin: [0, 0, 0],
  };
  return { type: 'dynamic', shape, position, density: 1, restitution: 0, ...atRest, ...options };
}

export function fixed(shape: SceneShape, position: Triple, options?: Partial<SceneBody>): SceneBody {
  return dynamic(shape, position, { ...options, type: 'fixed' });
}

export function floor(width: number, options?: Partial<SceneBody>): SceneBody {
  return fixed(box(width, 2, width), [0, -1, 0], options);
}

export function positionIn(frame: Float32Array, body: number): Triple {
  return [frame[POSE_SIZE * body], frame[POSE_SIZE * body + 1], frame[POSE_SIZE * body + 2]];
}

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
