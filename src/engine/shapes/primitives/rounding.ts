/** What rounded boxes and cylinders share. Each is a smaller, sharp one grown by a convex radius. */
import { refuse } from '../../math/input.js';
import { Vec3 } from '../../math/vec3.js';
import { readSize } from '../limits.js';
import type { Ray } from '../ray.js';
import type { ConvexShape } from '../shape.js';

/** As a share of the radius: a core is never thinner, so that its faces have corners to tell apart. */
const THINNEST_CORE = 1e-10;
/** Only a ray that just grazes the surface takes more than a few steps, and each of those halves the error. */
const MAX_STEPS = 60;

/** Turns a point into the way to it from the core's nearest point. */
type WayFromCore = (shape: ConvexShape, point: Vec3) => Vec3;

const way = new Vec3();

/** A radius of at most `most`, which it may pass by rounding. */
export function readRounding(name: string, value: unknown, most: number, what: string): number {
  if (readSize(name, value, true) > most * (1 + 1e-12)) refuse(name, `at most ${what}, ${most}`, value);
  return Math.min(value as number, most);
}

/** The core's share of a half size. */
export function coreHalf(half: number, radius: number): number {
  return Math.max(half - radius, THINNEST_CORE * radius);
}

/**
 * For a prism from -half to half along t that is grown by r: its volume, and the integral of t² over it. Where it has
 * grown sideways by s, its section is area + perimeter × s + π s² (Steiner), and s² = r² − (|t| − half)² at the ends.
 */
export function grownPrism(area: number, perimeter: number, half: number, r: number): [number, number] {
  const { PI } = Math;
  const section = area + perimeter * r + PI * r * r;
  // The integrals of 1, u and u² over one end, where u = |t| − half.
  const end = r * (area + (perimeter * PI * r) / 4 + (2 * PI * r * r) / 3);
  const first = r * r * (area / 2 + (perimeter * r) / 3 + (PI * r * r) / 4);
  const second = r * r * r * (area / 3 + (perimeter * PI * r) / 16 + (2 * PI * r * r) / 15);
  return [
    2 * (section * half + end),
    2 * (half * half * ((section * half) / 3 + end) + 2 * half * first + second),
  ];
}

/** How far a point is beyond -half to half. */
export function beyond(value: number, half: number): number {
  return value > half ? value - half : value < -half ? value + half : 0;
}

/**
 * Moves one end of a ray's span in to the rounded surface, by Newton's method on the distance from the core. That is
 * convex along the ray, so no step goes too far, and once it stops falling the ray has missed.
 */
function closeIn(shape: ConvexShape, ray: Ray, wayFromCore: WayFromCore, isEntry: boolean): void {
  for (let step = 0; step < MAX_STEPS && ray.enter < Infinity; step++) {
    const from = isEntry ? ray.enter : ray.exit;
    const distance = wayFromCore(shape, way.copy(ray.origin).addScaled(ray.direction, from)).length();
    const gap = distance - shape.convexRadius;
    const slope = way.dot(ray.direction) / distance;
    if (isEntry && distance > 0) ray.normal.copy(way);
    const to = from - gap / slope;
    if (gap <= 0 || to === from) return;
    if (!(isEntry ? to > from && to <= ray.exit : to < from && to >= ray.enter)) {
      if (isEntry && gap > ray.tolerance) ray.enter = Infinity;
      return;
    }
    if (isEntry) ray.enter = to;
    else ray.exit = to;
  }
}

/** Finishes a ray that has been clipped to the sharp shape around a rounded one. */
export function hitRounded(shape: ConvexShape, ray: Ray, wayFromCore: WayFromCore): void {
  if (ray.isEmpty) return;
  closeIn(shape, ray, wayFromCore, true);
  // Only a ray that starts inside, or past it, needs to know where it leaves.
  if (ray.enter <= ray.insideUntil + ray.tolerance) closeIn(shape, ray, wayFromCore, false);
  ray.hitSpan();
}
