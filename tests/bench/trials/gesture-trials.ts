/** What a configurator asks of one detailed mesh beside another. */
import { findFreePosition, overlapsOf, slideTo, snapToNearby, turnTo } from 'react-three-bodies/engine';
import { Quaternion, Vector3 } from 'three';
import { seededRandom } from '../../../src/engine/math/random.js';
import { times } from '../scenes/scene.js';
import { showroom } from '../scenes/showroom.js';
import { timeEach } from '../statistics.js';
import { moveTimes, type MoveTimes } from './move-times.js';

const ROUNDS = 500;
const WARM_UP = 50;
const ON_FLOOR = { plane: 'xz' } as const;
/** In metres: how far from its copy a chair is put. */
const OFFSETS = [0, 1e-4, 0.002, 0.03];

type Gesture = 'turn' | 'nudge' | 'snap' | 'overlap' | 'copy' | 'free';

const yaw = (angle: number): Quaternion => new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle);

/** Each round slides the chair up to another from a random side, and makes every gesture from there. */
export function gestures(things: number): Record<Gesture, MoveTimes> {
  const { chair, copies } = showroom(things);
  const random = seededRandom(8);
  const rounds = times(WARM_UP + ROUNDS, (round): Record<Gesture, number> => {
    const copy = copies[round % copies.length];
    const centre = copy.getPosition(new Vector3());
    const away = new Vector3(1, 0, 0).applyQuaternion(yaw(random(0, 2 * Math.PI)));
    const heading = random(0, 2 * Math.PI);
    const timeAt = (start: Vector3, distance: number, facing: Quaternion, gesture: () => unknown): number => {
      chair.setPosition(start.clone().addScaledVector(away, distance));
      chair.setQuaternion(facing);
      return timeEach(1, gesture);
    };
    const facing = yaw(heading);
    timeAt(centre, 0.75, facing, () => slideTo(chair, centre, { axis: away }));
    const touching = chair.getPosition(new Vector3());
    const turned = yaw(heading + (round % 2 ? Math.PI / 12 : Math.PI / 2));
    const offset = OFFSETS[round % OFFSETS.length];
    const alike = copy.getQuaternion(new Quaternion());
    return {
      turn: timeAt(touching, random(0, 0.02), facing, () => turnTo(chair, turned, ON_FLOOR)),
      nudge: timeAt(touching, 0, facing, () => turnTo(chair, turned, { ...ON_FLOOR, nudge: true })),
      snap: timeAt(touching, random(0, 0.04), facing, () => snapToNearby(chair, 0.05, ON_FLOOR)),
      overlap: timeAt(touching, -random(0, 0.2), facing, () => overlapsOf(chair)),
      copy: timeAt(centre, offset, alike, () => overlapsOf(chair)),
      free: timeAt(centre, offset, alike, () => findFreePosition(chair, ON_FLOOR)),
    };
  }).slice(WARM_UP);
  const of = (gesture: Gesture): MoveTimes => moveTimes(rounds.map((round) => round[gesture]));
  return {
    turn: of('turn'),
    nudge: of('nudge'),
    snap: of('snap'),
    overlap: of('overlap'),
    copy: of('copy'),
    free: of('free'),
  };
}
