import type { RigidBody } from '../../engine/index.js';
import { readChoice, readNonNegative } from '../../engine/math/input.js';
import type { BodyBinding } from '../bindings/body-binding.js';
import { sameValue } from '../same-value.js';
import type { WorldDriver } from '../driver/world-driver.js';
import { DragPlane } from './drag-plane.js';
import { DragGesture } from './drag-gesture.js';
import type { DragOptions, DragPose, DragRules, DragState } from './drag-types.js';
import { watchOverlaps } from '../measure/watch-measurement.js';

/** Checks the props and fills in their defaults. */
export function readRules(props: DragOptions): DragRules {
  const { mode = 'block', plane = 'xz', gap = 0, grid = 0, snap = 0, turnStep = 0 } = props;
  return {
    mode: readChoice('<Draggable> mode', mode, ['block', 'highlight', 'push']),
    plane: readChoice('<Draggable> plane', plane, ['xz', 'xy', 'yz']),
    gap: readNonNegative('<Draggable> gap', gap),
    grid: readNonNegative('<Draggable> grid', grid),
    snap: readNonNegative('<Draggable> snap', snap),
    turnStep: readNonNegative('<Draggable> turnStep', turnStep),
  };
}

function poseOf(binding: BodyBinding): DragPose {
  binding.draw(1);
  const { position, quaternion } = binding.object!;
  return { position: position.toArray(), quaternion: quaternion.toArray() };
}

/** What a `<Draggable>` knows between renders: its body, the gesture under way, and whom to tell about it. */
export class DragController {
  props: DragOptions = {};
  /** The outermost body below. Bodies nested in it are carried along. */
  binding: BodyBinding | undefined;
  gesture: DragGesture | undefined;
  focused = false;
  private readonly bindings = new Set<BodyBinding>();
  private readonly isNotCarried = (body: RigidBody): boolean =>
    ![...this.bindings].some((binding) => binding.body === body && binding !== this.binding);
  private readonly readOverlaps = watchOverlaps({ filter: this.isNotCarried });

  private state: DragState = { dragging: false, focused: false, blockedBy: [], overlaps: [] };

  constructor(readonly driver: WorldDriver) {}

  get rules(): DragRules {
    return readRules(this.props);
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

  update(props: DragOptions): void {
    this.props = props;
  }

  /** Bodies arrive innermost first, so this can be judged only once all have. */
  checkBodies(): void {
    const outermost = this.binding?.object;
    if ([...this.bindings].every(({ object }) => object && outermost?.getObjectById(object.id))) return;
    this.driver.log.warn('<Draggable> moves one body. Give each its own, or nest the others in one <Body>.');
  }

  setFocused(focused: boolean): void {
    this.focused = focused;
    this.driver.requestFrame();
    if (focused) this.props.onFocus?.();
  }

  /** Applies one move or turn to the gesture under way, or to a new one. */
  act(action: (gesture: DragGesture) => void): void {
    const { binding, rules } = this;
    if (!binding?.body || !binding.object?.parent) return;
    if (!this.gesture) {
      this.driver.syncNow();
      this.gesture = new DragGesture(
        binding.body,
        new DragPlane(binding.object.parent, rules.plane),
        rules,
        this.isNotCarried,
      );
    }
    action(this.gesture);
    this.driver.requestFrame();
    this.props.onDrag?.(poseOf(binding), this.readState());
  }

  /** Ends the gesture under way, if any: with `onCommit` if it was `dropped` somewhere new and valid. */
  finish(dropped: boolean): void {
    const { gesture, binding } = this;
    if (!gesture) return;
    this.gesture = undefined;
    this.driver.requestFrame();
    if (dropped && binding?.body === gesture.body && gesture.canCommit) {
      if (this.props.onCommit?.(poseOf(binding)) === false) gesture.revert();
    } else {
      gesture.revert();
      this.props.onCancel?.();
    }
  }

  private chooseBody(): void {
    this.binding = undefined;
    for (const binding of this.bindings) {
      if (!this.binding || binding.object?.getObjectById(this.binding.object!.id)) this.binding = binding;
    }
  }
}
