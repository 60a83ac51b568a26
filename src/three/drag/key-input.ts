import { openLiveRegion } from './announcement.js';
import type { DragCanvas } from './drag-canvas.js';
import type { DragController } from './drag-controller.js';
import { changeLevel, stepBy } from './pipeline/key-steps.js';
import { turnOneStep } from './pipeline/turning.js';
import type { PointerCapture } from './pointer-capture.js';
import { leadToControls } from './tab-order.js';

/** In metres: how far an arrow key moves a body that has no grid. */
const KEY_STEP = 0.01;
const SHIFT_FACTOR = 10;
const ARROWS = new Map<string, [right: number, up: number]>([
  ['ArrowRight', [1, 0]],
  ['ArrowLeft', [-1, 0]],
  ['ArrowUp', [0, 1]],
  ['ArrowDown', [0, -1]],
]);
const LEVELS = new Map([
  ['PageUp', 1],
  ['PageDown', -1],
]);

/** Turns keys into a controller's gestures. One lasts from the first key down to the last key up. */
export class KeyInput {
  /** Stands for the body inside the canvas, where it is not drawn but Tab and screen readers find it. */
  private element: HTMLElement | undefined;
  private readonly held = new Set<string>();

  constructor(
    private readonly controller: DragController,
    private readonly pointer: PointerCapture,
    private readonly canvas: DragCanvas,
  ) {}

  connect(signal: AbortSignal): void {
    const canvas = this.canvas.element;
    const element = (this.element = canvas.appendChild(canvas.ownerDocument.createElement('div')));
    element.tabIndex = 0;
    // Screen readers keep the arrow keys for themselves in any other role.
    element.role = 'application';
    this.controller.say = openLiveRegion(canvas, signal);
    leadToControls(element, () => this.controller.props.controls?.current, signal);
    element.addEventListener('keydown', (event) => this.press(event), { signal });
    element.addEventListener('keyup', (event) => this.lift(event), { signal });
    element.addEventListener('focus', () => this.controller.setFocused(true), { signal });
    element.addEventListener('blur', () => this.blur(), { signal });
    signal.addEventListener('abort', () => {
      this.blur();
      element.remove();
    });
  }

  setLabel(label: string): void {
    if (this.element) this.element.ariaLabel = label;
  }

  focus(): void {
    this.element?.focus({ preventScroll: true });
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { controller, pointer } = this;
    const arrow = ARROWS.get(event.key);
    const level = LEVELS.get(event.key);
    if (event.key === 'Escape' && controller.gesture) {
      controller.finish(false);
    } else if (arrow || (event.key.toLowerCase() === 'r' && controller.rules.turnStep)) {
      this.held.add(event.code);
      // A key that is still down after Escape repeats, and must not start again.
      const repeats = event.repeat && (!arrow || !controller.gesture);
      if (!repeats && !arrow) controller.act((gesture) => turnOneStep(gesture, event.shiftKey ? -1 : 1));
      if (!repeats && arrow && !pointer.pressed) this.step(arrow, event);
    } else if (level && controller.rules.on) {
      this.held.add(event.code);
      if (!event.repeat && !pointer.pressed) controller.act((gesture) => changeLevel(gesture, level));
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  private step([right, up]: [number, number], { shiftKey, repeat }: KeyboardEvent): void {
    const { camera } = this.canvas;
    this.controller.act((gesture) => {
      const { plane, party, rules } = gesture;
      // Against a wall the arrows run along it and away from it, however it is slanted.
      const ownAxes = gesture.isBacked || (rules.on && rules.side === 'back') ? party.rotation : undefined;
      const unit = rules.axis
        ? plane.unitAlong(rules.axis, right, up, camera)
        : plane.unitTowards(right, up, camera, ownAxes);
      const step = rules.grid ? unit.multiplyScalar(rules.grid) : unit.setLength(KEY_STEP * party.unit);
      stepBy(gesture, step.multiplyScalar(shiftKey ? SHIFT_FACTOR : 1), repeat);
    });
  }

  private lift(event: KeyboardEvent): void {
    const last = this.held.delete(event.code) && this.held.size === 0;
    if (last && !this.pointer.pressed) this.controller.finish(true);
  }

  private blur(): void {
    this.held.clear();
    if (!this.pointer.pressed) this.controller.finish(false);
    this.controller.setFocused(false);
  }
}
