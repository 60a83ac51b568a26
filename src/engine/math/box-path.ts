import type { Aabb } from './aabb.js';
import type { Vec3 } from './vec3.js';

/** Where a path's vectors start among its numbers. */
const enum Path {
  /** The corner that leads, and the one that trails. */
  Front = 0,
  Back = 3,
  /** One over the direction. */
  Pace = 6,
  Size = 9,
}

/** A box that moves along a line, ready to be tested against many others by their slabs. A ray is a very small one. */
export class BoxPath {
  /** For speed, in one array: each number of a vector would be another trip to memory. */
  private readonly numbers = new Float64Array(Path.Size);
  /** Which of a box's six numbers is the side that is met first, on each axis. */
  private nearX = 0;
  private nearY = 1;
  private nearZ = 2;

  set({ min, max }: Aabb, direction: Vec3): void {
    const { numbers } = this;
    const x = (numbers[Path.Pace] = 1 / direction.x);
    const y = (numbers[Path.Pace + 1] = 1 / direction.y);
    const z = (numbers[Path.Pace + 2] = 1 / direction.z);
    numbers[Path.Front] = x < 0 ? min.x : max.x;
    numbers[Path.Front + 1] = y < 0 ? min.y : max.y;
    numbers[Path.Front + 2] = z < 0 ? min.z : max.z;
    numbers[Path.Back] = x < 0 ? max.x : min.x;
    numbers[Path.Back + 1] = y < 0 ? max.y : min.y;
    numbers[Path.Back + 2] = z < 0 ? max.z : min.z;
    this.nearX = x < 0 ? 3 : 0;
    this.nearY = y < 0 ? 4 : 1;
    this.nearZ = z < 0 ? 5 : 2;
  }

  /** How far it goes before it meets the box at `at`; NaN, which fails every comparison, if it never does. */
  entry(boxes: Float64Array, at: number): number {
    const { numbers, nearX, nearY, nearZ } = this;
    const enterX = (boxes[at + nearX] - numbers[Path.Front]) * numbers[Path.Pace];
    const enterY = (boxes[at + nearY] - numbers[Path.Front + 1]) * numbers[Path.Pace + 1];
    const enterZ = (boxes[at + nearZ] - numbers[Path.Front + 2]) * numbers[Path.Pace + 2];
    const exitX = (boxes[at + 3 - nearX] - numbers[Path.Back]) * numbers[Path.Pace];
    const exitY = (boxes[at + 5 - nearY] - numbers[Path.Back + 1]) * numbers[Path.Pace + 1];
    const exitZ = (boxes[at + 7 - nearZ] - numbers[Path.Back + 2]) * numbers[Path.Pace + 2];
    // A path that runs in the plane of a side gives 0 × ∞. These comparisons pass over that, as `Math.max` would not.
    let enter = enterX > 0 ? enterX : 0;
    if (enterY > enter) enter = enterY;
    if (enterZ > enter) enter = enterZ;
    // For speed: one branch, as each test alone is hard to predict.
    return +(exitX < enter) | +(exitY < enter) | +(exitZ < enter) | +(enter === Infinity) ? NaN : enter;
  }
}
