import {
  box,
  capsule,
  cone,
  convexHull,
  cylinder,
  sphere,
  type HullShape,
  type PrimitiveShape,
} from 'react-three-bodies';
import {
  BoxGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  Euler,
  Quaternion,
  SphereGeometry,
  Vector3,
  type BufferGeometry,
} from 'three';

import { readPose } from '../../src/engine/math/input.js';
import { Transform } from '../../src/engine/math/transform.js';
import { hullGeometry } from '../../src/three/fit/hull-geometry.js';

export type Convex = PrimitiveShape | HullShape;
export type Kind = keyof typeof KINDS;

/** One of the two shapes under inspection, as a story's args give it. */
export interface Specimen {
  kind: Kind;
  position: [number, number, number];
  /** Euler angles, in radians. */
  rotation: [number, number, number];
}

/** Unit vectors on a spiral that covers the sphere evenly. */
export function spreadDirections(count: number): Vector3[] {
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  return Array.from({ length: count }, (_, i) =>
    new Vector3().setFromSphericalCoords(1, Math.acos(1 - (2 * i + 1) / count), i * goldenAngle),
  );
}

const gem = convexHull(spreadDirections(12).map((point) => point.multiply(new Vector3(0.95, 0.8, 0.8))));

export const KINDS = {
  box: { shape: box([1.4, 1, 1.1]), geometry: new BoxGeometry(1.4, 1, 1.1) },
  sphere: { shape: sphere(0.65), geometry: new SphereGeometry(0.65, 48, 24) },
  capsule: { shape: capsule(0.4, 1), geometry: new CapsuleGeometry(0.4, 1, 12, 32) },
  cylinder: { shape: cylinder(0.55, 1.3), geometry: new CylinderGeometry(0.55, 0.55, 1.3, 48) },
  cone: { shape: cone(0.7, 1.4), geometry: new ConeGeometry(0.7, 1.4, 48) },
  hull: { shape: gem, geometry: hullGeometry(gem) },
} satisfies Record<string, { shape: Convex; geometry: BufferGeometry }>;

/** Storybook's controls let any JSON be typed for a specimen. */
export function readSpecimen(name: string, specimen: Specimen): Specimen {
  if (!Object.hasOwn(KINDS, specimen?.kind))
    throw new TypeError(`${name}.kind must be one of ${Object.keys(KINDS).join(', ')}.`);
  for (const key of ['position', 'rotation'] as const) {
    const numbers = specimen[key];
    if (!Array.isArray(numbers) || numbers.length !== 3 || !numbers.every(Number.isFinite))
      throw new TypeError(`${name}.${key} must be a list of three numbers.`);
  }
  return specimen;
}

/** A specimen as the engine takes it. */
export interface Placed {
  shape: Convex;
  transform: Transform;
}

export const quaternionOf = ({ rotation }: Specimen): Quaternion =>
  new Quaternion().setFromEuler(new Euler(...rotation));

export function place(specimen: Specimen): Placed {
  const pose = { position: specimen.position, quaternion: quaternionOf(specimen) };
  return { shape: KINDS[specimen.kind].shape, transform: readPose('specimen', pose, new Transform()) };
}
