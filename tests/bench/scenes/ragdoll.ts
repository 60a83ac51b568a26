import type { Random } from '../../../src/engine/math/random.js';
import { randomDirection } from './random-shapes.js';
import { dynamic, type SceneBody, type SceneJoint, type SceneShape, type Triple } from './scene.js';

/** Places are from between the feet of a figure that stands upright. */
interface Limb {
  shape: SceneShape;
  centre: Triple;
  joint?: { parent: Limb; pivot: Triple; hinge?: SceneJoint['hinge'] };
}

function limb(radius: number, length: number, centre: Triple, joint?: Limb['joint']): Limb {
  return { shape: { kind: 'capsule', radius, length }, centre, joint };
}

const hips = limb(0.13, 0.04, [0, 1, 0]);
const chest = limb(0.14, 0.14, [0, 1.33, 0], { parent: hips, pivot: [0, 1.14, 0], hinge: [-0.6, 0.4] });
const head = limb(0.1, 0.04, [0, 1.68, 0], { parent: chest, pivot: [0, 1.55, 0], hinge: [-0.6, 0.6] });

function leg(x: number): Limb[] {
  const thigh = limb(0.07, 0.26, [x, 0.68, 0], { parent: hips, pivot: [x, 0.88, 0] });
  return [thigh, limb(0.055, 0.3, [x, 0.26, 0], { parent: thigh, pivot: [x, 0.47, 0], hinge: [0, 2.2] })];
}

function arm(x: number): Limb[] {
  const upper = limb(0.05, 0.2, [x, 1.3, 0], { parent: chest, pivot: [x, 1.45, 0] });
  return [upper, limb(0.04, 0.2, [x, 1, 0], { parent: upper, pivot: [x, 1.15, 0], hinge: [-2.2, 0] })];
}

const LIMBS = [hips, chest, head, ...leg(-0.09), ...arm(-0.23), ...leg(0.09), ...arm(0.23)];

const plus = (a: Triple, b: Triple): Triple => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const minus = (a: Triple, b: Triple): Triple => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** A life-sized figure of eleven capsules, each jostled. Its bodies are the scene's from the index `first` on. */
export function ragdoll(
  feet: Triple,
  first: number,
  random: Random,
): { bodies: SceneBody[]; joints: SceneJoint[] } {
  const bodies = LIMBS.map(({ shape, centre }) =>
    dynamic(shape, plus(feet, centre), { density: 1000, velocity: randomDirection(random) }),
  );
  const joints = LIMBS.flatMap(({ centre, joint }, index): SceneJoint[] => {
    if (!joint) return [];
    const { parent, pivot, hinge } = joint;
    const [a, b] = [first + LIMBS.indexOf(parent), first + index];
    return [{ a, b, anchorA: minus(pivot, parent.centre), anchorB: minus(pivot, centre), hinge }];
  });
  return { bodies, joints };
}
