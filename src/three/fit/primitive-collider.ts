import type { Mesh, Object3D, Vector3 } from 'three';
import { box, capsule, cone, cylinder, halfSpace, type Shape, sphere } from '../../engine/index.js';
import { readNonNegative, refuse } from '../../engine/math/input.js';
import type { ColliderSource } from './collider-source.js';
import { scaledHull } from './hull-collider.js';
import { sameValue } from '../same-value.js';

/** A geometry's constructor arguments. */
export type GeometryArgs = readonly (number | boolean | undefined)[];

/** The exact shape of a geometry at a scale, or nothing if it is no longer a primitive. Defaults are three's. */
export type PrimitiveFit = (args: number[], scale: Vector3) => Shape | false;

/** With this many sides or fewer, a cylinder or cone is meant as a prism or pyramid. */
const PRISM_SIDES = 8;
/** A rounded box with more strips than this would have over 200,000 triangles. */
export const MAX_SMOOTHNESS = 64;
const TURN = 2 * Math.PI;
const { abs } = Math;

function sameSize(a: number, b: number): boolean {
  return abs(abs(a) - abs(b)) <= 1e-6 * abs(a);
}

function isEven({ x, y, z }: Vector3): boolean {
  return sameSize(x, y) && sameSize(x, z);
}

export const boxFromArgs: PrimitiveFit = ([width = 1, height = 1, depth = 1], { x, y, z }) =>
  box([width * abs(x), height * abs(y), depth * abs(z)]);

/** A radius that is too large for the box is as large as fits, as it is drawn. */
export const roundedBoxFromArgs: PrimitiveFit = (
  [width = 1, height = 1, depth = 1, radius, smoothness],
  scale,
) => {
  if (!(smoothness >= 0 && smoothness <= MAX_SMOOTHNESS))
    refuse('smoothness', `from 0 to ${MAX_SMOOTHNESS}`, smoothness);
  if (readNonNegative('radius', radius) === 0) return boxFromArgs([width, height, depth], scale);
  if (!isEven(scale)) return false;
  const size = [width, height, depth].map((side) => side * abs(scale.x));
  return box(size, { radius: Math.min(radius * abs(scale.x), Math.min(...size) / 2) });
};

export const sphereFromArgs: PrimitiveFit = (
  [radius = 1, , , , around = TURN, top = 0, down = Math.PI],
  scale,
) => isEven(scale) && around >= TURN && top <= 0 && down >= Math.PI && sphere(radius * abs(scale.x));

export const capsuleFromArgs: PrimitiveFit = ([radius = 1, length = 1], scale) =>
  isEven(scale) && capsule(radius * abs(scale.x), length * abs(scale.x));

export const cylinderFromArgs: PrimitiveFit = (
  [top = 1, bottom = 1, height = 1, sides = 32, , , , around = TURN],
  { x, y, z },
) => {
  if (!sameSize(x, z) || sides <= PRISM_SIDES || around < TURN) return false;
  const [low, high] = y > 0 ? [bottom, top] : [top, bottom];
  return high === 0
    ? cone(low * abs(x), height * abs(y))
    : cylinder(low * abs(x), height * abs(y), { radiusTop: high * abs(x) });
};

export const coneFromArgs: PrimitiveFit = ([radius = 1, ...rest], scale) =>
  cylinderFromArgs([0, radius, ...rest], scale);

export const planeFromArgs: PrimitiveFit = ([width = 1, height = 1], scale) =>
  scaledHull(
    [-width, -height, 0, width, -height, 0, width, height, 0, -width, height, 0].map((n) => n / 2),
    scale,
  );

export const halfSpaceFromArgs: PrimitiveFit = (_, { z }) =>
  z > 0 ? halfSpace() : refuse('The z scale of an infinite plane', 'above 0 (turn it over instead)', z);

/** A run of equal components shares one shape. */
let latest: { inputs: unknown[]; shape: Shape } | undefined;

/** A primitive's collider. One that is squashed, cut open or has few sides gets the hull of what is drawn. */
export function primitiveCollider(fit: PrimitiveFit, args: GeometryArgs): ColliderSource {
  if (!Array.isArray(args)) refuse('args', 'an array', args);
  return {
    inputs: [fit, ...args],
    fit(mesh: Object3D, scale: Vector3): Shape {
      const inputs = [fit, scale.x, scale.y, scale.z, ...args];
      if (!latest || !sameValue(inputs, latest.inputs)) {
        const shape =
          fit(args as number[], scale) ||
          scaledHull((mesh as Mesh).geometry.attributes.position.array, scale);
        latest = { inputs, shape };
      }
      return latest.shape;
    },
  };
}
