import { Vec3, type Vector } from '../../math/vec3.js';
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

/** A touch as plain data. A snapshot names a body by its handle, and a save by a number. */
export interface TouchState<Name> {
  readonly body: Name | null;
  readonly part: number;
  readonly point: Vector;
  readonly normal: Vector;
  readonly depth: number;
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

  getState<Name>(nameOf: (body: BodyHandle) => Name): TouchState<Name> {
    const { body, part, point, normal, depth } = this;
    return { body: body && nameOf(body), part, point: point.export(), normal: normal.export(), depth };
  }

  setState<Name>(chassis: BodyHandle, state: TouchState<Name>, bodyOf: (name: Name) => BodyHandle): void {
    this.part = state.part;
    this.point.copy(state.point);
    this.normal.copy(state.normal);
    this.depth = state.depth;
    this.moveTo(chassis, state.body === null ? null : bodyOf(state.body));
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
