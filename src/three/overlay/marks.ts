import { Color } from 'three';
import type { Contact, PhysicsJoint, RigidBody } from '../../engine/index.js';
import { Aabb } from '../../engine/math/aabb.js';
import { Quat } from '../../engine/math/quat.js';
import { Transform } from '../../engine/math/transform.js';
import { Vec3 } from '../../engine/math/vec3.js';
import type { WorldInternals } from '../../engine/world/internals.js';
import type { Batch } from './batch.js';
import { wireframeOf } from './wireframe.js';

/** Strong mid-tones, which show on light and dark scenes alike. */
export const COLORS = /* @__PURE__ */ (() => ({
  awake: new Color('#00b85c'),
  asleep: new Color('#3b82f6'),
  fixed: new Color('#7d8794'),
  kinematic: new Color('#a855f7'),
  sensor: new Color('#d9a400'),
  contact: new Color('#ffd21f'),
  normal: new Color('#ff7a00'),
  normalShade: new Color('#c24100'),
  depth: new Color('#ff1744'),
  bounds: new Color('#c08a3e'),
  pair: new Color('#ec4899'),
  velocity: new Color('#06b6d4'),
  joint: new Color('#d946ef'),
}))();

/** A velocity's arrow reaches where the body would be after this many seconds. */
const VELOCITY_TIME = 0.25;
/** A contact's dot is fully red at this many times the solver's slop. */
const RED_DEPTH = 4;
/** Boxes larger than this are a half space's, and are not drawn. */
const ENDLESS = 1e20;

const transform = /* @__PURE__ */ new Transform();
const turn = /* @__PURE__ */ new Quat();
const box = /* @__PURE__ */ new Aabb();
const color = /* @__PURE__ */ new Color();
const from = /* @__PURE__ */ new Vec3();
const to = /* @__PURE__ */ new Vec3();
const direction = /* @__PURE__ */ new Vec3();
const side = /* @__PURE__ */ new Vec3();
const corner = /* @__PURE__ */ new Vec3();

function drawnTransform(body: RigidBody, alpha: number): Transform {
  body.readDrawnPose(alpha, transform.position, turn);
  return transform.setRotation(turn);
}

function centerOf(body: RigidBody, alpha: number, out: Vec3): Vec3 {
  return drawnTransform(body, alpha).apply(out, body.shape.mass.center);
}

/** What marks on a body are sized by, so that they suit a marble and a wardrobe. */
function sizeOf(body: RigidBody): number {
  return Math.min(body.shape.outerRadius, body.world.unitsPerMeter);
}

/** A slim four-sided pyramid from `from` along the unit `direction`. Its faces alternate in shade. */
function addSpike(batch: Batch, length: number, width: number, light: Color, dark: Color): void {
  to.copy(from).addScaled(direction, length);
  side.perpendicular(direction);
  for (let face = 0; face < 4; face++) {
    const shade = face % 2 ? dark : light;
    batch.add(corner.copy(from).addScaled(side, width), shade);
    batch.add(corner.copy(from).addScaled(side.cross(direction, side), width), shade);
    batch.add(to, light);
  }
}

export function addCollider(lines: Batch, body: RigidBody, alpha: number): void {
  const { shape, type } = body;
  const state = body.sensor ? 'sensor' : type !== 'dynamic' ? type : body.sleeping ? 'asleep' : 'awake';
  const tint = COLORS[state];
  const wires = wireframeOf(shape);
  const unit = shape.kind === 'halfSpace' ? body.world.unitsPerMeter : 1;
  drawnTransform(body, alpha);
  for (let i = 0; i < wires.length; i += 3)
    lines.add(transform.apply(from, from.load(wires, i).scale(unit)), tint);
}

export function addContact(dots: Batch, spikes: Batch, { a, b, normal, points }: Contact): void {
  const { gravity, unitsPerMeter, timeStep, slop } = a.world;
  const size = Math.min(sizeOf(a), sizeOf(b));
  const massOf = (body: RigidBody): number => (body.type === 'dynamic' ? body.mass : Infinity);
  const weight = Math.min(massOf(a), massOf(b)) * (gravity.length() || unitsPerMeter) * timeStep;
  for (const { position, depth, impulse } of points) {
    // Out of a floor or wall, whichever of the two is older.
    direction.copy(normal).scale(b.type === 'fixed' ? -1 : 1);
    from.copy(position);
    const load = Math.sqrt(Math.max(impulse, 0) / weight);
    addSpike(spikes, size * (0.15 + load / (load + 1.5)), size * 0.035, COLORS.normal, COLORS.normalShade);
    if (depth > slop) {
      from.addScaled(direction, -depth / 2);
      addSpike(spikes, depth, size * 0.06, COLORS.depth, COLORS.depth);
    }
    const redness = Math.min(Math.max(depth / slop - 1, 0) / (RED_DEPTH - 1), 1);
    dots.add(position, color.lerpColors(COLORS.contact, COLORS.depth, redness));
  }
}

function addBox(lines: Batch, { min, max }: Aabb, tint: Color): void {
  if (direction.difference(max, min).length() > ENDLESS) return;
  const at = (bits: number, out: Vec3): Vec3 =>
    out.set((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z);
  for (let bits = 0; bits < 8; bits++) {
    for (let axis = 1; axis < 8; axis *= 2)
      if (!(bits & axis)) lines.line(at(bits, from), at(bits | axis, to), tint);
  }
}

export function addBounds(lines: Batch, body: RigidBody): void {
  addBox(lines, body.readFatBounds(box), COLORS.bounds);
}

export function addTree(lines: Batch, world: WorldInternals): void {
  world.visitTree((bounds, depth) => addBox(lines, bounds, color.setHSL(0.5 + depth * 0.09, 0.8, 0.3)));
}

export function addPairs(lines: Batch, world: WorldInternals, alpha: number): void {
  world.visitPairs((a, b) => lines.line(centerOf(a, alpha, from), centerOf(b, alpha, to), COLORS.pair));
}

export function addVelocity(spikes: Batch, body: RigidBody, alpha: number): void {
  const speed = body.getLinearVelocity(direction).length();
  if (speed === 0) return;
  const length = speed * VELOCITY_TIME;
  direction.normalize();
  centerOf(body, alpha, from);
  addSpike(spikes, length, Math.min(sizeOf(body) * 0.06, length / 4), COLORS.velocity, COLORS.asleep);
}

export function addJoint(lines: Batch, dots: Batch, joint: PhysicsJoint, alpha: number): void {
  const { a, b, type } = joint;
  joint.readFrame(from, to, direction);
  dots.add(from, COLORS.joint);
  dots.add(to, COLORS.joint);
  lines.line(from, to, COLORS.joint);
  lines.line(from, centerOf(a, alpha, corner), COLORS.joint);
  if (b) lines.line(to, centerOf(b, alpha, corner), COLORS.joint);
  if (type !== 'hinge' && type !== 'slider') return;
  const reach = Math.min(sizeOf(a), sizeOf(b ?? a));
  lines.line(corner.copy(from).addScaled(direction, reach), from.addScaled(direction, -reach), COLORS.joint);
}
