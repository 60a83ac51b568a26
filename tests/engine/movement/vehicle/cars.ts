import { BoxGeometry, Quaternion, Vector3 } from 'three';
import {
  type BodyOptions,
  type PhysicsWorld,
  type RigidBody,
  type WheelOptions,
  type WorldOptions,
  box,
  createVehicle,
  createWorld,
  heightField,
  triangleMesh,
} from 'react-three-bodies/engine';
import { G, positionOf, turnOf } from '../../world/scenes.js';

export const RADIUS = 0.35;
export const WHEELBASE = 2.6;
/** How far the default springs sag, and the height of the chassis's centre on them. */
export const SAG = G / (2 * Math.PI * 1.5) ** 2;
export const RIDE = 0.7 - SAG;
/** The wheels' inertia adds this to the mass that a torque must move. */
export const WITH_WHEELS = 1.02;
export const ROLLING = 0.01;

/** A world with a road whose top passes through the origin. */
export function road(options?: WorldOptions, floorOptions?: Partial<BodyOptions>, tilt = new Quaternion()) {
  const world = createWorld(options);
  const unit = options?.unitsPerMeter ?? 1;
  const floor = world.createBody({
    type: 'fixed',
    shape: box([4000 * unit, unit, 4000 * unit]),
    position: new Vector3(0, -unit / 2, 0).applyQuaternion(tilt),
    quaternion: tilt,
    friction: 1,
    ...floorOptions,
  });
  return { world, floor };
}

export interface CarOptions extends Partial<BodyOptions> {
  /** Multiplies every length. */
  size?: number;
  wheel?: Partial<WheelOptions>;
  /** Each wheel's x and z. Those ahead of the centre are steered. */
  layout?: number[][];
  tilt?: Quaternion;
}

const FOUR_WHEELS = [-1.3, 1.3].flatMap((z) => [-0.8, 0.8].map((x) => [x, z]));

/** A car of 4 m and a tonne, with all wheels driven. It starts at its ride height. */
export function car(world: PhysicsWorld, options: CarOptions = {}) {
  const { size = 1, wheel, layout = FOUR_WHEELS, tilt = new Quaternion(), ...bodyOptions } = options;
  const body = world.createBody({
    shape: box([1.6 * size, 0.4 * size, 4 * size]),
    mass: 1000,
    position: new Vector3(0, RIDE * size, 0).applyQuaternion(tilt),
    quaternion: tilt,
    angularDamping: 0,
    ...bodyOptions,
  });
  const wheels = layout.map(([x, z]) => ({
    position: [x * size, -0.35 * size, z * size],
    radius: RADIUS * size,
    travel: 0.2 * size,
    steered: z < 0,
    driven: true,
    ...wheel,
  }));
  return { body, wheels, vehicle: createVehicle(body, { wheels }) };
}

export function block(
  world: PhysicsWorld,
  size: number[],
  position: number[],
  options?: Partial<BodyOptions>,
) {
  return world.createBody({ type: 'fixed', shape: box(size), position, friction: 1, ...options });
}

/** A square of triangles about the origin, `cells` on each side. */
export function terrain(side: number, cells: number, heightAt: (x: number, z: number) => number) {
  const points: number[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [x, z] = [(column / cells - 0.5) * side, (row / cells - 0.5) * side];
      const i = points.push(x, heightAt(x, z), z) / 3 - 1;
      if (row < cells && column < cells)
        indices.push(i, i + cells + 1, i + 1, i + 1, i + cells + 1, i + cells + 2);
    }
  }
  return triangleMesh(points, indices);
}

export const hillHeight = (x: number, z: number) => 1.5 * Math.sin(x / 7) * Math.cos(z / 6);

/** 128 m of rolling hills, with a point every metre. */
export function hills(kind: 'field' | 'mesh') {
  if (kind === 'mesh') return terrain(128, 128, hillHeight);
  const heights = Array.from({ length: 129 * 129 }, (_, i) =>
    hillHeight((i % 129) - 64, Math.floor(i / 129) - 64),
  );
  return heightField(heights, { columns: 129, size: [128, 128] });
}

export function meshOfBox(size: number[]) {
  const { attributes, index } = new BoxGeometry(...size);
  return triangleMesh(attributes.position.array, index!.array);
}

/** The largest of a measure, taken after each of some steps. */
export function peak(world: PhysicsWorld, steps: number, measure: () => number) {
  let most = -Infinity;
  for (let i = 0; i < steps; i++) {
    world.step();
    most = Math.max(most, measure());
  }
  return most;
}

/** How far a body strays in some steps from where it is now. */
export function drift(world: PhysicsWorld, steps: number, body: RigidBody) {
  const start = positionOf(body);
  return peak(world, steps, () => positionOf(body).distanceTo(start));
}

export const uprightness = (body: RigidBody) => new Vector3(0, 1, 0).applyQuaternion(turnOf(body)).y;

/** Where a body is in another's frame. */
export const placeOn = (body: RigidBody, carrier: RigidBody) =>
  positionOf(body).sub(positionOf(carrier)).applyQuaternion(turnOf(carrier).invert());
