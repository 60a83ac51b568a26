/** A mouse, pen or finger, tracked by the page's own events. */
import type { Ray, Vector3 } from 'three';
import type { DragCanvas, HeldPointer } from './drag-canvas.js';
import { aimsAt } from './spatial-pointer.js';

/** In CSS pixels: a pointer this near to where it went down has not moved. Fingers tremble more. */
const MOUSE_SLACK = 3;
const TOUCH_SLACK = 8;

/** Sends a pointer's events to `element`. Says whether it could, which it cannot once the pointer is lifted. */
export function capturePointer(element: Element, { pointerId }: PointerEvent): boolean {
  try {
    element.setPointerCapture(pointerId);
    return element.hasPointerCapture(pointerId);
  } catch {
    return false;
  }
}

export function isPointerLocked(canvas: DragCanvas): boolean {
  return !!canvas.element.ownerDocument.pointerLockElement;
}

function isNear(down: PointerEvent, { clientX, clientY }: PointerEvent): boolean {
  const slack = down.pointerType === 'touch' ? TOUCH_SLACK : MOUSE_SLACK;
  return Math.hypot(clientX - down.clientX, clientY - down.clientY) < slack;
}

/** The element under a pointer, if that is the canvas or another whose events reach the scene there. */
function sceneElementAt(
  { element, eventSource }: DragCanvas,
  { clientX: x, clientY: y }: PointerEvent,
): Element | null {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) return null;
  const found = (eventSource.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
  return eventSource.contains(found) ? found : null;
}

/** The event as `target` would have had it, with offsets from the corner of `frame`. */
function retarget(event: PointerEvent, target: Element, frame: Element): PointerEvent {
  const { left, top } = frame.getBoundingClientRect();
  const [x, y] = [event.clientX - left, event.clientY - top];
  const changes = { target, offsetX: x, offsetY: y, layerX: x, layerY: y };
  return new Proxy(event, {
    get(_, key) {
      const value: unknown = Reflect.get(Object.hasOwn(changes, key) ? changes : event, key);
      return typeof value === 'function' ? value.bind(event) : value;
    },
  });
}

/** Passes on the moves of the pointer that went `down`, and ends the press when it is lifted or lost. */
function listen(
  view: Window,
  down: PointerEvent,
  held: HeldPointer,
  onMove: (event: PointerEvent) => void,
  beforeLift?: (event: PointerEvent) => void,
): void {
  const options = { signal: held.signal, capture: true };
  const on = (type: `pointer${'move' | 'up' | 'cancel'}`, listener: (event: PointerEvent) => void): void => {
    const ours = (event: PointerEvent): unknown => event.pointerId === down.pointerId && listener(event);
    view.addEventListener(type, ours, options);
    // A finger's events may go on to an element that has been removed, and then never reach the window.
    const pressed = down.target as HTMLElement | null;
    pressed?.addEventListener(type, (event) => pressed.isConnected || ours(event), options);
  };
  // A move with no button down, or a new press, shows that the release went astray.
  const isReleased = (move: PointerEvent): boolean => down.isTrusted && move.isTrusted && !move.buttons;
  const isNewPress = (press: PointerEvent): boolean =>
    down.isTrusted ? press.isPrimary && press.pointerType === down.pointerType : press.isTrusted;
  on('pointermove', (event) => (isReleased(event) ? held.end(false) : onMove(event)));
  on('pointerup', (event) => {
    try {
      beforeLift?.(event);
    } finally {
      held.end(true);
    }
  });
  on('pointercancel', () => held.end(false));
  view.addEventListener(
    'pointerdown',
    (event) => event !== down && isNewPress(event) && held.end(false),
    options,
  );
  view.document.addEventListener('pointerlockchange', () => held.end(false), options);
}

/** Tracks a press on the scene, whose ray was `ray`. */
export function trackScenePress(
  view: Window,
  canvas: DragCanvas,
  down: PointerEvent,
  ray: Ray,
  held: HeldPointer,
): void {
  const target = (down.target as Element | null) ?? canvas.element;
  listen(view, down, held, (event) => {
    // Otherwise fiber would cast a ray at every model on every move.
    event.stopPropagation();
    const aimed = canvas.rayThrough(event.target === target ? event : retarget(event, target, target));
    if (aimed) ray.copy(aimed);
    const isOverCanvas = !!aimed && !!sceneElementAt(canvas, event);
    held.follow({ ray, isStill: isNear(down, event), isOverCanvas, nativeEvent: event });
  });
  // An event made by a script has no real pointer to capture.
  if (down.isTrusted) capturePointer(target, down);
  view.addEventListener(
    'lostpointercapture',
    (event) => event.pointerId === down.pointerId && held.end(false),
    {
      signal: held.signal,
      capture: true,
    },
  );
}

/** Tracks a press on `point` under pointer lock, where the pointer stays put and the camera turns or walks. */
export function trackLockedPress(
  view: Window,
  canvas: DragCanvas,
  down: PointerEvent,
  point: Vector3,
  held: HeldPointer,
): void {
  let latest = down;
  let last = canvas.rayThrough(down)?.clone();
  const look = (): void => {
    const ray = canvas.rayThrough(latest);
    if (!ray || last?.equals(ray)) return;
    last = ray.clone();
    held.follow({ ray, isStill: aimsAt(ray, point), isOverCanvas: true, nativeEvent: latest });
  };
  let frame = view.requestAnimationFrame(function eachFrame() {
    frame = view.requestAnimationFrame(eachFrame);
    look();
  });
  held.signal.addEventListener('abort', () => view.cancelAnimationFrame(frame));
  // The camera may have turned since the last frame.
  listen(view, down, held, (event) => (latest = event), look);
}

/** The style is not inherited, yet it holds for a press on a button's picture or text. */
function touchActionOf(view: Window, element: Element): string {
  const { touchAction } = view.getComputedStyle(element);
  return touchAction === 'auto' && element.parentElement
    ? touchActionOf(view, element.parentElement)
    : touchAction;
}

/** Tracks a press that began on an HTML element, such as a button of a catalogue. */
export function trackPagePress(
  view: Window,
  canvas: DragCanvas,
  down: PointerEvent,
  held: HeldPointer,
): void {
  const button = down.target as Element | null;
  let ray: Ray | undefined;
  const aim = (event: PointerEvent): void => {
    const isStill = isNear(down, event);
    // Until now the button kept the pointer, so that a click is still a click. A drag must not end in one.
    if (!isStill && down.isTrusted) capturePointer(canvas.element, down);
    const under = sceneElementAt(canvas, event);
    // drei's <View> answers only to events on its own element.
    const aimed = canvas.rayThrough(retarget(event, under ?? canvas.element, canvas.element));
    ray = aimed?.clone() ?? ray;
    const isOverCanvas = !!aimed && !!under && !button?.contains(under);
    if (ray) held.follow({ ray, isStill, isOverCanvas, nativeEvent: event });
  };
  const move = (event: PointerEvent): void => {
    event.stopPropagation();
    aim(event);
  };
  // The whole way may have been gone before the app was ready to drag.
  listen(view, down, held, move, (lift) => ray || isNear(down, lift) || aim(lift));
  const options = { signal: held.signal, capture: true, passive: false };
  const prevent = (event: Event): void => void (event.cancelable && event.preventDefault());
  // A button whose style allows panning, as in a list that scrolls, has asked for it.
  if (button && !touchActionOf(view, button).includes('pan')) {
    button.addEventListener('touchmove', prevent, options);
  }
  for (const type of ['dragstart', 'selectstart', 'contextmenu'])
    view.addEventListener(type, prevent, options);
}
