import { Vector3 } from 'three';
import { distanceBetween, slideTo, type RigidBody, type SlideOptions } from '../../engine/index.js';
import { worldOf } from '../../engine/world/bodies/body.js';

/** In metres. A longer stride would slide round an obstacle before pushing it. */
const STRIDE = 0.02;
const MOST_STRIDES = 64;

/**
 * Slides a body and shoves the dynamic bodies in its way, which shove those in theirs. Each of them slides too,
 * so unlike a kinematic body's push this works without a step, flings nothing and crushes nothing into a wall.
 */
export class Pusher {
  private readonly origins = new Map<RigidBody, Vector3>();

  /** Returns what would not give way. */
  slide(body: RigidBody, target: Vector3, options: SlideOptions): RigidBody[] {
    const longest = body.getPosition(new Vector3()).distanceTo(target) / MOST_STRIDES;
    const stride = Math.max(STRIDE * worldOf(body).unitsPerMeter, longest);
    for (let i = 0; i < MOST_STRIDES; i++) {
      const from = body.getPosition(new Vector3());
      if (from.distanceTo(target) <= stride) break;
      this.advance(body, target.clone().sub(from).setLength(stride).add(from), options);
      if (from.distanceTo(body.getPosition()) < stride / 100) break;
    }
    return this.advance(body, target, options);
  }

  /** Puts all that was shoved back where it stood. */
  revert(): void {
    for (const [body, origin] of this.origins) body.setPosition(origin);
  }

  /** Each body gives way once a stride, so the work grows with a heap's size and not with the paths through it. */
  private advance(
    body: RigidBody,
    target: Vector3,
    options: SlideOptions,
    moved = new Set([body]),
  ): RigidBody[] {
    for (;;) {
      const { blockedBy } = slideTo(body, target, options);
      const other = blockedBy.find((blocker) => blocker.type === 'dynamic' && !moved.has(blocker));
      if (!other) return blockedBy;
      const from = other.getPosition(new Vector3());
      if (!this.origins.has(other)) this.origins.set(other, from);
      const normal = new Vector3().copy(distanceBetween(body, other).normal);
      const push = target.clone().sub(body.getPosition()).projectOnVector(normal);
      this.advance(other, push.add(from), options, moved.add(other));
    }
  }
}
