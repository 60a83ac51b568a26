import { Vector3 } from 'three';
import { distanceBetween, slideTo, type RigidBody, type SlideOptions } from '../../../engine/index.js';
import { worldOf } from '../../../engine/world/bodies/body.js';

/** In metres. A longer stride would slide round an obstacle before pushing it. */
const STRIDE = 0.02;
const MOST_STRIDES = 64;

/**
 * Slides a body and shoves the dynamic bodies in its way, which shove those in theirs. Each of them slides too,
 * so unlike a kinematic body's push this works without a step, flings nothing and crushes nothing into a wall.
 */
export class Pusher {
  private readonly origins = new Map<RigidBody, Vector3>();
  /** Where the bodies that the last slide shoved stood before it. */
  private readonly last = new Map<RigidBody, Vector3>();

  /** All that has been shoved. */
  get shoved(): RigidBody[] {
    return [...this.origins]
      .filter(([body, origin]) => !body.removed && !origin.equals(body.getPosition()))
      .map(([body]) => body);
  }

  /** Returns what would not give way. */
  slide(bodies: RigidBody[], target: Vector3, options: SlideOptions): RigidBody[] {
    const [body] = bodies;
    const longest = body.getPosition(new Vector3()).distanceTo(target) / MOST_STRIDES;
    const stride = Math.max(STRIDE * worldOf(body).unitsPerMeter, longest);
    for (let i = 0; i < MOST_STRIDES; i++) {
      const from = body.getPosition(new Vector3());
      if (from.distanceTo(target) <= stride) break;
      this.advance(bodies, target.clone().sub(from).setLength(stride).add(from), options);
      if (from.distanceTo(body.getPosition()) < stride / 100) break;
    }
    return this.advance(bodies, target, options);
  }

  /** Begins a move that `undoLast` can take back. */
  mark(): void {
    this.last.clear();
  }

  undoLast(): void {
    for (const [body, position] of this.last) body.setPosition(position);
  }

  /** Puts all that was shoved back where it stood. */
  revert(): void {
    for (const [body, origin] of this.origins) body.setPosition(origin);
  }

  /** Each body gives way once a stride, so the work grows with a heap's size and not with the paths through it. */
  private advance(
    bodies: RigidBody[],
    target: Vector3,
    options: SlideOptions,
    moved = new Set(bodies),
  ): RigidBody[] {
    for (;;) {
      const { blockedBy } = slideTo(bodies, target, options);
      const other = blockedBy.find((blocker) => blocker.type === 'dynamic' && !moved.has(blocker));
      if (!other) return blockedBy;
      const from = other.getPosition(new Vector3());
      if (!this.origins.has(other)) this.origins.set(other, from);
      if (!this.last.has(other)) this.last.set(other, from);
      const nearest = bodies
        .filter(({ sensor }) => !sensor)
        .map((body) => distanceBetween(body, other))
        .reduce((a, b) => (b.distance < a.distance ? b : a));
      const normal = new Vector3().copy(nearest.normal);
      const push = target.clone().sub(bodies[0].getPosition()).projectOnVector(normal);
      this.advance([other], push.add(from), options, moved.add(other));
    }
  }
}
