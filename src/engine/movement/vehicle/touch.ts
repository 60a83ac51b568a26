import { Vec3 } from '../../math/vec3.js';
import type { BodyHandle } from '../../world/handles.js';

function link(body: BodyHandle, other: BodyHandle): void {
  const links = (body.wheelLinks ??= []);
  let at = links.length;
  for (; at > 0 && links[at - 1].serial > other.serial; at--) links[at] = links[at - 1];
  links[at] = other;
}

function unlink(body: BodyHandle, other: BodyHandle): void {
  const links = body.wheelLinks!;
  links.copyWithin(links.lastIndexOf(other), links.lastIndexOf(other) + 1).pop();
}

/** Where a wheel meets a body, or is about to. */
export class Touch {
  body: BodyHandle | null = null;
  /** The `Leaf.index` of the body's part. */
  part = 0;
  /** In world space. The normal points from the body to the wheel. */
  readonly point = new Vec3();
  readonly normal = new Vec3();
  /** For the ground, how far it presses the suspension in, which is negative above it. For a wall, the overlap. */
  depth = 0;

  /** Copies all but the body. */
  place({ part, point, normal, depth }: Touch): void {
    this.part = part;
    this.point.copy(point);
    this.normal.copy(normal);
    this.depth = depth;
  }

  /** Takes another body, and keeps the `wheelLinks` of both ends true. */
  moveTo(chassis: BodyHandle, body: BodyHandle | null): void {
    if (body === this.body) return;
    if (this.body) {
      unlink(chassis, this.body);
      unlink(this.body, chassis);
    }
    this.body = body;
    if (!body) return;
    link(chassis, body);
    link(body, chassis);
  }
}
