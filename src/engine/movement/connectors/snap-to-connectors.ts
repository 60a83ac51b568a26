import { MAX_REACH, readNonNegative, refuse } from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { Mover } from '../placement/mover.js';
import type { Bodies } from '../placement/placement-types.js';
import { joinedPairs, playBetween, toConnection } from './connections-of.js';
import {
  angleOf,
  fitEachOther,
  moveRow,
  type Pair,
  pairsWithin,
  pointOf,
  type Row,
  rowsOf,
  rowsOutside,
  turnIntoLine,
} from './connector-rows.js';
import type { ConnectOptions, ConnectResult } from './connector-types.js';

/** In radians. Under a quarter turn, so that a shelf never swings round to another face of its upright. */
const MAX_TURN = Math.PI / 3;
/** In radians, and as a share of the touching distance: a turn and a move that are only rounding. */
const NO_TURN = 1e-9;
const NO_MOVE = 1e-5;

/** A pair that could be joined, and the turn in world space that this takes. */
interface Candidate {
  readonly pair: Pair;
  readonly turn: Quat;
  readonly angle: number;
}

/**
 * Moves and turns a body to join the nearest pair of connectors within `reach`, in world units, that fit each other.
 * It passes over a place where any of its connectors would meet one that is taken, or where it would overlap something.
 */
export function snapToConnectors(body: Bodies, reach: number, options: ConnectOptions = {}): ConnectResult {
  if (typeof options !== 'object' || !options) refuse('placement options', 'an object', options);
  const { maxTurn = MAX_TURN, ...placement } = options;
  const snap = new ConnectorSnap(new Mover(body, placement), options.filter);
  const joined = snap.run(
    Math.min(readNonNegative('reach', reach), MAX_REACH),
    readNonNegative('maxTurn', maxTurn),
  );
  return { connections: joined.map(toConnection) };
}

class ConnectorSnap {
  private readonly owns: Row[];
  private readonly others: Row[];
  private readonly start: Vec3;
  private readonly startRotation: Quat;
  private readonly taken = new Map<Row, Set<number>>();
  /** Between two repeats, many pairs lead to one pose. */
  private readonly triedPoses = new Set<string>();

  constructor(
    private readonly mover: Mover,
    private readonly filter: ConnectOptions['filter'],
  ) {
    this.owns = mover.bodies.flatMap(rowsOf);
    this.others = this.owns.length > 0 ? rowsOutside(mover.bodies) : [];
    this.start = new Vec3().copy(mover.position);
    this.startRotation = mover.body.getQuaternion(new Quat());
  }

  run(reach: number, maxTurn: number): Pair[] {
    for (const candidate of this.candidates(reach, maxTurn)) {
      const joined = this.tryToJoin(candidate);
      if (joined.length > 0) return joined;
    }
    return [];
  }

  /** Nearest first, and of two that are as near, the one that turns less. */
  private candidates(reach: number, maxTurn: number): Candidate[] {
    const { touch } = this.mover;
    const found: Candidate[] = [];
    for (const own of this.owns) {
      for (const other of this.others) {
        const pairs = fitEachOther(own, other) ? pairsWithin(own, other, reach + NO_MOVE * touch) : [];
        if (pairs.length === 0 || (this.filter && !this.filter(other.body))) continue;
        const turn = turnIntoLine(own, other);
        const angle = angleOf(turn);
        if (angle <= maxTurn + NO_TURN) for (const pair of pairs) found.push({ pair, turn, angle });
      }
    }
    return found.sort((a, b) => a.pair.distance - b.pair.distance + (a.angle - b.angle) * touch);
  }

  /** Moves the bodies and returns all that is then joined, or changes nothing and returns none. */
  private tryToJoin({ pair, turn, angle }: Candidate): Pair[] {
    const { mover, start } = this;
    if (this.isTaken(pair.own, pair.ownIndex) || this.isTaken(pair.other, pair.otherIndex)) return [];
    const arm = turn.rotate(pointOf(pair.own, pair.ownIndex, new Vec3()).sub(start));
    const position = pointOf(pair.other, pair.otherIndex, new Vec3()).sub(arm);
    const way = new Vec3().difference(position, start);
    const isAllowed =
      mover.confine(new Vec3().copy(way)).sub(way).length() <= playBetween(pair.own.body, pair.other.body);
    if (!isAllowed || !this.isNewPose(way, turn)) return [];
    if (way.length() < NO_MOVE * mover.touch) position.copy(start);
    mover.freedom.confineTarget(position, start);

    const shift = new Vec3().difference(position, turn.rotate(new Vec3().copy(start)));
    const joined = this.joinedAfter(turn, shift);
    const rotation = angle > NO_TURN ? new Quat().product(turn, this.startRotation).normalize() : undefined;
    mover.position.copy(position);
    mover.transform.setRotation(rotation ?? this.startRotation);
    if (joined.length === 0 || !mover.isFree()) return [];
    mover.commit(rotation);
    return joined;
  }

  /** All that a move would join, or none if it would bring any connector to one that is taken. */
  private joinedAfter(turn: Quat, shift: Vec3): Pair[] {
    const joined: Pair[][] = [];
    for (const own of this.owns) {
      const pairs = joinedPairs([moveRow(own, turn, shift)], this.others);
      if (pairs.some((it) => this.isTaken(own, it.ownIndex) || this.isTaken(it.other, it.otherIndex)))
        return [];
      joined.push(pairs);
    }
    return joined.flat();
  }

  /** Whether it is joined to a body on its own side: one that moves with it, or stays with it. */
  private isTaken(row: Row, index: number): boolean {
    let taken = this.taken.get(row);
    if (!taken) {
      const pairs = joinedPairs([row], this.owns.includes(row) ? this.owns : this.others);
      this.taken.set(row, (taken = new Set(pairs.map(({ ownIndex }) => ownIndex))));
    }
    return taken.has(index);
  }

  private isNewPose({ x, y, z }: Vec3, turn: Quat): boolean {
    const { triedPoses, mover } = this;
    const place = [x, y, z].map((part) => Math.round((100 * part) / mover.touch));
    const { size } = triedPoses;
    return triedPoses.add([...place, turn.x, turn.y, turn.z, turn.w].join()).size > size;
  }
}
