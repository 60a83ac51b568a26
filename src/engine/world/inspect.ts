/** A look inside the world, for the overlay, the bindings and tests. */
import { Box } from '../broadphase/tree-nodes.js';
import { walkInnerNodes } from '../broadphase/tree-walks.js';
import type { Aabb } from '../math/aabb.js';
import type { Vec3 } from '../math/vec3.js';
import { Freedom, Role } from '../solver/joint-layout.js';
import type { RigidBody } from './bodies/body-types.js';
import type { Body } from './bodies/body.js';
import { ContactFlag, ContactInt } from './fields.js';
import type { Hold } from './joints/grab-types.js';
import type { Grab } from './joints/grab.js';
import type { Frame } from './joints/joint-rows.js';
import type { PhysicsJoint } from './joints/joint-types.js';
import type { Joint } from './joints/joint.js';
import { leafOf, treeOf } from './rows.js';
import type { Simulation } from './simulation.js';

/** The fattened box that the broadphase holds for a body. */
export function readFatBounds(body: RigidBody, out: Aabb): Aabb {
  const { world, id, removed, enabled } = body as Body;
  return removed || !enabled
    ? out.clear()
    : out.load(treeOf(world, id).nodes.reals, leafOf(world, id) * Box.Size);
}

/** A joint's anchors and its axis, in world space. */
export function readJointFrame(joint: PhysicsJoint, anchorA: Vec3, anchorB: Vec3, axis: Vec3): void {
  const [from, to] = (joint as Joint).placeFrames();
  anchorA.copy((joint.b ? from : to).position);
  anchorB.copy((joint.b ? to : from).position);
  from.quaternion.rotate(axis.set(1, 0, 0));
}

/** A joint's frames in world space: the one that its limits are fixed in, and the one that they stop. Their x is the axis. */
export function placeJointFrames(joint: PhysicsJoint): [base: Frame, moving: Frame] {
  return (joint as Joint).placeFrames();
}

const LIMITED_FREEDOMS = {
  turn: Freedom.Twist,
  swing: Freedom.Swing,
  travel: Freedom.AlongX,
  distance: Freedom.Distance,
};

/** The range that a joint allows a motion, unless that is free or locked. Either end may be infinite. */
export function limitOf(
  joint: PhysicsJoint,
  motion: keyof typeof LIMITED_FREEDOMS,
): { readonly low: number; readonly high: number } | undefined {
  const { rows } = (joint as Joint).settings.structure;
  return rows.find(({ freedom, role }) => freedom === LIMITED_FREEDOMS[motion] && role === Role.Limit);
}

/** Whether a joint left its world by breaking. It keeps the load that broke it. */
export function hasBroken(joint: PhysicsJoint): boolean {
  const { breakForce, breakTorque } = (joint as Joint).settings;
  return joint.removed && (joint.force > breakForce || joint.torque > breakTorque);
}

/** Whether a hold has ended: by its `release`, with its body, or as the world went back in time. */
export function isReleased(hold: Hold): boolean {
  return (hold as Grab).removed;
}

export function visitPairs(world: Simulation, visit: (a: RigidBody, b: RigidBody) => void): void {
  const { contacts, handles } = world;
  const { ints, end } = contacts;
  for (let at = 0; at < end * ContactInt.Size; at += ContactInt.Size) {
    if (!(ints[at + ContactInt.Flags] & ContactFlag.Kind)) continue;
    visit(handles[ints[at + ContactInt.Body]], handles[ints[at + ContactInt.Body + 1]]);
  }
}

/** Visits both trees' inner nodes. `bounds` is reused. */
export function visitTree(world: Simulation, visit: (bounds: Aabb, depth: number) => void): void {
  const { fixedTree, movingTree } = world;
  walkInnerNodes(fixedTree, visit);
  walkInnerNodes(movingTree, visit);
}
