/**
 * One gesture, from picking a body up to putting it down. It knows nothing of pointers, keys or React. Each action is a
 * pipeline:
 *
 *   1. input proposes a pose    in a plane, on an axis, or on a surface (`surfaces.ts`, `key-steps.ts`, `turning.ts`)
 *   2. rules adjust it          the grid, `walls.ts`, `guides.ts`, and last the app's `constrain`
 *   3. obstacles resolve it     for the whole party, by the mode; then it snaps (`resolver.ts`, `leap.ts`)
 *   4. the drop is checked      `drop.ts`
 */
import type { Ray, Vector3 } from 'three';
import type { RigidBody } from '../../../engine/index.js';
import type { DragRules } from '../drag-rules.js';
import type { DragMode, DragRefusal } from '../drag-types.js';
import { Arrival } from './arrival.js';
import { DragPlane } from './drag-plane.js';
import { settleDrop } from './drop.js';
import { followGuides, type Guide } from './guides.js';
import type { Party } from './party.js';
import { isSameRotation, type Placing, type Proposal, UNMOVED } from './proposal.js';
import { Pusher } from './pusher.js';
import { Resolver } from './resolver.js';
import { supportOf } from './riders.js';
import type { RootFrame } from './root-frame.js';
import { seatOf } from './seat.js';
import { Surfaces } from './surfaces.js';
import { Walls } from './walls.js';

export class DragGesture {
  blockedBy: readonly RigidBody[] = [];
  /** Those that the body is in line with now. */
  guides: readonly Guide[] = [];
  /** What the last action could not do. */
  refusal: DragRefusal | undefined;
  /** False while a body from outside has found no place in the scene. */
  isPlaced: boolean;
  readonly pusher = new Pusher();
  /** The pose that it starts from, once it is seated. */
  private home: Placing;
  /** Where a pointer last wanted it, before any rule. */
  aim: Proposal | undefined;
  /** Whether a new body is held over the scene, and has yet to meet anything that it may stand on. */
  private lacksSurface = false;

  /** `rules` may be replaced between actions. `isNew` says that the body comes from outside, and has no pose to keep. */
  constructor(
    readonly party: Party,
    private readonly frame: RootFrame,
    public rules: DragRules,
    readonly isNew = false,
  ) {
    this.isPlaced = !isNew;
    this.home = party.start;
  }

  /** Comes before the first action, and lifts a body that is a hair sunk in its floor. */
  seat(): void {
    const { party, rules } = this;
    const position = seatOf(party, this.plane.normal, { filter: rules.filter });
    this.home = { position, rotation: party.start.rotation };
    party.place(this.home);
  }

  /** The plane that it now slides and turns in. */
  get plane(): DragPlane {
    const { on, normal } = this.rules;
    return new DragPlane(this.frame.parent, on ? this.surfaces.normalAt(this.party.rotation) : normal);
  }

  get surfaces(): Surfaces {
    return new Surfaces(this.party, this.rules);
  }

  /** Whether its back is against a wall of `backTo`. */
  get isBacked(): boolean {
    return !!this.rules.backTo && this.walls.isFlush(this.here);
  }

  get support(): RigidBody | null {
    const { party, rules } = this;
    return rules.on ? this.surfaces.supportAt(party) : supportOf(party.bodies, rules.filter);
  }

  /** Keeps `grip`, a point in the body's frame, on a pointer's ray, unless that meets the plane beyond `reach`. */
  dragAlong(ray: Ray, grip: Vector3, reach: number): void {
    const { party, rules, here } = this;
    const onSurface = rules.on && this.surfaces.under(ray, grip);
    if (onSurface) return this.follow(onSurface);
    this.lacksSurface = !!rules.on && !this.isPlaced;
    if (this.lacksSurface) return;
    // In a plane the grip keeps its first offset, so that a turn does not shift the body.
    const from = rules.on ? party : this.home;
    const gripped = grip.clone().applyQuaternion(from.rotation).add(from.position);
    const point = this.plane.pointOn(ray, gripped, rules.axis);
    if (!point || point.distanceTo(ray.origin) > reach) return;
    const proposal = { ...here, position: point.sub(gripped).add(from.position) };
    this.follow(rules.on ? this.surfaces.keepOn(proposal) : proposal);
  }

  /** Heads for the very start, on the grid or not. */
  dragHome(): void {
    const home = { ...this.here, position: this.home.position };
    this.aim = undefined;
    this.guides = [];
    if (!this.rules.on) this.resolve(home, this.rules.mode);
    else this.resolve({ ...home, ...this.home, isLeap: true }, this.rules.mode);
  }

  /** Takes a body from outside out of the scene again. */
  withdraw(): void {
    this.isPlaced = this.lacksSurface = false;
    this.blockedBy = this.guides = [];
  }

  /** Follows the pointer again, under rules that have changed. */
  reaim(): void {
    if (this.aim && this.isPlaced) this.follow({ ...this.aim, isLeap: false });
  }

  /** Puts a new body in the nearest free place. */
  arrive(): void {
    const { party, rules } = this;
    party.place(this.home);
    const arrival = new Arrival(party, rules, this.resolver, (proposal) => this.constrain(proposal));
    this.isPlaced = arrival.run(this.here);
    this.blockedBy = this.isPlaced ? [] : arrival.blockedBy;
  }

  /** Says whether it stands in a new pose that it may keep. */
  drop(): boolean {
    const { party, rules } = this;
    if (!this.isPlaced) {
      if (this.blockedBy.length > 0 || this.lacksSurface) this.refuse('drop', this.blockedBy);
      return false;
    }
    if (!this.isNew && party.isAt(this.home)) return false;
    const inTheWay = settleDrop(party, rules.mode, this.resolver.optionsIn(this.plane.normal));
    if (inTheWay.length > 0) this.refuse('drop', inTheWay);
    return inTheWay.length === 0;
  }

  /** Puts the party, and all that it shoved, back to the bit. */
  revert(): void {
    this.party.revert();
    this.pusher.revert();
  }

  get here(): Proposal {
    return { ...this.party.save(), normal: this.plane.normal };
  }

  get walls(): Walls {
    return new Walls(this.party, this.rules);
  }

  get resolver(): Resolver {
    return new Resolver(this.party, this.rules, this.pusher);
  }

  refuse(action: DragRefusal['action'], blockedBy: readonly RigidBody[]): void {
    this.refusal = { action, blockedBy };
  }

  /** The whole pipeline, for a pointer. */
  follow(aim: Proposal, mayBack = true): void {
    const { party, rules } = this;
    this.aim = aim;
    let proposal = this.onGrid(this.isPlaced ? aim : { ...aim, isLeap: true });
    if (rules.on) proposal = this.surfaces.keepInside(proposal);
    let guides: Guide[] = [];
    if (rules.backTo && mayBack) proposal = this.walls.attract(proposal);
    if (rules.guides) [proposal, guides] = followGuides(party, rules, proposal);
    const wanted = this.constrain(proposal);
    if (!wanted) return;
    if (!this.isPlaced) return this.land(wanted);
    // A body from outside has no way in but over what is there.
    const mode = this.isNew && rules.mode === 'block' ? 'hop' : rules.mode;
    this.resolve(wanted, mode, () => rules.snap && this.snap(wanted, mode));
    const miss = party.position.clone().sub(wanted.position);
    this.guides = guides.filter(({ direction }) => Math.abs(miss.dot(direction)) <= UNMOVED * party.unit);
  }

  private land(proposal: Proposal): void {
    const isHeldUp = (): boolean => !this.rules.on || !!this.surfaces.supportAt(this.party);
    ({ isPlaced: this.isPlaced, inTheWay: this.blockedBy } = this.resolver.leap(
      proposal,
      2 * this.party.radius,
      isHeldUp,
    ));
    if (this.isPlaced && this.rules.snap) this.snap(proposal, 'block');
  }

  /** Moves towards a proposal, then does what follows that. If it ends off the surfaces of `on`, it goes back. */
  resolve(proposal: Proposal, mode: DragMode, then?: () => unknown): void {
    const { party } = this;
    const before = party.save();
    this.pusher.mark();
    this.blockedBy = this.resolver.moveTo(proposal, mode);
    const hasLeapt = proposal.isLeap || !isSameRotation(party.rotation, before.rotation);
    if (hasLeapt && !this.isAllowed()) party.place(before);
    then?.();
    this.keepSupport(before);
  }

  keepSupport(before: Placing): void {
    const { party, surfaces } = this;
    if (!this.rules.on || surfaces.supportAt(party)) return;
    this.pusher.undoLast();
    party.place(before);
  }

  drawIntoSlot(proposal: Proposal, mode: DragMode): void {
    if (this.blockedBy.length > 0 && mode !== 'highlight')
      this.blockedBy = this.resolver.drawIntoSlot(proposal, mode) ?? this.blockedBy;
  }

  /** A snap is taken back if `constrain` would not have allowed it. */
  private snap(proposal: Proposal, mode: DragMode): void {
    const { party } = this;
    const before = party.save();
    // A connector wins. If none is in reach, one may be once it is in a slot.
    if (!this.resolver.connect(this.rules.snap)) {
      this.drawIntoSlot(proposal, mode);
      this.resolver.snap(proposal, mode);
    }
    if (!party.isAt(before) && !this.isAllowed()) party.place(before);
  }

  /** Whether `constrain` would leave it where it is. */
  private isAllowed(): boolean {
    const allowed = this.constrain(this.here);
    return !!allowed && this.party.isAt(allowed);
  }

  /** Rounds a proposal to the grid: in its plane, or along one line. */
  onGrid(proposal: Proposal, line = this.rules.axis): Proposal {
    if (!this.rules.grid) return proposal;
    const plane = new DragPlane(this.frame.parent, proposal.normal);
    const shift = plane.shiftToGrid(this.frame.originAt(proposal), this.rules.grid, line);
    return { ...proposal, position: shift.add(proposal.position) };
  }

  constrain(proposal: Proposal): Proposal | undefined {
    const { constrain } = this.rules;
    if (!constrain) return proposal;
    const pose = this.frame.constrained(proposal, constrain);
    return pose && { ...proposal, ...pose };
  }
}
