/** The pipeline's third stage: takes the party as near to a proposed pose as obstacles and the mode allow. */
import { Vector3 } from 'three';
import {
  type FreePositionOptions,
  type RigidBody,
  type SlideOptions,
  findFreePosition,
  overlapsOf,
  slideTo,
  snapToConnectors,
  snapToNearby,
  turnTo,
} from '../../../engine/index.js';
import type { DragRules } from '../drag-rules.js';
import type { DragMode } from '../drag-types.js';
import type { Party } from './party.js';
import { isSameRotation, type Proposal, UNMOVED } from './proposal.js';
import type { Pusher } from './pusher.js';

/** In metres: how far into a slot the body is tried, to see whether it fits. */
const SLOT_DEPTH = 0.002;

const NOTHING = (): boolean => false;

/** Each method that moves returns what kept the party from its aim. */
export class Resolver {
  constructor(
    private readonly party: Party,
    private readonly rules: DragRules,
    private readonly pusher: Pusher,
  ) {}

  /** For placement in the plane with this normal. */
  optionsIn(normal: Vector3): SlideOptions {
    const { gap, axis, within, filter } = this.rules;
    return axis ? { gap, within, filter, axis } : { gap, within, filter, plane: normal };
  }

  moveTo(proposal: Proposal, mode: DragMode): RigidBody[] {
    const { party } = this;
    if (mode === 'highlight') return this.passTo(proposal);
    if (proposal.isLeap) return this.leap(proposal, party.radius);
    const blockedBy = this.slide(proposal, mode);
    if (!isSameRotation(proposal.rotation, party.rotation)) return this.turnTo(proposal, mode);
    const hasHopped = blockedBy.length > 0 && mode === 'hop' && this.hop(proposal);
    return hasHopped ? [] : blockedBy;
  }

  /** Goes straight to the nearest free pose within `reach` of a proposal, if there is one that `accepts` allows. */
  leap(proposal: Proposal, reach: number, accepts?: () => boolean, more?: FreePositionOptions): RigidBody[] {
    const { party } = this;
    const before = party.save();
    const options = { ...this.optionsIn(proposal.normal), ...more };
    // Against a wall it makes way along that wall, and so stays flush.
    if (proposal.wall && !options.axis) options.axis = proposal.wall.clone().cross(proposal.normal);
    party.place(proposal);
    const inTheWay = overlapsOf(party.bodies, { ...options, depth: false }).map(({ other }) => other);
    const free =
      inTheWay.length === 0
        ? proposal.position
        : findFreePosition(party.bodies, { ...options, maxDistance: reach });
    if (free) party.place({ position: new Vector3().copy(free), rotation: proposal.rotation });
    if (free && !this.hasCrossedWall(proposal) && (!accepts || accepts())) return inTheWay;
    party.place(before);
    return inTheWay;
  }

  /** Where a body is stuck on the edge of a slot that it fits, moves it sideways into line and on. */
  drawIntoSlot(proposal: Proposal, mode: DragMode): RigidBody[] | undefined {
    const { party } = this;
    const { snap, gap, axis, within, filter } = this.rules;
    const inwards = proposal.position.clone().sub(party.position).projectOnPlane(proposal.normal);
    if (axis || inwards.length() <= UNMOVED * party.unit) return;
    inwards.setLength(gap + SLOT_DEPTH * party.unit);
    const sideways = inwards.clone().cross(proposal.normal);
    const near = inwards.clone().add(party.position);
    const found = findFreePosition(party.bodies, { near, axis: sideways, maxDistance: snap, within, filter });
    if (!found) return;
    this.slide({ ...proposal, position: inwards.negate().add(found) }, 'block');
    // It aims straight ahead, or it would slide off the line again before it is in.
    const ahead = proposal.position.clone().sub(party.position).projectOnPlane(sideways.normalize());
    return this.slide({ ...proposal, position: ahead.add(party.position) }, mode);
  }

  /** Connectors win over surfaces, and may draw it out of its plane. */
  snap(proposal: Proposal, mode: DragMode): void {
    const { party } = this;
    const { snap } = this.rules;
    if (this.connect(snap)) return;
    // A body that can go through a surface snaps to it from either side.
    if (mode === 'highlight') this.leap({ ...proposal, ...party.save() }, snap * Math.SQRT2);
    snapToNearby(party.bodies, snap, this.optionsIn(proposal.normal));
    party.read();
  }

  /** Says whether a connector is within `reach`. */
  connect(reach: number): boolean {
    const { party } = this;
    const { axis, within, filter } = this.rules;
    const { connections } = snapToConnectors(party.bodies, reach, { axis, within, filter });
    party.read();
    return connections.length > 0;
  }

  private slide({ position, normal }: Proposal, mode: DragMode, more?: SlideOptions): RigidBody[] {
    const { party } = this;
    const options = { ...this.optionsIn(normal), ...more };
    // `constrain` or a connector has set the two at different levels.
    if (Math.abs(position.clone().sub(party.position).dot(normal)) > UNMOVED * party.unit)
      options.plane = undefined;
    const blockedBy =
      mode === 'push'
        ? this.pusher.slide(party.bodies, position, options)
        : slideTo(party.bodies, position, options).blockedBy;
    party.read();
    return blockedBy;
  }

  /** Through everything but the walls of `within`. */
  private passTo(proposal: Proposal): RigidBody[] {
    if (!this.rules.within) {
      this.party.place(proposal);
      return [];
    }
    return this.leap({ ...proposal, wall: undefined }, Infinity, undefined, { filter: NOTHING });
  }

  private hop(proposal: Proposal): boolean {
    const { party } = this;
    const before = party.save();
    const { axis, within, snap } = this.rules;
    // A pointer that is past a wall of the room means the nearest place inside.
    party.place(proposal);
    const inside = findFreePosition(party.bodies, {
      plane: axis ? undefined : proposal.normal,
      axis,
      within,
      filter: NOTHING,
    });
    party.place(before);
    const position = new Vector3().copy(inside ?? proposal.position);
    const distance = party.position.distanceTo(position);
    this.leap(
      { ...proposal, position },
      snap,
      () => party.position.distanceTo(position) < distance - UNMOVED * party.unit,
    );
    return !party.isAt(before);
  }

  /** Turns at once where there is room near the aim, so that a unit can back into a slot that it could not turn in. */
  private turnTo(proposal: Proposal, mode: DragMode): RigidBody[] {
    const { party } = this;
    const from = party.centreAt(party);
    const inTheWay = this.leap(proposal, 2 * party.radius, () => mode === 'hop' || this.isInSightOf(from));
    if (isSameRotation(proposal.rotation, party.rotation) || proposal.wall) return inTheWay;
    const { blockedBy } = turnTo(party.bodies, proposal.rotation, {
      ...this.optionsIn(proposal.normal),
      nudge: true,
    });
    party.read();
    return blockedBy;
  }

  /** The nearest free place may be behind a thin wall. Inside `within` that is still in the room. */
  private hasCrossedWall(proposal: Proposal): boolean {
    const { party } = this;
    const { within, filter } = this.rules;
    const from = party.centreAt(proposal);
    const way = party.centreAt(party).sub(from);
    const isWall = (other: RigidBody): boolean => other.type === 'fixed' && (filter?.(other) ?? true);
    return !within && !!party.obstacleAlong(from, way, way.length(), isWall);
  }

  /** Whether the party's middle is near a point, with no obstacle in between. */
  private isInSightOf(point: Vector3): boolean {
    const { party } = this;
    const way = party.centreAt(party).sub(point);
    return (
      way.length() <= 2 * party.radius && !party.obstacleAlong(point, way, way.length(), this.rules.filter)
    );
  }
}
