/** A look inside the world, for the overlay and for tests. */
import { Box } from '../broadphase/tree-nodes.js';
import { walkInnerNodes } from '../broadphase/tree-walks.js';
import type { Aabb } from '../math/aabb.js';
import type { Vec3 } from '../math/vec3.js';
import type { RigidBody } from './bodies/body-types.js';
import type { Body } from './bodies/body.js';
import { ContactFlag, ContactInt } from './fields.js';
import type { PhysicsJoint } from './joints/joint-types.js';
import type { Joint } from './joints/joint.js';
import { leafOf, treeOf } from './rows.js';
import type { Simulation } from './simulation.js';

/** The fattened box that the broadphase holds for a body. */
export function readFatBounds(body: RigidBody, out: Aabb): Aabb {
  const { world, id, removed } = body as Body;
  return removed ? out.clear() : out.load(treeOf(world, id).nodes.reals, leafOf(world, id) * Box.Size);
}

/** A joint's anchors and its axis, in world space. */
export function readJointFrame(joint: PhysicsJoint, anchorA: Vec3, anchorB: Vec3, axis: Vec3): void {
  const [from, to] = (joint as Joint).placeFrames();
  anchorA.copy((joint.b ? from : to).position);
  anchorB.copy((joint.b ? to : from).position);
  from.quaternion.rotate(axis.set(1, 0, 0));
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
