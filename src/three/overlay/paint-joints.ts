import { Color } from 'three';
import type { PhysicsJoint } from '../../engine/index.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { readJointFrame } from '../../engine/world/inspect.js';
import { addJointLimits } from './joint-limits.js';
import { addLine, centerOf, sizeOf } from './marks.js';
import type { Painter } from './overlay.js';

const JOINT = new Color(0xd946ef);

const from = new Vec3();
const to = new Vec3();
const axis = new Vec3();
const point = new Vec3();

/** What a joint's marks are sized by: its smaller body. An anchor has no size of its own. */
function reachOf({ a, b = a }: PhysicsJoint): number {
  return Math.min(sizeOf(a.isAnchor ? b : a), sizeOf(b.isAnchor ? a : b));
}

export const paintJoints: Painter = ({ lines, dots }, { joints }, alpha) => {
  for (const joint of joints) {
    const { a, b, type } = joint;
    const reach = reachOf(joint);
    readJointFrame(joint, from, to, axis);
    dots.add(from, JOINT);
    dots.add(to, JOINT);
    addLine(lines, from, to, JOINT);
    addLine(lines, from, centerOf(a, alpha, point), JOINT);
    if (b) addLine(lines, to, centerOf(b, alpha, point), JOINT);
    addJointLimits(lines, joint, reach);
    if (type !== 'hinge' && type !== 'slider') continue;
    addLine(lines, point.copy(from).addScaled(axis, reach), from.addScaled(axis, -reach), JOINT);
  }
};
