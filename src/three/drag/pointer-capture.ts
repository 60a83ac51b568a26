import type { DragCanvas, ScenePress } from './drag-canvas.js';

/** Canvases on which a pointer holds something. A second finger is ignored there. */
const busy = new WeakSet<HTMLElement>();

/** Keeps one mouse, pen or finger from a press to its release, away from the page and the camera controls. */
export class PointerCapture {
  /** Lives from a press on a body to its release. */
  private press: AbortController | undefined;
  /** Whether the last press anywhere was taken. It outlasts a tap, whose mouse events come after it. */
  private pressedLast = false;
  /** Missing where there is no DOM, as under a test renderer in Node, and then events do nothing. */
  private view: Window | undefined;

  /** `onEnd` is told whether the pointer was lifted, and not lost or called off. */
  constructor(
    private readonly canvas: DragCanvas,
    private readonly onEnd: (lifted: boolean) => void,
  ) {}

  /** Keeps a press on a body from scrolling the page, opening a menu or taking the focus away. */
  connect(view: Window, signal: AbortSignal): void {
    this.view = view;
    const options = { signal, capture: true, passive: false };
    view.addEventListener('pointerdown', () => (this.pressedLast = !!this.press), options);
    view.addEventListener('mousedown', (event) => this.pressedLast && event.preventDefault(), options);
    for (const type of ['touchmove', 'contextmenu']) {
      this.canvas.eventSource.addEventListener(
        type,
        (event) => this.press && event.preventDefault(),
        options,
      );
    }
    signal.addEventListener('abort', () => {
      this.end(false);
      this.hover(false);
    });
  }

  get pressed(): boolean {
    return !!this.press;
  }

  hover(over: boolean): void {
    if (this.view && !busy.has(this.canvas.element))
      this.canvas.eventSource.style.cursor = over ? 'grab' : '';
  }

  canTake(down: ScenePress): boolean {
    return !!this.view && down.button === 0 && !busy.has(this.canvas.element);
  }

  /** Takes a press that `canTake` allows, and passes its moves to `follow` until it ends. */
  take(down: ScenePress, follow: (event: PointerEvent) => void): void {
    const view = this.view!;
    down.stopPropagation();
    this.pressedLast = true;
    const { signal } = (this.press = new AbortController());
    this.takeOver(down, signal);

    const options = { signal, capture: true };
    const on = (type: `${string}pointer${string}`, listener: (event: PointerEvent) => void): void => {
      const ours = (event: PointerEvent): unknown => event.pointerId === down.pointerId && listener(event);
      view.addEventListener(type, ours as EventListener, options);
    };
    on('pointermove', (event) => {
      // Otherwise fiber would cast a ray at every model on every move.
      event.stopPropagation();
      follow(event);
    });
    on('pointerup', () => this.end(true));
    on('pointercancel', () => this.end(false));
    on('lostpointercapture', () => this.end(false));
    view.addEventListener('blur', () => this.end(false), { signal });
    view.addEventListener('keydown', (event) => event.key === 'Escape' && this.escape(event), options);
  }

  end(lifted: boolean): void {
    this.press?.abort();
    this.press = undefined;
    this.onEnd(lifted);
  }

  /** Holds the pointer, the cursor and the camera controls until `signal` aborts. */
  private takeOver(down: ScenePress, signal: AbortSignal): void {
    const { element, controls } = this.canvas;
    const wasEnabled = controls?.enabled;
    if (wasEnabled) controls.enabled = false;
    busy.add(element);
    this.canvas.eventSource.style.cursor = 'grabbing';
    // An event made by a test has no real pointer to capture.
    if (down.nativeEvent.isTrusted) (down.nativeEvent.target as Element).setPointerCapture(down.pointerId);
    signal.addEventListener('abort', () => {
      if (wasEnabled) controls.enabled = true;
      busy.delete(element);
      this.hover(false);
    });
  }

  /** The key is used up, so that it does not also close a dialog round the canvas. */
  private escape(event: KeyboardEvent): void {
    event.preventDefault();
    event.stopPropagation();
    this.end(false);
  }
}
