import { Vec3 } from '../../math/vec3.js';
import { Firmness } from './piece.js';

/** The squared sine under which two planes, or a plane and a line, count as parallel. */
const PARALLEL = 1e-12;

const along = new Vec3();
const crease = new Vec3();

/** Allows the offsets x with `normal` · x ≥ `offset`. */
class Plane {
  readonly normal = new Vec3();
  offset = 0;
  firmness = Firmness.Fixed;
}

/** The planes that a move has run into. */
export class Planes {
  /** The first `count` are in use. */
  readonly list: Plane[] = [];
  count = 0;
  /** A length that is mere rounding. */
  noise = 0;

  add(normal: Vec3, offset: number, firmness: Firmness): void {
    const plane = (this.list[this.count++] ??= new Plane());
    plane.normal.copy(normal);
    plane.offset = offset;
    plane.firmness = firmness;
  }

  /** Drops the planes of one firmness. Fixed ones only stop asking for more room than there is at `from`. */
  giveUp(firmness: Firmness, from: Vec3): void {
    for (let i = 0; i < this.count; i++) {
      const plane = this.list[i];
      if (plane.firmness !== firmness) continue;
      plane.offset = Math.min(plane.offset, firmness === Firmness.Fixed ? plane.normal.dot(from) : -Infinity);
    }
  }

  /**
   * Finds the allowed offset that is nearest to `target`, and returns whether there is one. Seidel's method: if the
   * answer for the planes so far is behind the next, the new answer lies in that one.
   */
  project(target: Vec3, out: Vec3): boolean {
    const { list, noise } = this;
    out.copy(target);
    for (let i = 0; i < this.count; i++) {
      const first = list[i];
      if (first.offset - first.normal.dot(out) <= noise) continue;
      out.copy(target).addScaled(first.normal, first.offset - first.normal.dot(target));
      if (!this.projectWithin(i, target, out)) return false;
    }
    return true;
  }

  /** `out` starts as the target's foot in the plane `index`, and stays in that plane. */
  private projectWithin(index: number, target: Vec3, out: Vec3): boolean {
    const { list, noise } = this;
    const first = list[index];
    for (let j = 0; j < index; j++) {
      const second = list[j];
      if (second.offset - second.normal.dot(out) <= noise) continue;
      along.copy(second.normal).addScaled(first.normal, -first.normal.dot(second.normal));
      if (along.lengthSquared() < PARALLEL) return false;
      out.copy(target).addScaled(first.normal, first.offset - first.normal.dot(target));
      out.addScaled(along, (second.offset - second.normal.dot(out)) / along.lengthSquared());
      crease.cross(first.normal, second.normal).normalize();
      let low = -Infinity;
      let high = Infinity;
      for (let k = 0; k < j; k++) {
        const missing = list[k].offset - list[k].normal.dot(out);
        const rate = list[k].normal.dot(crease);
        if (rate * rate < PARALLEL) {
          if (missing > noise) return false;
        } else if (rate > 0) low = Math.max(low, missing / rate);
        else high = Math.min(high, missing / rate);
      }
      if (low > high + noise) return false;
      out.addScaled(crease, Math.min(Math.max(0, low), high));
    }
    return true;
  }
}
