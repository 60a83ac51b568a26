import { Quaternion, Vector3 } from 'three';
import {
  box,
  dynamic,
  fixed,
  POSE_SIZE,
  positionIn,
  times,
  type Scene,
  type SceneJoint,
  type Triple,
} from './scene.js';

const CHAINS = 10;
const LINKS = 30;
const PITCH = 0.5;
/** Each chain's bodies are a fixed hook and then its links. */
const hookOf = (chain: number): number => chain * (LINKS + 1);

/** Chains that are let go level and swing. The last link of each is ten times as heavy as the others. */
export function chains(): Scene {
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
  return { bodies: bodies.flat(), joints: joints.flat(), steps: 300, canSleep: false };
}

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
