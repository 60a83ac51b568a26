import { Color } from 'three';
import { Aabb } from '../../engine/math/aabb.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { readFatBounds, visitPairs, visitTree } from '../../engine/world/inspect.js';
import type { Batch } from './batch.js';
import { addLine, addSpike, centerOf, sizeOf } from './marks.js';
import type { Painter } from './overlay.js';

const BOUNDS = new Color(0xc08a3e);
const PAIR = new Color(0xec4899);
const VELOCITY = [new Color(0x06b6d4), new Color(0x0e7490)];
/** A velocity's arrow reaches where the body would be after this many seconds. */
const VELOCITY_TIME = 0.25;
/** Boxes larger than this are a half space's, and are not drawn. */
const ENDLESS = 1e20;

const box = new Aabb();
const color = new Color();
const from = new Vec3();
const to = new Vec3();
const direction = new Vec3();

function cornerOf({ min, max }: Aabb, bits: number, out: Vec3): Vec3 {
  return out.set((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z);
}

function addBox(lines: Batch, bounds: Aabb, tint: Color): void {
  if (direction.difference(bounds.max, bounds.min).length() > ENDLESS) return;
  for (let bits = 0; bits < 8; bits++) {
    for (let axis = 1; axis < 8; axis *= 2) {
      if (!(bits & axis))
        addLine(lines, cornerOf(bounds, bits, from), cornerOf(bounds, bits | axis, to), tint);
    }
  }
}

export const paintBounds: Painter = ({ lines }, { bodies }) => {
  for (const body of bodies)
    if (body.enabled && !body.isAnchor) addBox(lines, readFatBounds(body, box), BOUNDS);
};

export const paintTree: Painter = ({ lines }, { internals }) =>
  visitTree(internals, (bounds, depth) => addBox(lines, bounds, color.setHSL(0.5 + depth * 0.09, 0.8, 0.3)));

export const paintPairs: Painter = ({ lines }, { internals }, alpha) =>
  visitPairs(internals, (a, b) => addLine(lines, centerOf(a, alpha, from), centerOf(b, alpha, to), PAIR));

export const paintVelocities: Painter = ({ spikes }, { bodies }, alpha) => {
  for (const body of bodies) {
    const length = body.getLinearVelocity(direction).length() * VELOCITY_TIME;
    const width = Math.min(sizeOf(body) * 0.06, length / 4);
    if (body.enabled && length > 0)
      addSpike(spikes, centerOf(body, alpha, from), direction.normalize(), length, width, VELOCITY);
  }
};
