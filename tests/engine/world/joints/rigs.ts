/** Mechanisms for the tests of joints, and measures of them that do not come from the solver. */
import { Quaternion, Vector3 } from 'three';
import {
  type BodyOptions,
  type JointOptions,
  type PhysicsWorld,
  type RigidBody,
  box,
  capsule,
  sphere,
} from 'react-three-bodies/engine';
import { G, about, pointOn, positionOf, spinOf, turnOf, velocityOf } from '../scenes.js';

export const X = [1, 0, 0];
export const Y = [0, 1, 0];
export const Z = [0, 0, 1];

export const range = (count: number) => Array.from({ length: count }, (_, i) => i);

/** The most that `measure` gives after any of the next steps. */
export function peak(world: PhysicsWorld, steps: number, measure: () => number) {
  return Math.max(...range(steps).map(() => (world.step(), measure())));
}

export const topSpeed = (bodies: readonly RigidBody[]) =>
  Math.max(...bodies.map((body) => velocityOf(body).length()));

export function localPoint(body: RigidBody | undefined, point: Vector3) {
  if (!body) return point.toArray();
  return point.clone().sub(positionOf(body)).applyQuaternion(turnOf(body).invert()).toArray();
}

/** Joins at a point in world space, and returns a measure of how far the joint has opened. */
export function joinAt(world: PhysicsWorld, point: number[], options: JointOptions) {
  const { a, b } = options;
  const [onA, onB] = [a, b].map((body) => localPoint(body, new Vector3(...point)));
  world.createJoint({ ...options, anchor: onA });
  return () => pointOn(a, onA).distanceTo(b ? pointOn(b, onB) : new Vector3(...onB));
}

export const widest = (gaps: (() => number)[]) => () => Math.max(...gaps.map((gap) => gap()));

/** Kinetic and potential. */
export function energyOf(bodies: readonly RigidBody[]) {
  return bodies.reduce((sum, body) => {
    const { center, moments, axes } = body.shape.mass;
    const principal = turnOf(body).multiply(new Quaternion(axes.x, axes.y, axes.z, axes.w));
    const spin = spinOf(body).applyQuaternion(principal.invert());
    const height = pointOn(body, [center.x, center.y, center.z]).y;
    const turning = spin.multiply(spin).dot(moments);
    return sum + body.mass * (G * height + (velocityOf(body).lengthSq() + turning) / 2);
  }, 0);
}

interface ChainOptions {
  count: number;
  length: number;
  /** Of the last link. The others weigh 1. */
  weight?: number;
  from?: number[];
  isHeld?: boolean;
  /** In which the joints are made. */
  order?: number[];
  link?: Partial<BodyOptions>;
}

/** Links on ball joints, laid out along x. */
export function chain(world: PhysicsWorld, options: ChainOptions) {
  const { count, length, weight = 1, from: [x, y, z] = [0, 0, 0], isHeld = true } = options;
  const shape = box([length, length / 5, length / 5]);
  const links = range(count).map((i) =>
    world.createBody({
      shape,
      mass: i === count - 1 ? weight : 1,
      position: [x + (i + 0.5) * length, y, z],
      ...options.link,
    }),
  );
  const gaps = (options.order ?? range(count))
    .filter((i) => i > 0 || isHeld)
    .map((i) => joinAt(world, [x + i * length, y, z], { type: 'ball', a: links[i], b: links[i - 1] }));
  return { links, gap: widest(gaps) };
}

/** A level square of knots, hung by its corners. */
export function net(world: PhysicsWorld, side: number, type: 'ball' | 'rope' | 'rod', spacing = 0.1) {
  const place = (i: number) => [(i % side) * spacing, 0, Math.floor(i / side) * spacing];
  const shape = sphere(0.3 * spacing);
  const knots = range(side * side).map((i) => world.createBody({ shape, mass: 0.05, position: place(i) }));
  const tie = (a: RigidBody, b: RigidBody, anchor: number[]) =>
    world.createJoint(type === 'ball' ? { type, a, b, anchor } : { type, a, b });
  knots.forEach((a, i) => {
    if (i % side > 0) tie(a, knots[i - 1], [-spacing / 2, 0, 0]);
    if (i >= side) tie(a, knots[i - side], [0, 0, -spacing / 2]);
  });
  for (const i of [0, side - 1, side * (side - 1), side * side - 1])
    world.createJoint({ type: 'ball', a: knots[i] });
  return knots;
}

/** A standing adult, with arms out. The first part is the hips. */
export function ragdoll(world: PhysicsWorld, [x, y, z]: number[], linearVelocity = [0, 0, 0]) {
  const parts: RigidBody[] = [];
  const gaps: (() => number)[] = [];
  const part = (shape: BodyOptions['shape'], across: number, up: number, lean = 0) => {
    const pose = { position: [x + across, y + up, z], quaternion: about(Z, lean) };
    parts.push(world.createBody({ shape, density: 1000, linearVelocity, ...pose }));
    return parts.at(-1)!;
  };
  const join = (across: number, up: number, options: JointOptions) =>
    gaps.push(joinAt(world, [x + across, y + up, z], options));
  const twist = [-0.4, 0.4];
  const hips = part(box([0.3, 0.18, 0.18]), 0, 1);
  const chest = part(box([0.34, 0.36, 0.2]), 0, 1.3);
  join(0, 1.1, { type: 'ball', a: hips, b: chest, swing: 0.5, twist });
  join(0, 1.5, { type: 'ball', a: chest, b: part(sphere(0.11), 0, 1.63), swing: 0.6, twist });
  for (const side of [-1, 1]) {
    const arm = part(capsule(0.045, 0.18), side * 0.33, 1.42, Math.PI / 2);
    const forearm = part(capsule(0.04, 0.2), side * 0.62, 1.42, Math.PI / 2);
    const thigh = part(capsule(0.065, 0.28), side * 0.09, 0.69);
    const shin = part(capsule(0.05, 0.32), side * 0.09, 0.25);
    join(side * 0.19, 1.42, { type: 'ball', a: chest, b: arm, axis: [side, 0, 0], swing: 1.4, twist });
    join(side * 0.47, 1.42, { type: 'hinge', a: arm, b: forearm, axis: Z, limits: [0, 2.3] });
    join(side * 0.09, 0.9, { type: 'ball', a: hips, b: thigh, axis: [0, -1, 0], swing: 1, twist });
    join(side * 0.09, 0.47, { type: 'hinge', a: thigh, b: shin, axis: X, limits: [0, 2.3] });
  }
  return { parts, gap: widest(gaps) };
}
