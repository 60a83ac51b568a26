/** Cylinders and cones. Both are frustums: two discs on the y axis, of which one may have no size. */
import { readOptions, refuse } from '../../math/input.js';
import { Vec3 } from '../../math/vec3.js';
import { convexShape } from '../convex-shape.js';
import { MIN_ALIGNMENT } from '../feature.js';
import { readSize } from '../limits.js';
import type { ConvexOperations } from '../operation-types.js';
import { outlineRevolved } from '../outline.js';
import type { ConvexShape, PrimitiveShape } from '../shape.js';
import { capsule } from './capsule.js';
import { centredBounds, segmentCore, sharing, uprightMass } from './common.js';
import { beyond, coreHalf, grownPrism, hitRounded, readRounding } from './rounding.js';

const COS_30 = 0.8660254037844386;
/** For contacts, a cap is a polygon of twelve corners. These are their cosines; the sines are nine places on. */
const CAP = [1, COS_30, 0.5, 0, -0.5, -COS_30, -1, -COS_30, -0.5, 0, 0.5, COS_30];
/** The cosine of just over half the angle between two corners. */
const NEAREST_CORNER = 0.965;
/** A cap whose rim dips by less than this share of the slop counts as level, so a standing can keeps its points. */
const LEVEL_CAP = 0.3;

const point = new Vec3();
const reach = new Vec3();

const makeFrustum = /* @__PURE__ */ sharing(
  (kind: 'cylinder' | 'cone', bottom: number, top: number, height: number) => {
    const [bb, bt, tt] = [bottom * bottom, bottom * top, top * top];
    const section = bb + bt + tt;
    const volume = (Math.PI * height * section) / 3;
    const centerY = (height * (tt - bb)) / (4 * section);
    const along = (0.3 * (bb * bb + bt * section + tt * tt)) / section;
    const across =
      along / 2 + (height * height * (2 * bb + bt + 2 * tt)) / (20 * section) - centerY * centerY;
    const [below, above] = [height / 2 + centerY, height / 2 - centerY];
    const widest = Math.max(bottom, top);
    const slant = Math.sqrt(height * height + (bottom - top) * (bottom - top));
    return convexShape(kind, {
      volume,
      mass: uprightMass(volume, across, along, across, centerY),
      bounds: centredBounds(widest, height / 2, widest),
      innerRadius: Math.min(height / 2, widest * (height / slant)),
      outerRadius: Math.sqrt(Math.max(bb + below * below, tt + above * above)),
      core: segmentCore(height / 2),
      bottomRadius: bottom,
      topRadius: top,
    });
  },
);

const makeRounded = /* @__PURE__ */ sharing((radius: number, height: number, r: number) => {
  const { PI } = Math;
  const [core, half] = [radius - r, coreHalf(height / 2, r)];
  const [volume, yy] = grownPrism(PI * core * core, 2 * PI * core, half, r);
  // A disc of radius ρ has a moment of π ρ⁴ / 2. This is the integral of ρ⁴ over one rounded end.
  const end =
    r *
    (core * (core * (core * (core + PI * r) + 4 * r * r) + 0.75 * PI * r * r * r) + (8 * r * r * r * r) / 15);
  const along = (PI * (half * radius * radius * radius * radius + end)) / volume;
  const across = along / 2 + yy / volume;
  return convexShape('roundedCylinder', {
    volume,
    mass: uprightMass(volume, across, along, across),
    bounds: centredBounds(radius, height / 2, radius),
    innerRadius: Math.min(radius, height / 2),
    outerRadius: Math.sqrt(core * core + half * half) + r,
    convexRadius: r,
    core: segmentCore(half),
    bottomRadius: core,
    topRadius: core,
  });
});

/** The options of `cylinder`. */
export interface CylinderOptions {
  /** The radius of the upper end, in world units. One end's radius may be 0. Default: that of the lower end. */
  radiusTop?: number;
  /** Rounds both rims, within the size. Up to the radius and half the height, and not with a taper. Default: 0. */
  edgeRadius?: number;
}

/** A truly round cylinder along Y, in world units, with the origin halfway up. */
export function cylinder(radius: number, height: number, options: CylinderOptions = {}): PrimitiveShape {
  const { radiusTop = radius, edgeRadius = 0 } = readOptions('cylinder options', options, [
    'radiusTop',
    'edgeRadius',
  ]);
  readSize('cylinder radius', radius, radiusTop > 0);
  readSize('cylinder radiusTop', radiusTop, true);
  const most = Math.min(radius, readSize('cylinder height', height) / 2);
  if (edgeRadius && radiusTop !== radius)
    refuse('cylinder edgeRadius', '0 where radiusTop differs from the radius', edgeRadius);
  const rounding = readRounding('cylinder edgeRadius', edgeRadius, most, 'the radius and half the height');
  if (rounding === 0) return makeFrustum('cylinder', radius, radiusTop, height);
  return rounding === radius ? capsule(radius, height - 2 * radius) : makeRounded(radius, height, rounding);
}

/** A truly round cone with its tip up, in world units, with the origin halfway up. */
export function cone(radius: number, height: number): PrimitiveShape {
  return makeFrustum('cone', readSize('cone radius', radius), 0, readSize('cone height', height));
}

function wayFromCore({ core, topRadius }: ConvexShape, to: Vec3): Vec3 {
  const outwards = Math.sqrt(to.x * to.x + to.z * to.z);
  const share = outwards > topRadius ? 1 - topRadius / outwards : 0;
  return to.set(to.x * share, beyond(to.y, core.vertices[4]), to.z * share);
}

/** @internal A rounded cylinder is a smaller frustum with a convex radius. */
export const FRUSTUM: ConvexOperations = {
  isCurved: true,
  isAxisymmetric: true,
  outline: outlineRevolved,

  bounds(shape, t, out) {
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
    return out.grow(shape.convexRadius);
  },

  castRay(shape, ray) {
    const { bounds, bottomRadius, topRadius, convexRadius } = shape;
    ray.reset().clipFrustum(bounds.max.y, bottomRadius + convexRadius, topRadius + convexRadius);
    if (convexRadius > 0) hitRounded(shape, ray, wayFromCore);
    else ray.hitSpan();
  },

  support({ core, bottomRadius, topRadius }, { x, y, z }, out) {
    const half = core.vertices[4];
    const outwards = Math.sqrt(x * x + z * z);
    const isTop = 2 * y * half + outwards * (topRadius - bottomRadius) > 0;
    const factor = outwards > 0 ? (isTop ? topRadius : bottomRadius) / outwards : 0;
    out.set(x * factor, isTop ? half : -half, z * factor);
    return isTop ? 1 : 0;
  },

  /** A cap, if that faces the contact more squarely than the side does. */
  chooseFace({ bounds, bottomRadius, topRadius }, feature) {
    const { x, y, z } = feature.direction;
    const height = 2 * bounds.max.y;
    const taper = bottomRadius - topRadius;
    const sideAlignment =
      (Math.sqrt(x * x + z * z) * height + y * taper) / Math.sqrt(height * height + taper * taper);
    feature.isPolygon =
      (y > 0 ? topRadius : bottomRadius) > 0 && Math.abs(y) > Math.max(sideAlignment, MIN_ALIGNMENT);
    feature.normal.set(0, Math.sign(y), 0);
  },

  /** The true line along the side, so that it rolls smoothly; or a cap, with one corner on the rim's lowest point. */
  addCorners({ core, bottomRadius, topRadius }, feature) {
    const half = core.vertices[4];
    const { direction } = feature;
    const tilt = Math.sqrt(direction.x * direction.x + direction.z * direction.z);
    const outX = tilt > 0 ? direction.x / tilt : 1;
    const outZ = tilt > 0 ? direction.z / tilt : 0;
    if (!feature.isPolygon) {
      feature.addCorner(point.set(outX * bottomRadius, -half, outZ * bottomRadius), 0);
      feature.addCorner(point.set(outX * topRadius, half, outZ * topRadius), 1);
      return;
    }
    const up = feature.normal.y;
    const radius = up > 0 ? topRadius : bottomRadius;
    let isPlaced = tilt * radius < LEVEL_CAP * feature.slop;
    for (let i = 0; i < 12; i++) {
      point.set(CAP[i], 0, -up * CAP[(i + 9) % 12]);
      if (!isPlaced && point.x * outX + point.z * outZ > NEAREST_CORNER) {
        point.set(outX, 0, outZ);
        isPlaced = true;
      }
      point.scale(radius).y = up * half;
      feature.addCorner(point, 2 + i);
    }
  },
};
