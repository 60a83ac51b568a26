/** The props `on` and `side`: finds the poses in which a body lies against the surfaces that it may be dragged over. */
import { Quaternion, type Ray, Vector3 } from 'three';
import type { QueryHit, RigidBody } from '../../../engine/index.js';
import { Vec3 } from '../../../engine/math/vec3.js';
import { depthInside, wallsOf } from '../../../engine/movement/placement/container.js';
import { worldOf } from '../../../engine/world/bodies/body.js';
import type { DragRules } from '../drag-rules.js';
import type { Party } from './party.js';
import { isSameRotation, type Placing, type Proposal, riseOf, UNMOVED } from './proposal.js';

/** The way that a surface's normal points in the body's frame, when a side lies against it. */
const INWARDS = { bottom: [0, 1, 0], back: [0, 0, 1], top: [0, -1, 0] } as const;
/** In metres: how far from a side a surface may be and still bear it. */
const NEAR = 0.006;
/** In radians: the most that a surface bends between two poses on it. */
const GENTLE = 0.5;
/** A ray looks through no more surfaces. */
const MOST_HITS = 32;
const HALVINGS = 20;

export class Surfaces {
  constructor(
    private readonly party: Party,
    private readonly rules: DragRules,
  ) {}

  includes(body: RigidBody): boolean {
    return body.isInAny(this.rules.on ?? []);
  }

  /** The shifts in its plane that bring a foot over the middle of each surface, shortest first. */
  shiftsToMiddles(pose: Proposal): Vector3[] {
    const foot = this.footAt(pose);
    return worldOf(this.party.lead)
      .allBodies.list.filter((body) => this.includes(body) && !this.party.has(body))
      .map((body) => body.getPosition(new Vector3()).sub(foot).projectOnPlane(pose.normal))
      .sort((a, b) => a.length() - b.length());
  }

  /** The normal of the surface that a body with this rotation lies against. */
  normalAt(rotation: Quaternion): Vector3 {
    return new Vector3(...INWARDS[this.rules.side]).applyQuaternion(rotation);
  }

  /** The middle of the side, in the body's frame. */
  get foot(): Vector3 {
    const { bounds } = this.party;
    const half = bounds.getSize(new Vector3()).multiplyScalar(0.5);
    return bounds.getCenter(new Vector3()).sub(half.multiply(new Vector3(...INWARDS[this.rules.side])));
  }

  footAt({ position, rotation }: Placing): Vector3 {
    return this.foot.applyQuaternion(rotation).add(position);
  }

  /** The body that is under its foot in a pose. */
  supportAt(pose: Placing): RigidBody | null {
    const normal = this.normalAt(pose.rotation);
    const near = NEAR * this.party.unit;
    const from = this.footAt(pose).addScaledVector(normal, near);
    return this.cast(from, normal.negate(), 2 * near)?.body ?? null;
  }

  /** The pose on each surface that a ray meets, nearest first, but for those that the rules leave out. */
  *along(origin: Vector3, direction: Vector3, reach = Infinity): Generator<Proposal> {
    const from = origin.clone();
    for (let i = 0; i < MOST_HITS && reach > 0; i++) {
      const hit = this.cast(from, direction, reach);
      if (!hit) return;
      const proposal = this.poseOn(hit);
      if (proposal) yield proposal;
      const passed = hit.distance + UNMOVED * this.party.unit;
      from.addScaledVector(direction, passed);
      reach -= passed;
    }
  }

  /**
   * The pose that keeps `grip`, a point in the body's frame, on a pointer's ray. Turning on to the next wall moves the
   * grip, which can lead back to the first wall. It would flicker there, so there is then no answer.
   */
  under(ray: Ray, grip: Vector3): Proposal | undefined {
    const firstAt = (rotation: Quaternion): Proposal | undefined => {
      const eye = this.foot.sub(grip).applyQuaternion(rotation).add(ray.origin);
      const [found] = this.along(eye, ray.direction);
      // Inside `within`, no leap can leave the room.
      return found?.isLeap && !this.rules.within && this.isHidden(this.footAt(found), eye)
        ? undefined
        : found;
    };
    const { rotation } = this.party;
    const first = firstAt(rotation);
    if (!first || isSameRotation(first.rotation, rotation)) return first;
    const second = firstAt(first.rotation);
    const agrees = second && second.rotation.angleTo(first.rotation) <= second.rotation.angleTo(rotation);
    return agrees ? second : undefined;
  }

  /** Shortens a move in the present plane that would take the foot off the surfaces. */
  keepOn(proposal: Proposal): Proposal {
    return this.supportAt(proposal)
      ? proposal
      : { ...proposal, position: this.lastSupported(proposal, this.party.position) };
  }

  /** Moves a proposal in from an edge that its side would hang over, unless it would then hang over the opposite one. */
  keepInside(proposal: Proposal): Proposal {
    const half = this.party.bounds.getSize(new Vector3()).multiplyScalar(0.5);
    const position = proposal.position.clone();
    if (!this.supportAt(proposal)) return proposal;
    for (const i of [0, 1, 2].filter((axis) => INWARDS[this.rules.side][axis] === 0)) {
      const toEdge = new Vector3()
        .setComponent(i, half.getComponent(i) - UNMOVED * this.party.unit)
        .applyQuaternion(proposal.rotation);
      const edges = [1, -1].map((sign) => ({
        ...proposal,
        position: position.clone().addScaledVector(toEdge, sign),
      }));
      const over = edges.filter((edge) => !this.supportAt(edge));
      if (over.length !== 1) continue;
      const shifted = this.lastSupported(over[0], position).sub(over[0].position).add(position);
      if (this.supportAt({ ...proposal, position: shifted })) position.copy(shifted);
    }
    return { ...proposal, position };
  }

  /** On the way from a position that has support to a pose that has none. */
  private lastSupported(pose: Placing, from: Vector3): Vector3 {
    const good = from.clone();
    const bad = pose.position.clone();
    for (let i = 0; i < HALVINGS; i++) {
      const position = good.clone().lerp(bad, 0.5);
      (this.supportAt({ ...pose, position }) ? good : bad).copy(position);
    }
    return good;
  }

  private cast(origin: Vector3, direction: Vector3, maxDistance: number): QueryHit | null {
    const { on, filter } = this.rules;
    return this.party.surfaceAlong(origin, direction, { collidesWith: on, maxDistance, filter });
  }

  /** Whether an obstacle hides a place from an eye. One that hides the body too must be see-through, as a near wall often is. */
  private isHidden(place: Vector3, eye: Vector3): boolean {
    const { party } = this;
    const { filter } = this.rules;
    const hides = (point: Vector3, counts: (other: RigidBody) => boolean): boolean =>
      !!party.obstacleAlong(eye, point.clone().sub(eye), eye.distanceTo(point) - NEAR * party.unit, counts);
    const centre = party.centreAt(party);
    return hides(place, (other) => (filter?.(other) ?? true) && !hides(centre, (it) => it === other));
  }

  private poseOn(hit: QueryHit): Proposal | undefined {
    const { party } = this;
    const { maxTilt, within } = this.rules;
    const rotation = this.turnedTo(new Vector3().copy(hit.normal));
    if (new Vector3(0, 1, 0).applyQuaternion(rotation).angleTo(party.up) > maxTilt + UNMOVED) return;
    const normal = this.normalAt(rotation);
    // A camera outside the room sees the far side of the near wall first.
    const above = new Vec3()
      .copy(normal)
      .scale(NEAR * party.unit)
      .add(new Vec3().copy(hit.point));
    if (within && wallsOf(within).some((wall) => depthInside(wall, above) < 0)) return;
    const position = this.foot.applyQuaternion(rotation).negate().add(hit.point);
    // A gentle curve is one surface, though each facet has its own plane.
    const turn = rotation.angleTo(party.rotation);
    const rise = Math.abs(riseOf({ position, rotation }, party, normal));
    const isLeap = turn > GENTLE || rise > NEAR * party.unit + turn * position.distanceTo(party.position);
    return { position, rotation, normal, isLeap };
  }

  /** The nearest rotation with the side against a surface. From wall to wall it turns about the vertical, and so stays level. */
  private turnedTo(normal: Vector3): Quaternion {
    const { up } = this.party;
    const rotation = this.party.rotation.clone();
    if (this.normalAt(rotation).angleTo(normal) < UNMOVED) return rotation;
    if (this.rules.side === 'back') rotation.premultiply(turnAbout(up, this.normalAt(rotation), normal));
    return rotation
      .premultiply(new Quaternion().setFromUnitVectors(this.normalAt(rotation), normal))
      .normalize();
  }
}

/** The turn about an axis that brings one direction nearest to another. */
export function turnAbout(axis: Vector3, from: Vector3, to: Vector3): Quaternion {
  const [a, b] = [from, to].map((direction) => direction.clone().projectOnPlane(axis));
  const hasHeading = a.length() * b.length() > UNMOVED;
  return new Quaternion().setFromAxisAngle(
    axis,
    hasHeading ? Math.atan2(a.clone().cross(b).dot(axis), a.dot(b)) : 0,
  );
}
