/** The pipeline's third stage: takes the party as near to a proposed pose as obstacles and the mode allow. */
import { Vector3 } from 'three';
import {
  type FreePositionOptions,
  type RigidBody,
  type SlideOptions,
  findFreePosition,
  gapAlong,
  slideTo,
  snapToConnectors,
  snapToNearby,
  turnTo,
} from '../../../engine/index.js';
import type { DragRules } from '../drag-rules.js';
import type { DragMode } from '../drag-types.js';
import { type Leap, leap, spinesOf } from './leap.js';
import type { Party } from './party.js';
import { isSameRotation, type Proposal, riseOf, UNMOVED } from './proposal.js';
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
    if (proposal.isLeap) return this.leap(proposal, party.radius).inTheWay;
    const blockedBy = this.slide(proposal, mode);
    if (!isSameRotation(proposal.rotation, party.rotation)) return this.turnTo(proposal, mode);
    const hasHopped = blockedBy.length > 0 && mode === 'hop' && this.hop(proposal);
    return hasHopped ? [] : blockedBy;
  }

  /** Goes straight to the nearest free pose within `reach` of a proposal, if there is one that `accepts` allows. */
  leap(proposal: Proposal, reach: number, accepts?: () => boolean, more?: FreePositionOptions): Leap {
    const options = { ...this.optionsIn(proposal.normal), maxDistance: reach, ...more };
    return leap(this.party, proposal, options, !!this.rules.on, accepts);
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
    const line = this.keepGap(new Vector3().copy(found), sideways.normalize()).sub(inwards);
    this.slide({ ...proposal, position: line }, 'block');
    // It aims straight ahead, or it would slide off the line again before it is in.
    const ahead = proposal.position.clone().sub(party.position).projectOnPlane(sideways);
    return this.slide({ ...proposal, position: ahead.add(party.position) }, mode);
  }

  /** To a connector, which may draw it out of its plane, or else to surfaces. */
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

  private slide(proposal: Proposal, mode: DragMode): RigidBody[] {
    const { party } = this;
    const { position, normal } = proposal;
    const options = this.optionsIn(normal);
    // `constrain`, a connector or a curved surface has set the two at different levels.
    if (Math.abs(riseOf(proposal, party, normal)) > UNMOVED * party.unit) options.plane = undefined;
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
    return this.leap({ ...proposal, wall: undefined }, Infinity, undefined, { filter: NOTHING }).inTheWay;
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
    const isNearer = (): boolean => party.position.distanceTo(position) < distance - UNMOVED * party.unit;
    return this.leap({ ...proposal, position }, snap, isNearer).isPlaced;
  }

  /** Turns at once where there is room near the aim, so that a unit can back into a slot that it could not turn in. */
  private turnTo(proposal: Proposal, mode: DragMode): RigidBody[] {
    const { party } = this;
    const { on, filter } = this.rules;
    const centre = party.centreAt(party);
    const from = spinesOf(party, proposal.normal);
    const passesNothing = (): boolean =>
      party.centreAt(party).distanceTo(centre) <= 2 * party.radius &&
      spinesOf(party, proposal.normal).every(
        (to, i) => !party.obstacleAlong(from[i], to.sub(from[i]), to.length(), filter),
      );
    const { isPlaced, inTheWay } = this.leap(
      proposal,
      2 * party.radius,
      mode === 'hop' ? undefined : passesNothing,
    );
    if (isPlaced || proposal.wall || on) return inTheWay;
    const { blockedBy } = turnTo(party.bodies, proposal.rotation, {
      ...this.optionsIn(proposal.normal),
      nudge: true,
    });
    party.read();
    return blockedBy;
  }

  /** Shifts a position in a slot sideways, until it is `gap` from the nearer side or in the middle. */
  private keepGap(position: Vector3, sideways: Vector3): Vector3 {
    const { party } = this;
    const { gap, within, filter } = this.rules;
    if (gap === 0) return position;
    const before = party.save();
    party.place({ ...before, position });
    const [ahead, behind] = [sideways, sideways.clone().negate()].map(
      (way) => gapAlong(party.bodies, way, { within, filter, maxDistance: 2 * gap })?.distance ?? 2 * gap,
    );
    party.place(before);
    const shift = Math.min(Math.max(0, gap - Math.min(ahead, behind)), Math.abs(ahead - behind) / 2);
    return position.addScaledVector(sideways, ahead > behind ? shift : -shift);
  }
}
