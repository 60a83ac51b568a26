import { PairSearch } from '../../collision/distance/pair-search.js';
import { partDistance } from '../../collision/distance/part-distance.js';
import { Separation } from '../../collision/separation.js';
import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import { STEEPEST } from './ground-cast.js';

const candidate = new Separation();

/** Finds a wheel's deepest overlap with a surface that is not ground. */
export class WallSearch extends PairSearch {
  /** Down the suspension. */
  readonly down = new Vec3();
  /** Whether the body is no ground, whichever way it faces. */
  isAllWall = false;
  readonly hit = new Separation();

  /** Says whether it found one whose distance is below `limit`, which it then lowers. */
  run(wheel: Shape, at: Transform, shape: Shape, place: Transform): boolean {
    const { limit } = this;
    this.search(wheel, at, shape, place);
    return this.limit < limit;
  }

  protected visit(): void {
    if (!partDistance(this.a, this.b, candidate, this.limit)) return;
    // A height field never pushes a wheel farther under.
    if (this.b.shape.kind === 'heightField' && candidate.normal.dot(this.b.normal) > 0) return;
    if (this.isAllWall || candidate.normal.dot(this.down) < STEEPEST)
      this.limit = this.hit.copy(candidate).distance;
  }
}
