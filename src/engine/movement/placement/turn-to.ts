import { Aabb } from '../../math/aabb.js';
import { readBoolean, readQuaternion } from '../../math/input.js';
import { Quat, type RotationInput } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { castMover, restingSurfaces } from './cast-mover.js';
import { InitialOverlaps } from './initial-overlaps.js';
import { Mover, bodiesOf, type Obstacle } from './mover.js';
import type { Bodies, MoveResult, TurnOptions } from './placement-types.js';
import { slide } from './slide-to.js';
import { surfacesNear } from './surfaces.js';
import type { TurnStep } from './turn-clearance.js';
import { TurnLimit } from './turn-limit.js';
import { Transform } from '../../math/transform.js';
import { isConvex } from '../../shapes/convex-shape.js';
import type { Shape } from '../../shapes/shape.js';

/** No point of the body moves farther in one step than this many touching distances: 4 mm. */
const STEP_ARC = 40;
/** In radians: the step of a body so small that the arc would be a large turn. */
const STEP_ANGLE = 0.02;
const MOST_STEPS = 4096;
/** A nudge goes on for up to this many arcs where there is room, so that the next steps need none. */
const HEAD_START = 16;
const HALVINGS = 12;
/** A nudge makes this many pushes in a step, and may add up to this many arcs. */
const MOST_PUSHES = 12;
const LONGEST_NUDGE = 4;
/** A move whose cosine with a surface's normal is above this (60°) runs straight into it. */
const HEAD_ON = 0.5;

/**
 * Turns a body about its origin towards a rotation, the shorter way round, until something in `blockedBy` stops
 * it. With `nudge` it moves off what is in the way, and ends as near as it can to where it stood.
 */
export function turnTo(body: Bodies, quaternion: RotationInput, options: TurnOptions = {}): MoveResult {
  const mover = new Mover(body, options).letSensorsPass();
  const target = readQuaternion('quaternion', quaternion, new Quat());
  const nudges = readBoolean('nudge', options.nudge ?? false);
  const turn = new Turn(mover, target);
  const blockers = turn.run(nudges);
  mover.commit(blockers.length === 0 ? target : turn.share > 0 ? turn.rotation : undefined);
  return { blockedBy: bodiesOf(blockers.map(({ obstacle }) => obstacle)) };
}

/** A turn made in short steps, each of which is checked for overlaps. */
class Turn {
  /** How much of the turn has been made, and the rotation there. */
  share = 0;
  readonly rotation = new Quat();
  private readonly from: Quat;
  /** The axis times the angle. */
  private readonly whole: Vec3;
  private readonly steps: number;
  private readonly limits = new Map<Obstacle, TurnLimit>();
  private readonly step: TurnStep;
  /** The pose before the step in hand, in which it overlapped nothing. */
  private readonly clearPose = new Transform();

  constructor(
    private readonly mover: Mover,
    target: Quat,
  ) {
    this.from = mover.body.getQuaternion(new Quat());
    const inverse = new Quat().copy(this.from).invert();
    this.whole = inverse.product(target, inverse).toRotationVector(new Vec3());
    const path = longestPath(mover, this.whole);
    const steps = Math.max(path / (STEP_ARC * mover.touch), this.whole.length() / STEP_ANGLE);
    this.steps = Math.min(Math.ceil(steps) || 1, MOST_STEPS);
    this.step = {
      spin: new Vec3().addScaled(this.whole, 1 / this.steps),
      arc: path / this.steps,
      floors: [],
    };
  }

  /** Returns what stopped it. */
  run(nudges: boolean): TurnLimit[] {
    const { mover, steps } = this;
    const home = new Vec3().copy(mover.position);
    const before = this.clearPose.position;
    const initialOverlaps = new InitialOverlaps(mover);
    let blockers: TurnLimit[] = [];
    this.findFloorsAndObstacles();
    for (let step = 1; step <= steps && blockers.length === 0; step++) {
      this.clearPose.copy(mover.transform);
      this.setShare(step / steps);
      blockers = this.inTheWay();
      if (blockers.length > 0 && nudges) blockers = this.nudge(blockers, before);
      if (blockers.length > 0) {
        mover.position.copy(before);
        this.bisectToContact((step - 1) / steps, blockers);
      }
      if (initialOverlaps.release()) this.findFloorsAndObstacles();
    }
    if (new Vec3().difference(mover.position, home).length() > 0 && blockers.length === 0) slide(mover, home);
    return blockers;
  }

  private setShare(share: number): void {
    this.share = share;
    this.rotation.setRotationVector(new Vec3().copy(this.whole).scale(share));
    this.mover.transform.setRotation(this.rotation.product(this.rotation, this.from).normalize());
  }

  private findFloorsAndObstacles(): void {
    const { mover, whole, step, steps } = this;
    const lean = new Vec3();
    step.floors = [...surfacesNear(mover, mover.gap + mover.touch)].filter(
      ({ normal }) =>
        lean.cross(normal, whole).length() * step.arc * steps < (whole.length() * mover.touch) / 10,
    );
    this.limits.clear();
    this.findObstacles();
  }

  /** Takes in the obstacles that the body could reach from where it stands, at any angle and with one nudge. */
  private findObstacles(): void {
    const { mover, limits } = this;
    const { mass, outerRadius } = mover.shape;
    const radius = mass.center.length() + outerRadius + mover.gap + LONGEST_NUDGE * this.step.arc;
    for (const obstacle of mover.obstaclesIn(new Aabb().clear().include(mover.position).grow(radius))) {
      if (!limits.has(obstacle))
        limits.set(obstacle, new TurnLimit(mover, obstacle, this.step, this.clearPose));
    }
  }

  private inTheWay(limits = [...this.limits.values()]): TurnLimit[] {
    return limits.filter((limit) => limit.blocks(this.share * this.steps, this.steps));
  }

  /** Pushes the body out of the way. Returns nothing if that worked, and otherwise all that it met. */
  private nudge(first: TurnLimit[], before: Vec3): TurnLimit[] {
    const { mover } = this;
    const met = new Set(first);
    const moved = new Vec3();
    for (let push = 0, blockers = first; push < MOST_PUSHES; push++) {
      this.pushOff(blockers[0]);
      if (moved.difference(mover.position, before).length() > LONGEST_NUDGE * this.step.arc + mover.touch)
        break;
      this.forgetClearances();
      blockers = this.inTheWay();
      for (const blocker of blockers) met.add(blocker);
      if (blockers.length > 0) continue;
      this.nudgeFarther(moved.normalize());
      return [];
    }
    this.forgetClearances();
    return [...met];
  }

  private nudgeFarther(direction: Vec3): void {
    const { mover } = this;
    const reach = 2 * HEAD_START * this.step.arc;
    const travel = (castMover(mover, direction, reach, restingSurfaces(mover))?.travel ?? reach) / 2;
    mover.position.addScaled(direction, travel);
    this.forgetClearances();
    this.findObstacles();
  }

  private forgetClearances(): void {
    for (const limit of this.limits.values()) limit.forgetClearance();
  }

  private pushOff(limit: TurnLimit): void {
    const { mover } = this;
    const { normal, distance, pointA } = limit.worst();
    // A step can leave a sheet on both sides of a thin floor, and then the shortest way out may be below it.
    if (thicknessOf(mover.shape) < this.step.arc && this.wasBlocked(new Vec3().sub(normal), limit)) {
      if (this.wasBlocked(normal, limit)) return;
      normal.negate();
    }
    const push = mover.confine(new Vec3().copy(normal));
    const square = push.lengthSquared();
    // Where the normal leaves the plane, take back the way that the point has just come.
    if (square < 0.1) push.cross(this.whole, push.difference(pointA, mover.position)).scale(1 / this.steps);
    else push.scale((limit.rest - distance) / square);
    mover.position.sub(mover.confine(push));
  }

  /** Whether, before this step, a short slide along a direction would have run straight into the obstacle. */
  private wasBlocked(direction: Vec3, { obstacle }: TurnLimit): boolean {
    const { mover } = this;
    const pose = new Transform().copy(mover.transform);
    mover.transform.copy(this.clearPose);
    const stop = castMover(mover, direction, this.step.arc, restingSurfaces(mover));
    mover.transform.copy(pose);
    return stop?.obstacle === obstacle && stop.normal.dot(direction) > HEAD_ON;
  }

  /** Finds where, between a share that was clear and the present one, the body comes to rest. */
  private bisectToContact(clear: number, blockers: TurnLimit[]): void {
    const others = [...this.limits.values()].filter((limit) => !blockers.includes(limit));
    let blocked = this.share;
    for (let i = 0; i < HALVINGS; i++) {
      this.setShare((clear + blocked) / 2);
      if (blockers.some((limit) => limit.isReached()) || this.inTheWay(others).length > 0)
        blocked = this.share;
      else clear = this.share;
    }
    this.setShare(clear);
  }
}

/** Of the shape as a whole: a mesh's or a compound's inner radius says nothing of that. */
function thicknessOf(shape: Shape): number {
  if (isConvex(shape)) return 2 * shape.innerRadius;
  const { x, y, z } = new Vec3().difference(shape.bounds.max, shape.bounds.min);
  return Math.min(x, y, z);
}

/** The length of the longest path that a corner of the body's box takes. */
function longestPath({ shape, transform }: Mover, turn: Vec3): number {
  const { min, max } = shape.bounds;
  const corner = new Vec3();
  let longest = 0;
  for (let i = 0; i < 8; i++) {
    corner.set((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
    longest = Math.max(longest, corner.cross(turn, transform.rotate(corner, corner)).length());
  }
  return longest;
}
