import type { Aabb } from '../../math/aabb.js';
import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { MIN_ALIGNMENT, type Feature } from './feature.js';
import type { Collision } from './manifold.js';

const COS_30 = 0.8660254037844386;
/** The cosines of a cap's twelve corners. The sines are the same, nine places on. */
const CAP = [1, COS_30, 0.5, 0, -0.5, -COS_30, -1, -COS_30, -0.5, 0, 0.5, COS_30];
/** Under this share of the slop, a cap's tilt moves no corner, so a standing cylinder keeps its points. */
const LEVEL_CAP = 0.3;

const point = new Vec3();
const reach = new Vec3();

/** All that only cylinders and cones need. The engine reaches it through their `rim`. */
export class RimAlgorithms {
  /** @internal */
  support({ bounds, bottomRadius, topRadius }: ConvexShape, { x, y, z }: Vec3, out: Vec3): number {
    const outwards = Math.sqrt(x * x + z * z);
    const isTop = 2 * y * bounds.max.y + outwards * (topRadius - bottomRadius) > 0;
    const factor = outwards > 0 ? (isTop ? topRadius : bottomRadius) / outwards : 0;
    out.set(x * factor, isTop ? bounds.max.y : bounds.min.y, z * factor);
    return isTop ? 1 : 0;
  }

  boundsOf(shape: ConvexShape, t: Transform, out: Aabb): Aabb {
    // How far a unit disc across the axis reaches along x, y and z.
    reach.x = Math.sqrt(t.xx * t.xx + t.xz * t.xz);
    reach.y = Math.sqrt(t.yx * t.yx + t.yz * t.yz);
    reach.z = Math.sqrt(t.zx * t.zx + t.zz * t.zz);
    out.clear();
    for (let end = 0; end < 2; end++) {
      const radius = end ? shape.topRadius : shape.bottomRadius;
      t.apply(point, point.load(shape.core.vertices, 3 * end));
      out.include(point.addScaled(reach, radius)).include(point.addScaled(reach, -2 * radius));
    }
    return out;
  }

  /** @internal */
  chooseCap(feature: Feature, { bounds, bottomRadius, topRadius }: ConvexShape): void {
    const { x, y, z } = feature.direction;
    const height = 2 * bounds.max.y;
    const taper = bottomRadius - topRadius;
    const sideAlignment =
      (Math.sqrt(x * x + z * z) * height + y * taper) / Math.sqrt(height * height + taper * taper);
    feature.isPolygon =
      (y > 0 ? topRadius : bottomRadius) > 0 && Math.abs(y) > Math.max(sideAlignment, MIN_ALIGNMENT);
    feature.normal.set(0, Math.sign(y), 0);
  }

  /** @internal The true line along the side; or the cap as a polygon, one corner of which is the rim's true extreme. */
  gather(
    feature: Feature,
    { bounds, bottomRadius, topRadius }: ConvexShape,
    frame: Transform,
    { slop }: Collision,
  ): void {
    const { corners, direction } = feature;
    const tilt = Math.sqrt(direction.x * direction.x + direction.z * direction.z);
    const outX = tilt > 0 ? direction.x / tilt : 1;
    const outZ = tilt > 0 ? direction.z / tilt : 0;
    if (!feature.isPolygon) {
      feature.addCorner(corners, point.set(outX * bottomRadius, bounds.min.y, outZ * bottomRadius), 0, frame);
      feature.addCorner(corners, point.set(outX * topRadius, bounds.max.y, outZ * topRadius), 1, frame);
      return;
    }
    const up = feature.normal.y;
    const radius = up > 0 ? topRadius : bottomRadius;
    let isPlaced = tilt * radius < LEVEL_CAP * slop;
    for (let i = 0; i < 12; i++) {
      point.set(CAP[i], 0, -up * CAP[(i + 9) % 12]);
      // The cosine of just over half the angle between corners.
      if (!isPlaced && point.x * outX + point.z * outZ > 0.965) {
        point.set(outX, 0, outZ);
        isPlaced = true;
      }
      point.scale(radius).y = up * bounds.max.y;
      feature.addCorner(corners, point, 2 + i, frame);
    }
  }
}
