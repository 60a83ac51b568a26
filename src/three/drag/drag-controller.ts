import type { Object3D, Vector3 } from 'three';
import { connectionsOf, type RigidBody } from '../../engine/index.js';
import type { BodyBinding } from '../bindings/body-binding.js';
import type { WorldDriver } from '../driver/world-driver.js';
import { bodyObjects } from '../fit/body-objects.js';
import { watchOverlaps } from '../measure/watch-measurement.js';
import { sameValue } from '../same-value.js';
import { describeReport } from './announcement.js';
import { type DragRules, readRules } from './drag-rules.js';
import { isAtOrBelow } from '../measure/nesting.js';
import { DragSubject, rootOf } from './drag-subject.js';
import type { DragOptions, DragRefusal, DragReport, DragState } from './drag-types.js';
import { DragGesture } from './pipeline/drag-gesture.js';
import { Party } from './pipeline/party.js';
import { RootFrame } from './pipeline/root-frame.js';

/** In milliseconds: how long a refusal is shown. */
const REFUSAL_TIME = 1500;

/** What a `<Draggable>` knows between renders: its body, the gesture under way, and whom to tell about it. */
export class DragController {
  props: DragOptions = {};
  /** The `<Draggable>`'s own group. */
  group: Object3D | null = null;
  /** The outermost body below. Bodies nested in it move and collide as one with it. */
  binding: BodyBinding | undefined;
  gesture: DragGesture | undefined;
  focused = false;
  /** The refusal that is being shown. */
  refusal: DragRefusal | undefined;
  /** Tells a screen reader. */
  say: ((text: string) => void) | undefined;
  private subject: DragSubject | undefined;
  private refusalTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly bindings = new Set<BodyBinding>();
  private readonly readOverlaps = watchOverlaps({ filter: (other) => this.isOverlapOfNote(other) });
  private state: DragState = { dragging: false, focused: false, blockedBy: [], overlaps: [] };

  constructor(readonly driver: WorldDriver) {}

  get rules(): DragRules {
    const { root } = this;
    const rules = readRules(this.props);
    // A body that is mounted in it in mid-drag is no obstacle either.
    const filter = (other: RigidBody): boolean =>
      !(root && isAtOrBelow(other.object, root)) && (rules.filter?.(other) ?? true);
    return { ...rules, filter };
  }

  get label(): string {
    return this.labelOf(this.binding?.body);
  }

  /** The object that is dragged. */
  get root(): Object3D | undefined {
    const object = this.binding?.object;
    return object ? rootOf(object, this.group) : undefined;
  }

  /** The gesture under way, or else one that has not begun, to ask about its plane. */
  get outlook(): DragGesture | undefined {
    const body = this.binding?.body;
    const parent = this.root?.parent;
    return (
      this.gesture ??
      (body?.enabled && parent
        ? new DragGesture(new Party(body), new RootFrame(parent), this.rules)
        : undefined)
    );
  }

  /** Takes note of a body below, until the function returned is called. */
  readonly watch = (binding: BodyBinding): (() => void) => {
    this.bindings.add(binding);
    this.chooseBody();
    return () => {
      this.bindings.delete(binding);
      this.chooseBody();
    };
  };

  /** The same object for as long as nothing in it changes. */
  readonly readState = (): DragState => {
    const { gesture, focused } = this;
    const overlaps = this.readOverlaps(this.binding?.body);
    const state = { dragging: !!gesture, focused, blockedBy: gesture?.blockedBy ?? [], overlaps };
    if (!sameValue(state, this.state)) this.state = state;
    return this.state;
  };

  update(props: DragOptions, group: Object3D | null): void {
    this.group = group;
    const isNewMode = props.mode !== this.props.mode;
    this.props = props;
    if (isNewMode && this.gesture) this.act((gesture) => gesture.reaim());
  }

  /** Bodies arrive innermost first, so this can be judged only once all have. */
  checkBodies(): void {
    const { root } = this;
    if ([...this.bindings].every(({ object }) => root && isAtOrBelow(object, root))) return;
    this.driver.log.warn('<Draggable> moves one body. Give each its own, or nest the others in one <Body>.');
  }

  setFocused(focused: boolean): void {
    this.focused = focused;
    this.driver.requestFrame();
    if (focused) this.props.onFocus?.();
  }

  /** A sensor, such as the room that a door needs, is not there to be pressed, unless it is what is dragged. */
  isPartOfBody(object: Object3D | null): boolean {
    const body = object && bodyObjects.get(object)?.bodyAt();
    return body ? !body.sensor || body === this.binding?.body : !object || this.isPartOfBody(object.parent);
  }

  /** A point in world space, in the frame of the body as a gesture finds it. */
  gripAt(point: Vector3): Vector3 {
    const { position, rotation } = this.outlook!.party;
    return point.clone().sub(position).applyQuaternion(rotation.clone().invert());
  }

  /** Starts a gesture, unless one is under way or there is no body yet. `isNew` is for a body from outside. */
  begin(isNew = false): void {
    const { root, rules } = this;
    const body = this.binding?.body;
    if (this.gesture || !body?.enabled || !root?.parent) return;
    this.driver.syncNow();
    this.subject = new DragSubject(this.driver, body, root, isNew ? { ...rules, carry: false } : rules);
    const gesture = (this.gesture = new DragGesture(this.subject.party, this.subject.frame, rules, isNew));
    this.subject.run(() => gesture.seat());
    if (isNew) root.visible = false;
  }

  /** Applies one move or turn to the gesture under way, or to a new one. */
  act(action: (gesture: DragGesture) => void): void {
    this.begin();
    const { gesture, subject } = this;
    if (!gesture || !subject || gesture.party.lead.removed) return;
    const last = gesture.refusal;
    gesture.rules = this.rules;
    gesture.refusal = undefined;
    subject.run(() => action(gesture));
    if (gesture.isNew) subject.root.visible = gesture.isPlaced;
    this.driver.requestFrame();
    if (gesture.refusal && !sameValue(gesture.refusal, last)) this.refuse(gesture, gesture.refusal);
    if (gesture.isPlaced) this.props.onDrag?.(subject.pose, this.readState());
  }

  /** Ends the gesture under way, if any: with `onCommit` if it was `dropped` somewhere new and valid. Says whether it was kept. */
  finish(dropped: boolean): boolean {
    const { gesture, subject } = this;
    if (!gesture || !subject) return false;
    this.gesture = this.subject = undefined;
    if (gesture.isNew) subject.root.visible = true;
    this.driver.requestFrame();
    const isAlreadyTold = !!gesture.refusal;
    gesture.refusal = undefined;
    const isThere = this.binding?.body === gesture.party.lead;
    if (dropped && isThere && subject.run(() => gesture.drop())) return this.commit(gesture, subject);
    this.revert(gesture, subject);
    try {
      if (gesture.refusal) this.refuse(gesture, gesture.refusal);
      else if (!isAlreadyTold) this.report(gesture, { outcome: 'cancelled' });
    } finally {
      this.props.onCancel?.();
    }
    return false;
  }

  private commit(gesture: DragGesture, subject: DragSubject): boolean {
    const commit = {
      support: subject.run(() => gesture.support),
      connections: connectionsOf(gesture.party.lead),
      moved: subject.posesOf(gesture.pusher.shoved),
    };
    const isKept = this.props.onCommit?.(subject.pose, commit) !== false;
    if (isKept) this.report(gesture, { outcome: 'committed', commit });
    else {
      this.revert(gesture, subject);
      this.refuse(gesture, { action: 'drop', blockedBy: [] });
    }
    return isKept;
  }

  private revert(gesture: DragGesture, subject: DragSubject): void {
    subject.run(() => gesture.revert());
    subject.obeyProps();
  }

  private refuse(gesture: DragGesture, refusal: DragRefusal): void {
    this.refusal = refusal;
    clearTimeout(this.refusalTimer);
    this.refusalTimer = setTimeout(() => {
      this.refusal = undefined;
      this.driver.requestFrame();
    }, REFUSAL_TIME);
    this.report(gesture, { outcome: 'refused', ...refusal });
    this.props.onRefuse?.(refusal);
  }

  private report(
    { party, blockedBy, isNew }: DragGesture,
    facts: Pick<DragReport, 'outcome'> & Partial<DragReport>,
  ): void {
    const distance = isNew ? 0 : party.position.distanceTo(party.start.position) / party.unit;
    const angle = isNew ? 0 : party.rotation.angleTo(party.start.rotation);
    const { announce = describeReport } = this.props;
    this.say?.(announce({ label: this.labelOf(party.lead), distance, angle, blockedBy, ...facts }));
  }

  private labelOf(body: RigidBody | null | undefined): string {
    return this.props.label ?? (body?.name || 'Draggable object');
  }

  private isOverlapOfNote(other: RigidBody): boolean {
    const { root, gesture, props } = this;
    return (
      !(root && isAtOrBelow(other.object, root)) &&
      !gesture?.party.has(other) &&
      (props.filter?.(other) ?? true)
    );
  }

  private chooseBody(): void {
    this.binding = undefined;
    for (const binding of this.bindings) {
      if (!this.binding || binding.object?.getObjectById(this.binding.object!.id)) this.binding = binding;
    }
  }
}
