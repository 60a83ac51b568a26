import { type Line, type Mesh, type Points, Ray, type Sprite, Vector3 } from 'three';
import type { DragCanvas, HeldPointer, PointerMove, SceneHit, ScenePress } from './drag-canvas.js';
import { returnCursor, showCursor } from './drag-cursor.js';
import {
  capturePointer,
  isPointerLocked,
  trackLockedPress,
  trackPagePress,
  trackScenePress,
} from './page-pointer.js';
import { isSpatial, type SpatialEvent, spatialRay, trackSpatialPointer } from './spatial-pointer.js';

export type { PointerMove };

/** Canvases on which a pointer holds something. A second finger is ignored there. */
const busy = new WeakSet<HTMLElement>();

/** Whether a hit is on a mesh, or on a stand-in for one such as drei's `<Instance>`. three picks lines and points from a whole unit away. */
export function isOnSurface({ object }: SceneHit): boolean {
  const drawn = object as
    | Partial<
        Pick<Mesh, 'geometry'> & Pick<Line, 'isLine'> & Pick<Points, 'isPoints'> & Pick<Sprite, 'isSprite'>
      >
    | undefined;
  return !!drawn?.geometry && !drawn.isLine && !drawn.isPoints && !drawn.isSprite;
}

/** Keeps one pointer from a press to its release, away from the page and the camera controls. */
export class PointerCapture {
  /** For the group round what can be pressed, beside its own `onPointerDown`. They show the cursor, and carry XR pointers' moves. */
  readonly sceneHandlers = {
    onPointerMove: (hit: SceneHit): void => {
      if (this.moveSpatial && isSpatial(hit)) this.moveSpatial(hit);
      else if (this.canPress(hit)) this.hover(true);
    },
    onPointerOut: (): void => this.hover(false),
  };
  /** Lives from a press on a body to its release. */
  private press: AbortController | undefined;
  private moveSpatial: ((move: SpatialEvent) => void) | undefined;
  /** The element under the last press, if that was taken. It outlasts a tap, whose mouse events come after it. */
  private pressedElement: EventTarget | null | undefined;
  /** Missing where there is no DOM, as under a test renderer in Node, and then events do nothing. */
  private view: Window | undefined;

  /** `onEnd` is told whether the pointer was lifted, and not lost or called off. */
  constructor(
    private readonly canvas: DragCanvas,
    private readonly onEnd: (lifted: boolean) => void,
    private readonly canPress: (hit: SceneHit) => boolean = isOnSurface,
  ) {}

  /** Keeps a press on a body from scrolling the page, opening a menu or taking the focus away. */
  connect(view: Window, signal: AbortSignal): void {
    this.view = view;
    const options = { signal, capture: true, passive: false };
    view.addEventListener('pointerdown', () => this.press || (this.pressedElement = undefined), options);
    view.addEventListener(
      'mousedown',
      (event) => event.composedPath()[0] === this.pressedElement && event.preventDefault(),
      options,
    );
    // Not on the window, where it would hold up all scrolling. drei's <View> changes the source after mounting.
    const prevent = (event: Event): void => this.press && event.preventDefault();
    const guardSource = (): void => {
      for (const type of ['touchmove', 'contextmenu'])
        this.canvas.eventSource.addEventListener(type, prevent, options);
    };
    guardSource();
    const stopWatching = this.canvas.watchEventSource(guardSource);
    signal.addEventListener('abort', () => {
      stopWatching();
      this.view = undefined;
      returnCursor(this.canvas, this);
      this.end(false);
    });
  }

  get pressed(): boolean {
    return !!this.press;
  }

  hover(over: boolean): void {
    if (!this.isFree) return;
    if (over) showCursor(this.canvas, this, 'grab');
    else returnCursor(this.canvas, this);
  }

  canTake(down: ScenePress): boolean {
    return this.isFree && down.button === 0;
  }

  /** A new ray: the one that met `down.point`. */
  rayOf(down: ScenePress): Ray {
    if (isSpatial(down)) return spatialRay(down);
    const { canvas } = this;
    return (
      canvas.rayThrough(down.nativeEvent)?.clone() ??
      new Ray(canvas.camera.getWorldPosition(new Vector3())).lookAt(down.point)
    );
  }

  /** Takes a press that `canTake` allows, and passes its moves to `follow` until it ends. */
  take(down: ScenePress, follow: (move: PointerMove) => void): void {
    const { canvas } = this;
    const view = this.view!;
    const { nativeEvent } = down;
    const ray = this.rayOf(down);
    down.stopPropagation();
    const held = this.hold(nativeEvent, follow);
    if (isSpatial(down)) this.moveSpatial = trackSpatialPointer(down, held);
    else if (isPointerLocked(canvas)) trackLockedPress(view, canvas, nativeEvent, down.point.clone(), held);
    else trackScenePress(view, canvas, nativeEvent, ray, held);
  }

  /**
   * Takes a press that began on an HTML element, given as the page's event or React's. Says whether it did:
   * it does not if the pointer has been lifted since. `follow` is first called on the next move.
   */
  takeFromPage(
    event: PointerEvent | { readonly nativeEvent: PointerEvent },
    follow: (move: PointerMove) => void,
  ): boolean {
    const down = event && 'nativeEvent' in event ? event.nativeEvent : event;
    if (typeof down?.pointerId !== 'number') {
      throw new TypeError(
        'A drag can start only from a pointer event, such as the one given to onPointerDown.',
      );
    }
    if (!this.isFree || down.button > 0) return false;
    const button = down.target as Element | null;
    if (down.isTrusted && !capturePointer(button?.isConnected ? button : this.canvas.element, down))
      return false;
    trackPagePress(this.view!, this.canvas, down, this.hold(down, follow));
    return true;
  }

  end(lifted: boolean): void {
    const { press } = this;
    this.press = this.moveSpatial = undefined;
    // The page is given back first, in case `onEnd` throws.
    press?.abort();
    this.onEnd(lifted);
  }

  private get isFree(): boolean {
    return !!this.view && !busy.has(this.canvas.element);
  }

  /** Holds the canvas, the cursor and the camera controls until the press ends. */
  private hold(down: PointerEvent, follow: (move: PointerMove) => void): HeldPointer {
    const { canvas } = this;
    const { element, controls } = canvas;
    const { signal } = (this.press = new AbortController());
    this.pressedElement = down.target;
    // Under pointer lock it is the camera that drags.
    const suspends = controls?.enabled && !isPointerLocked(canvas);
    if (suspends) controls.enabled = false;
    busy.add(element);
    showCursor(canvas, this, 'grabbing');
    signal.addEventListener('abort', () => {
      busy.delete(element);
      returnCursor(canvas, this);
      if (suspends) controls.enabled = true;
    });

    const view = this.view!;
    view.addEventListener('blur', () => this.end(false), { signal });
    view.addEventListener('keydown', (event) => event.key === 'Escape' && this.escape(event), {
      signal,
      capture: true,
    });
    return { signal, follow, end: (lifted) => this.end(lifted) };
  }

  /** The key is used up, so that it does not also close a dialog round the canvas. */
  private escape(event: KeyboardEvent): void {
    event.preventDefault();
    event.stopPropagation();
    this.end(false);
  }
}
