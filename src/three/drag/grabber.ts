import { type Object3D, Quaternion, Vector3 } from 'three';
import type { Hold, RigidBody } from '../../engine/index.js';
import { readChoice, readNonNegative, readPositive } from '../../engine/math/input.js';
import { isReleased } from '../../engine/world/inspect.js';
import type { WorldDriver } from '../driver/world-driver.js';
import { bodyObjects } from '../fit/body-objects.js';
import type { DragCanvas, SceneHit, ScenePress } from './drag-canvas.js';
import type { GrabberOptions } from './grab-types.js';
import { isOnSurface, PointerCapture } from './pointer-capture.js';
import { PullPlane } from './pull-plane.js';

interface Held {
  readonly body: RigidBody;
  readonly hold: Hold;
  /** Where it is pulled to. */
  readonly point: Vector3;
  readonly stopWatching: () => void;
  /** The world's step count when the pointer last moved, if it has. */
  movedAtStep?: number;
}

/** Throws on a bad prop as it is rendered, and not when someone first presses a body. */
export function checkGrabberOptions({ plane = 'camera', maxForce, frequency }: GrabberOptions): void {
  readChoice('<Grabbable> plane', plane, ['camera', 'xz', 'xy', 'yz']);
  if (maxForce !== undefined && maxForce !== Infinity) readNonNegative('<Grabbable> maxForce', maxForce);
  if (frequency !== undefined) readPositive('<Grabbable> frequency', frequency);
}

/** The body below `eventObject` that the object hit is a part of. */
function bodyOf({ object, instanceId, eventObject }: SceneHit): RigidBody | null {
  for (let node: Object3D | null = object; node && node !== eventObject; node = node.parent) {
    const owner = bodyObjects.get(node);
    if (owner) return owner.bodyAt(node === object ? instanceId : undefined);
  }
  return null;
}

/** A moving body is drawn up to a step behind. This is where a point of the drawing is on the body itself. */
function pointOnBody(body: RigidBody, drawn: Vector3, alpha: number): Vector3 {
  const [position, quaternion] = [new Vector3(), new Quaternion()];
  body.readDrawnPose(alpha, position, quaternion);
  const local = drawn.clone().sub(position).applyQuaternion(quaternion.invert());
  return local.applyQuaternion(body.getQuaternion(quaternion)).add(body.getPosition(position));
}

/** What a `<Grabbable>` knows between renders: the body that a pointer holds, and whom to tell about it. */
export class Grabber {
  readonly capture: PointerCapture;
  private props: GrabberOptions = {};
  private held: Held | undefined;

  constructor(
    private readonly driver: WorldDriver,
    private readonly canvas: DragCanvas,
  ) {
    this.capture = new PointerCapture(
      canvas,
      (lifted) => this.pressEnded(lifted),
      (hit) => !!this.grabbableAt(hit),
    );
  }

  update(props: GrabberOptions): void {
    this.props = props;
  }

  /** Picks up the body under a press, if it can be. Otherwise the press goes on to what is behind. */
  press(down: ScenePress): void {
    const { driver, canvas, capture } = this;
    const body = capture.canTake(down) && this.grabbableAt(down);
    if (!body) return;
    this.letGo();
    const { plane = 'camera', maxForce, frequency } = this.props;
    const point = down.point.clone();
    const pullPlane = new PullPlane(plane, point, capture.rayOf(down), canvas.camera);
    const hold = body.grab(pointOnBody(body, point, driver.alpha), { maxForce, frequency });
    hold.moveTo(point);
    const held: Held = { body, hold, point, stopWatching: driver.onFrame(() => this.check(held)) };
    this.held = held;
    capture.take(down, ({ ray }) => {
      pullPlane.aim(ray, point);
      hold.moveTo(point);
      held.movedAtStep = driver.world.stepCount;
    });
    this.tell('onGrab', held);
  }

  private grabbableAt(hit: SceneHit): RigidBody | null {
    // A step that `atStep` shows must stay as it was replayed.
    if (!isOnSurface(hit) || this.driver.scrubbing) return null;
    const body = bodyOf(hit);
    return body?.type === 'dynamic' && body.enabled && !body.removed ? body : null;
  }

  /** After each frame: ends a hold that cannot go on, or that only waited for a step. */
  private check({ hold, body }: Held): void {
    if (isReleased(hold) || body.type !== 'dynamic' || !body.enabled || this.driver.scrubbing)
      this.capture.end(false);
    else if (!this.capture.pressed) this.pressEnded(true);
  }

  /** A whole flick can fall between two slow frames, so a hold lasts until a step has felt the pointer's last move. */
  private pressEnded(lifted: boolean): void {
    const { driver, held } = this;
    if (lifted && driver.running && held?.movedAtStep === driver.world.stepCount) driver.requestFrame();
    else this.letGo();
  }

  private letGo(): void {
    const { held } = this;
    if (!held) return;
    this.held = undefined;
    held.stopWatching();
    held.hold.release();
    this.tell('onRelease', held);
  }

  private tell(name: 'onGrab' | 'onRelease', { body, point: { x, y, z } }: Held): void {
    this.driver.log.guard(`${name} of <Grabbable>`, () => this.props[name]?.({ body, point: { x, y, z } }));
  }
}
