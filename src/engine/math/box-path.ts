import type { Aabb } from './aabb.js';
import { Vec3 } from './vec3.js';

/** A box that moves along a line, ready to be tested against many others by their slabs. A ray is a very small one. */
export class BoxPath {
  /** The corner that leads, and the one that trails. */
  private readonly front = new Vec3();
  private readonly back = new Vec3();
  /** One over the direction. */
  private readonly pace = new Vec3();
  /** Which of a box's six numbers is the side that is met first, on each axis. */
  private nearX = 0;
  private nearY = 1;
  private nearZ = 2;

  set({ min, max }: Aabb, direction: Vec3): void {
    const { x, y, z } = this.pace.set(1 / direction.x, 1 / direction.y, 1 / direction.z);
    this.front.set(x < 0 ? min.x : max.x, y < 0 ? min.y : max.y, z < 0 ? min.z : max.z);
    this.back.set(x < 0 ? max.x : min.x, y < 0 ? max.y : min.y, z < 0 ? max.z : min.z);
    this.nearX = x < 0 ? 3 : 0;
    this.nearY = y < 0 ? 4 : 1;
    this.nearZ = z < 0 ? 5 : 2;
  }

  /** How far it goes before it meets the box at `at`; NaN, which fails every comparison, if it never does. */
  entry(boxes: Float64Array, at: number): number {
    const { front, back, pace, nearX, nearY, nearZ } = this;
    const enterX = (boxes[at + nearX] - front.x) * pace.x;
    const enterY = (boxes[at + nearY] - front.y) * pace.y;
    const enterZ = (boxes[at + nearZ] - front.z) * pace.z;
    const exitX = (boxes[at + 3 - nearX] - back.x) * pace.x;
    const exitY = (boxes[at + 5 - nearY] - back.y) * pace.y;
    const exitZ = (boxes[at + 7 - nearZ] - back.z) * pace.z;
    // A path that runs in the plane of a side gives 0 × ∞. These comparisons pass over that, as `Math.max` would not.
    let enter = enterX > 0 ? enterX : 0;
    if (enterY > enter) enter = enterY;
    if (enterZ > enter) enter = enterZ;
    return exitX < enter || exitY < enter || exitZ < enter || enter === Infinity ? NaN : enter;
  }
}
