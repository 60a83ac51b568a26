import { Aabb } from '../../math/aabb.js';
import { Vec3, type Vector } from '../../math/vec3.js';
import { setAxis } from '../../shapes/mass.js';
import { Group } from '../placement/group.js';
import type { Bodies } from '../placement/placement-types.js';
import { placed, spanOf } from './extent.js';

/** A box along the world's axes. */
export interface Bounds {
  /** The corner with the least x, y and z. */
  min: Vector;
  /** The corner with the most. */
  max: Vector;
}

/** The tightest box in world space around a body, or a list of them. A half space's is infinite, and an anchor's a point. */
export function boundsOf(body: Bodies): Bounds {
  const bounds = new Aabb().clear();
  const corner = new Vec3();
  for (const member of new Group(body).bodies) {
    if (member.isAnchor) bounds.include(member.getPosition(corner));
    else {
      const solid = placed(member);
      const [x, y, z] = [0, 1, 2].map((axis) => spanOf(solid, setAxis(new Vec3(), axis, 1)));
      for (const end of [0, 1]) bounds.include(corner.set(x[end], y[end], z[end]));
    }
  }
  return { min: bounds.min.export(), max: bounds.max.export() };
}
