import { Quaternion, Vector3 } from 'three';
import { seededRandom } from '../../../src/engine/math/random.js';
import { ragdoll } from './ragdoll.js';
import {
  box,
  dynamic,
  fixed,
  floor,
  POSE_SIZE,
  positionIn,
  sphere,
  times,
  type Scene,
  type SceneJoint,
  type Triple,
} from './scene.js';
import { timedScene, type TimedScene } from './timed-scene.js';

const CHAINS = 10;
const LINKS = 30;
const PITCH = 0.5;
/** Each chain's bodies are a fixed hook and then its links. */
const hookOf = (chain: number): number => chain * (LINKS + 1);

/** Chains that are let go level and swing. The last link of each is ten times as heavy as the others. */
function chains(): TimedScene {
  const link = box(0.4, 0.1, 0.1);
  const bodies = times(CHAINS, (chain) => [
    fixed(link, [0, 0, 2 * chain]),
    ...times(LINKS, (i) =>
      dynamic(link, [PITCH * (i + 1), 0, 2 * chain], { density: i < LINKS - 1 ? 1000 : 10_000 }),
    ),
  ]);
  const joints = times(CHAINS, (chain) =>
    times(LINKS, (i): SceneJoint => ({
      a: hookOf(chain) + i,
      b: hookOf(chain) + i + 1,
      anchorA: [PITCH / 2, 0, 0],
      anchorB: [-PITCH / 2, 0, 0],
    })),
  );
  return timedScene(bodies.flat(), 50, {
    joints: joints.flat(),
    isSound: (_, [, y]) => y > -2 * LINKS * PITCH,
  });
}

/** A square of knots 1 m apart that hangs from one edge, and is let go level. Its joints come in no useful order. */
function net(): TimedScene {
  const side = 32;
  const random = seededRandom(11);
  const knot = sphere(0.3);
  const knots = times(side * side, (i) =>
    (i < side ? fixed : dynamic)(knot, [Math.floor(i / side), 50, i % side]),
  );
  const joints: SceneJoint[] = [];
  const insertAnywhere = (joint: SceneJoint): void =>
    void joints.splice(Math.floor(random(0, joints.length + 1)), 0, joint);
  for (let b = side; b < knots.length; b++) {
    insertAnywhere({ a: b - side, b, anchorA: [0.5, 0, 0], anchorB: [-0.5, 0, 0] });
    if (b % side > 0) insertAnywhere({ a: b - 1, b, anchorA: [0, 0, 0.5], anchorB: [0, 0, -0.5] });
  }
  return timedScene(knots, 80, { joints });
}

/** Four layers of 16 figures fall into heaps. */
function ragdolls(): TimedScene {
  const random = seededRandom(12);
  const bodies = [floor(60)];
  const joints: SceneJoint[] = [];
  const slot = (index: number): number => 1.2 * (Math.floor(index) % 4) + random(0, 0.3);
  for (let i = 0; i < 64; i++) {
    const figure = ragdoll([slot(i), 0.3 + 2 * Math.floor(i / 16), slot(i / 4)], bodies.length, random);
    bodies.push(...figure.bodies);
    joints.push(...figure.joints);
  }
  return timedScene(bodies, 30, { joints });
}

export const JOINT_SCENES = { chains, net, ragdolls };

export type JointSceneName = keyof typeof JOINT_SCENES;

/** How far apart the two anchors of the worst joint are. */
export function widestGap({ joints = [] }: Scene, frame: Float32Array): number {
  const place = (body: number, anchor: Triple): Vector3 =>
    new Vector3(...anchor)
      .applyQuaternion(new Quaternion().fromArray(frame, POSE_SIZE * body + 3))
      .add(new Vector3(...positionIn(frame, body)));
  return Math.max(
    ...joints.map(({ a, b, anchorA, anchorB }) => place(a, anchorA).distanceTo(place(b, anchorB))),
  );
}
